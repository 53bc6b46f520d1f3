#include "driftcheck/claim/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tao/pegtl.hpp>

#include "driftcheck/claim/limits.hpp"

// Every statement begins with a reserved word, so a line end is a blank like any other and a formula may
// run over several lines. No rule backtracks past its first token, so reading takes linear time.
namespace driftcheck::claims {
namespace grammar {

using namespace tao::pegtl;

struct Reader {
  const Source& source;
  std::vector<Syntax> open{Syntax{}};
  int nesting = 0;

  [[nodiscard]] Offset offset(const char* position) const { return position - source.text().data(); }
};

/// Matches Rules in turn, and records them as one piece of Syntax.
template <Form form, class... Rules>
struct piece {
  template <apply_mode A, rewind_mode M, template <class...> class Action, template <class...> class Control,
            class Input>
  static bool match(Input& in, Reader& reader) {
    const char* begin = in.current();
    const int deeper = form == Form::signed_term ? 1 : 0;
    reader.nesting += deeper;
    if (reader.nesting > max_nesting) {
      reader.source.refuse(reader.offset(begin), fmt::format("nested past the limit of {}", max_nesting));
    }
    reader.open.push_back({form, reader.offset(begin)});
    const bool matched = seq<Rules...>::template match<A, M, Action, Control>(in, reader);
    reader.nesting -= deeper;
    Syntax read = std::move(reader.open.back());
    reader.open.pop_back();
    if (!matched) return false;
    if (form >= Form::terms && form <= Form::suffixed && read.parts.size() == 1) {
      read = Syntax(std::move(read.parts.front()));
    } else {
      read.text = {begin, in.current()};
    }
    reader.open.back().parts.push_back(std::move(read));
    return true;
  }
};

struct blanks : star<sor<space, utf8::one<0xA0, 0x2009, 0x202F>, seq<one<'#'>, star<not_one<'\n'>>>>> {};
template <class... Rules>
struct token : seq<Rules..., blanks> {};
template <char32_t... Characters>
struct symbol : token<utf8::one<Characters...>> {};
template <Form form, class... Rules>
struct leaf : token<piece<form, Rules...>> {};

/// Latin and Greek letters; after the first also digits, accents and subscripts.
struct letter
    : sor<identifier_first, utf8::ranges<0xC0, 0xD6, 0xD8, 0xF6, 0xF8, 0x24F, 0x386, 0x3F5, 0x1E00, 0x1EFF>,
          utf8::one<U'µ', U'ℓ'>> {};
struct later_letter : sor<letter, digit, utf8::ranges<0x300, 0x36F, 0x2080, 0x2089, 0x2090, 0x209C>> {};
#define DRIFTCHECK_WORD(text) token<TAO_PEGTL_STRING(text), not_at<later_letter>>
struct claim_word : DRIFTCHECK_WORD("claim") {};
struct int_word : DRIFTCHECK_WORD("int") {};
struct real_word : DRIFTCHECK_WORD("real") {};
struct vector_word : DRIFTCHECK_WORD("vector") {};
struct matrix_word : DRIFTCHECK_WORD("matrix") {};
struct let_word : DRIFTCHECK_WORD("let") {};
struct assume_word : DRIFTCHECK_WORD("assume") {};
struct show_word : DRIFTCHECK_WORD("show") {};
struct in_word : sor<DRIFTCHECK_WORD("in"), symbol<U'∈'>> {};
struct dim_word : DRIFTCHECK_WORD("dim") {};
struct norm_word : DRIFTCHECK_WORD("norm") {};
struct psd_word : DRIFTCHECK_WORD("psd") {};
struct symmetric_word : DRIFTCHECK_WORD("symmetric") {};
#undef DRIFTCHECK_WORD
struct reserved
    : sor<claim_word, int_word, real_word, vector_word, matrix_word, let_word, assume_word, show_word> {};

template <std::size_t Size>
struct Wanted {
  constexpr Wanted(const char (&words)[Size]) { std::copy_n(words, Size, text.begin()); }
  std::array<char, Size> text{};
};

[[noreturn]] inline void refuse_missing(const Reader& reader, const char* position, const char* wanted) {
  const Offset offset = reader.offset(position);
  memory_input<> rest(std::string_view(reader.source.text()).substr(offset), "");
  const bool line_ended = parse<sor<eof, reserved>>(rest);
  reader.source.refuse(line_ended ? reader.source.end_of_previous_line(offset) : offset,
                       fmt::format("expected {}", wanted));
}

template <Wanted wanted>
struct missing {
  template <apply_mode, rewind_mode, template <class...> class, template <class...> class, class Input>
  static bool match(Input& in, Reader& reader) {
    refuse_missing(reader, in.current(), wanted.text.data());
  }
};
template <class Rule, Wanted wanted>
struct need : sor<Rule, missing<wanted>> {};

struct word : seq<not_at<reserved>, letter, star<later_letter>> {};
struct name : leaf<Form::name, word> {};
struct new_name : need<name, "a name"> {};
struct point : seq<one<'.'>, not_at<one<'.'>>> {};
struct number : leaf<Form::number, sor<seq<plus<digit>, opt<point, star<digit>>>, seq<point, plus<digit>>>,
                     opt<one<'e', 'E'>, opt<one<'+', '-'>>, plus<digit>>> {};
struct comma : symbol<','> {};
struct close_round : need<symbol<')'>, "an operator or ')'"> {};
struct close_square : need<symbol<']'>, "an operator, ',' or ']'"> {};
struct sign : sor<leaf<Form::plus, one<'+'>>, leaf<Form::minus, utf8::one<'-', U'−', U'–'>>> {};

struct formula;
struct signed_term;
struct span : seq<formula, need<token<two<'.'>>, "'..', as in 1..n">, formula> {};
struct argument : sor<piece<Form::range, at<word, blanks, in_word>, name, in_word, span>, formula> {};
struct call : piece<Form::call, at<word, blanks, one<'('>>, name, symbol<'('>, list<argument, comma>,
                    need<symbol<')'>, "an operator, ',' or ')'">> {};
struct rows : piece<Form::rows, symbol<'['>, list<piece<Form::row, list<formula, comma>>, symbol<';'>>,
                    close_square> {};
struct operand : need<sor<number, call, name, seq<symbol<'('>, formula, close_round>, rows>,
                      "a number, a name, '(' or '['"> {};
struct suffix : sor<leaf<Form::prime, utf8::one<'\'', U'’', U'′', U'ᵀ'>>,
                    piece<Form::subscript, symbol<'['>, list<formula, comma>, close_square>> {};
struct power
    : piece<Form::power, piece<Form::suffixed, operand, star<suffix>>, opt<symbol<'^'>, signed_term>> {};
struct signed_term : piece<Form::signed_term, sor<seq<sign, signed_term>, power>> {};
struct factors
    : piece<Form::factors, list<signed_term, sor<leaf<Form::times, utf8::one<'*', U'·', U'⋅', U'×'>>,
                                                 leaf<Form::over, one<'/'>>>>> {};
struct formula : piece<Form::terms, list<factors, sign>> {};

struct relation
    : sor<leaf<Form::at_most, sor<string<'<', '='>, utf8::one<U'≤', U'⩽'>>>,
          leaf<Form::at_least, sor<string<'>', '='>, utf8::one<U'≥', U'⩾'>>>, leaf<Form::less, one<'<'>>,
          leaf<Form::greater, one<'>'>>, leaf<Form::equal, one<'='>, opt<one<'='>>>> {};
struct chain : piece<Form::chain, formula, need<relation, "an operator, or one of < <= == >= >">,
                     list<formula, relation>> {};

struct declared : list<piece<Form::declared, new_name, opt<symbol<'['>, span, close_square>>, comma> {};
struct interval
    : seq<need<sor<leaf<Form::closed_end, one<'['>>, leaf<Form::open_end, one<'('>>>,
               "an interval, such as [0, 1]">,
          formula, need<comma, "',' between the ends of the interval">, formula,
          need<sor<leaf<Form::closed_end, one<']'>>, leaf<Form::open_end, one<')'>>>, "']' or ')'">> {};
struct dim : seq<need<dim_word, "'dim' and the dimension">, formula> {};
struct norm : seq<need<norm_word, "'norm' and a bound on the norm">, formula> {};
struct quote : utf8::one<'"', U'“', U'”'> {};
struct title : seq<claim_word, need<quote, "a title in double quotes">,
                   piece<Form::title, star<not_at<quote>, utf8::not_one<'\n'>>>,
                   need<token<quote>, "a closing double quote, after a title in UTF-8">> {};

struct statement
    : sor<title, piece<Form::int_line, int_word, declared, need<in_word, "'in' and a range">, span>,
          piece<Form::real_line, real_word, declared, need<in_word, "'in' and an interval">, interval>,
          piece<Form::vector_line, vector_word, declared, dim, norm>,
          piece<Form::matrix_line, matrix_word, declared, dim,
                opt<sor<piece<Form::psd, psd_word>, piece<Form::symmetric, symmetric_word>>>, norm>,
          piece<Form::let_line, let_word, new_name,
                opt<symbol<'('>, list<new_name, comma>, need<symbol<')'>, "',' or ')'">>,
                need<symbol<'='>, "'='">, formula>,
          piece<Form::assume_line, assume_word, list<chain, comma>>,
          piece<Form::show_line, show_word, chain>> {};
struct file : seq<blanks, star<statement>,
                  need<eof,
                       "an operator (a product needs *), or a line that starts with claim, int, real, "
                       "vector, matrix, let, assume or show">> {};

}  // namespace grammar

Syntax read_syntax(const Source& source) {
  grammar::Reader reader{source};
  tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy> input(source.text(), "");
  tao::pegtl::parse<grammar::file>(input, reader);
  return std::move(reader.open.front());
}

}  // namespace driftcheck::claims

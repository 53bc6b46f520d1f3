#include "driftcheck/claim/language/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tao/pegtl.hpp>

#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/language/limits.hpp"

// Every statement begins with a word, and no word can continue a formula. So a line end is a blank like any
// other, and a formula may run over several lines. Only eight words are reserved; the others are known by
// their place. No rule looks more than three tokens ahead, so reading takes linear time.
namespace driftcheck::claims {
namespace grammar {

using namespace tao::pegtl;

struct Reader {
  const Source& source;
  std::vector<Syntax> open{Syntax{}};
  int nesting = 0;

  [[nodiscard]] Offset offset(const char* position) const {
    return source.begin() + (position - source.text().data());
  }
};

/// Whether a piece makes `name` known to what follows it within the piece that holds it.
inline bool introduces(const Syntax& piece, std::string_view name) {
  const auto is_named = [&](const Syntax& part) { return part.parts.front().text == name; };
  const Form form = piece.form;
  if (form == Form::range || form == Form::let_line || form == Form::declared || form == Form::equation) {
    return is_named(piece);
  }
  return std::ranges::any_of(piece.parts, [&](const Syntax& part) {
    return (part.form == Form::declared || part.form == Form::equation) && is_named(part);
  });
}

/// `not (a)` and `not - a` read otherwise if `not` is a name. This rule matches where it is not one.
struct not_is_free {
  template <apply_mode, rewind_mode, template <class...> class, template <class...> class, class Input>
  static bool match(Input& /*in*/, Reader& reader) {
    for (const Syntax& holder : reader.open) {
      for (const Syntax& part : holder.parts) {
        const bool is_parameter = holder.form == Form::let_line && &part != holder.parts.data();
        if ((is_parameter && part.text == "not") || introduces(part, "not")) return false;
      }
    }
    return true;
  }
};

/// Matches Rules in turn, and records them as one piece of Syntax.
template <Form form, class... Rules>
struct piece {
  template <apply_mode A, rewind_mode M, template <class...> class Action, template <class...> class Control,
            class Input>
  static bool match(Input& in, Reader& reader) {
    const char* begin = in.current();
    const int deeper = form == Form::signed_term || (form >= Form::negation && form <= Form::exists) ? 1 : 0;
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
    if (form >= Form::any_of && form <= Form::suffixed && read.parts.size() == 1) {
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
struct pd_word : DRIFTCHECK_WORD("pd") {};
struct simplex_word : DRIFTCHECK_WORD("simplex") {};
struct random_word : DRIFTCHECK_WORD("random") {};
struct seq_word : DRIFTCHECK_WORD("seq") {};
struct lemma_word : DRIFTCHECK_WORD("lemma") {};
struct include_word : DRIFTCHECK_WORD("include") {};
struct expect_word : DRIFTCHECK_WORD("expect") {};
struct use_word : DRIFTCHECK_WORD("use") {};
struct and_word : sor<DRIFTCHECK_WORD("and"), symbol<U'∧'>> {};
struct or_word : sor<DRIFTCHECK_WORD("or"), symbol<U'∨'>> {};
struct not_word : sor<seq<DRIFTCHECK_WORD("not"), not_is_free>, symbol<U'¬'>> {};
struct forall_word : sor<DRIFTCHECK_WORD("forall"), symbol<U'∀'>> {};
struct exists_word : sor<DRIFTCHECK_WORD("exists"), symbol<U'∃'>> {};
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
  memory_input<> rest(reader.source.between(offset, reader.source.end()), "");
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
struct name : leaf<Form::name, sor<word, utf8::one<U'∞'>>> {};
struct new_name : need<leaf<Form::name, word>, "a name"> {};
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
struct expression;
struct at_range : at<word, blanks, in_word> {};
struct range : piece<Form::range, at_range, name, in_word, span> {};
struct argument : sor<range, expression> {};
struct soft_order : leaf<Form::name, string<'O', '~'>> {};
struct call : piece<Form::call, at<sor<string<'O', '~'>, word>, blanks, one<'('>>, sor<soft_order, name>,
                    symbol<'('>, list<argument, comma>, need<symbol<')'>, "an operator, ',' or ')'">> {};
struct rows : piece<Form::rows, symbol<'['>, list<piece<Form::row, list<formula, comma>>, symbol<';'>>,
                    close_square> {};
struct operand : need<sor<number, call, name, seq<symbol<'('>, expression, close_round>, rows>,
                      "a number, a name, '(' or '['"> {};
struct subscript : piece<Form::subscript, symbol<'['>, list<formula, comma>, close_square> {};
struct suffix : sor<leaf<Form::prime, utf8::one<'\'', U'’', U'′', U'ᵀ'>>, subscript> {};
struct power
    : piece<Form::power, piece<Form::suffixed, operand, star<suffix>>, opt<symbol<'^'>, signed_term>> {};
struct signed_term : piece<Form::signed_term, sor<seq<sign, signed_term>, power>> {};
struct factors
    : piece<Form::factors, list<signed_term, sor<leaf<Form::times, utf8::one<'*', U'·', U'⋅', U'×'>>,
                                                 leaf<Form::over, one<'/'>>>>> {};
struct formula : piece<Form::terms, list<factors, sign>> {};

struct order : sor<leaf<Form::at_most, sor<string<'<', '='>, utf8::one<U'≤', U'⩽', U'⪯'>>>,
                   leaf<Form::at_least, sor<string<'>', '='>, utf8::one<U'≥', U'⩾', U'⪰'>>>,
                   leaf<Form::less, utf8::one<'<', U'≺'>>, leaf<Form::greater, utf8::one<'>', U'≻'>>> {};
struct relation : sor<order, leaf<Form::equal, one<'='>, opt<one<'='>>>,
                      leaf<Form::unequal, sor<string<'!', '='>, utf8::one<U'≠'>>>> {};
struct chain : piece<Form::chain, list<formula, relation>> {};
template <Form form, class Word>
struct quantified : seq<at<Word, at_range>,
                        piece<form, Word, range, need<symbol<':'>, "':' after the range">, expression>> {};
struct literal : sor<seq<at<not_word>, piece<Form::negation, not_word, literal>>,
                     quantified<Form::for_all, forall_word>, quantified<Form::exists, exists_word>, chain> {};
struct expression : piece<Form::any_of, list<piece<Form::all_of, list<literal, and_word>>, or_word>> {};

struct declared
    : list<piece<Form::declared, new_name, opt<symbol<'['>, list<span, comma>, close_square>>, comma> {};
struct interval
    : seq<piece<Form::lower_bound,
                need<sor<leaf<Form::closed_end, one<'['>>, leaf<Form::open_end, one<'('>>>,
                     "an interval, such as [0, 1]">,
                formula>,
          need<comma, "',' between the ends of the interval">,
          piece<Form::upper_bound, formula,
                need<sor<leaf<Form::closed_end, one<']'>>, leaf<Form::open_end, one<')'>>>, "']' or ')'">>> {
};
struct closed : piece<Form::closed_end, success> {};
struct whole_interval
    : seq<piece<Form::lower_bound, closed, formula>, need<token<two<'.'>>, "'..', as in 1..n">,
          piece<Form::upper_bound, formula, closed>> {};
template <class Interval>
struct bounds : opt<sor<seq<in_word, Interval>, piece<Form::one_bound, order, formula>>> {};
struct dim : seq<need<dim_word, "'dim' and the dimension">, formula> {};
struct norm : opt<piece<Form::norm_bound, norm_word, formula>> {};
struct definiteness
    : opt<sor<piece<Form::pd, pd_word>, piece<Form::psd, psd_word>, piece<Form::symmetric, symmetric_word>>> {
};
struct equals : need<symbol<'='>, "'='"> {};
struct quote : utf8::one<'"', U'“', U'”'> {};
template <Form form>
struct quoted : seq<quote, piece<form, star<not_at<quote>, utf8::not_one<'\n'>>>,
                    need<token<quote>, "a closing double quote, after text in UTF-8">> {};

struct lemma_name : need<leaf<Form::name, plus<sor<later_letter, one<'.', '-'>>>>, "the name of a lemma"> {};
struct equation : piece<Form::equation, new_name, opt<subscript>, equals, formula> {};
struct use : piece<Form::use_line, use_word, lemma_name,
                   opt<symbol<'('>, opt<not_at<one<')'>>, list<equation, comma>>,
                       need<symbol<')'>, "an operator, ',' or ')'">>,
                   opt<at<forall_word, at_range>, forall_word, range>> {};

struct law : piece<Form::law, need<name, "a law, such as normal(0, 1)">,
                   opt<symbol<'('>, opt<not_at<one<')'>>, list<formula, comma>>,
                       need<symbol<')'>, "an operator, ',' or ')'">>> {};
struct drawn : piece<Form::random_line, declared, need<symbol<'~', U'∼'>, "'~' and a law">, law> {};

struct statement
    : sor<seq<int_word, list<piece<Form::int_line, declared, bounds<whole_interval>>, comma>>,
          seq<real_word, list<piece<Form::real_line, declared, bounds<interval>>, comma>>,
          piece<Form::vector_line, vector_word, declared, dim, norm>,
          piece<Form::simplex_line, simplex_word, declared, dim>,
          piece<Form::matrix_line, matrix_word, declared, dim,
                sor<seq<at<norm_word>, norm, definiteness>, seq<definiteness, norm>>>,
          seq<random_word, list<drawn, comma>>,
          piece<Form::let_line, let_word, new_name,
                opt<symbol<'('>, list<new_name, comma>, need<symbol<')'>, "',' or ')'">>, equals, expression>,
          piece<Form::seq_line, seq_word,
                list<piece<Form::equation, new_name, need<subscript, "a subscript, as in x[t]">, equals,
                           formula>,
                     comma>>,
          piece<Form::assume_line, assume_word, list<expression, comma>>,
          piece<Form::show_line, show_word, list<expression, comma>>, use,
          piece<Form::include_line, include_word, need<quoted<Form::path>, "a path in double quotes">>,
          piece<Form::expect_line, expect_word, need<name, "a verdict, such as certified">>> {};

[[noreturn]] inline void refuse_stray(const Reader& reader, const char* position) {
  static const Names starts{"claim", "int",    "real", "vector", "simplex", "matrix", "random", "let",
                            "seq",   "assume", "show", "lemma",  "include", "expect", "use"};
  const Source& source = reader.source;
  const Offset offset = reader.offset(position);
  const std::string_view text = source.between(offset, source.end());
  memory_input<> rest(text, "");
  const bool is_word = parse<plus<later_letter>>(rest) && std::isdigit(text.front() & 0xFF) == 0;
  const std::string_view typed = text.substr(0, rest.current() - text.data());
  if (reader.open.back().form == Form::lemma && (text.empty() || typed == "lemma" || typed == "claim")) {
    source.refuse(source.end_of_previous_line(offset), "expected '}' at the end of the lemma");
  }
  const bool begins_line =
      source.end_of_previous_line(offset) != offset || source.excerpt(source.begin(), offset).empty();
  const std::string known = "a line that starts with one of " + joined(starts);
  if (!is_word || !begins_line)
    source.refuse(offset, "expected an operator (a product needs *), or " + known);
  const auto nearest = nearest_word(typed, starts);
  source.refuse(offset,
                fmt::format("unknown statement {}; {}", in_quotes(typed),
                            nearest ? "did you mean " + in_quotes(*nearest) + "?" : "write " + known));
}

struct stray {
  template <apply_mode, rewind_mode, template <class...> class, template <class...> class, class Input>
  static bool match(Input& in, Reader& reader) {
    refuse_stray(reader, in.current());
  }
};

struct lemma
    : piece<Form::lemma, lemma_word,
            need<leaf<Form::name, plus<sor<later_letter, one<'.', '-'>>>>, "a name for the lemma">,
            opt<quoted<Form::title>>, need<symbol<'{'>, "'{'">, star<statement>, sor<symbol<'}'>, stray>> {};
struct title : seq<claim_word, need<quoted<Form::title>, "a title in double quotes">> {};
struct file : seq<blanks, star<sor<statement, lemma, title>>, sor<eof, stray>> {};

struct equations : seq<blanks, list<equation, comma>, need<eof, "',' before the next name">> {};

template <class Rule>
Syntax read(const Source& source) {
  Reader reader{source};
  memory_input<tracking_mode::lazy> input(source.text(), "");
  parse<Rule>(input, reader);
  return std::move(reader.open.front());
}

}  // namespace grammar

Syntax read_syntax(const Source& source) { return grammar::read<grammar::file>(source); }
Syntax read_equations(const Source& source) { return grammar::read<grammar::equations>(source); }

}  // namespace driftcheck::claims

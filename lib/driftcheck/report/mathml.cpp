#include <fmt/format.h>

#include "driftcheck/base/text.hpp"
#include "driftcheck/report/layout.hpp"
#include "driftcheck/report/math_text.hpp"

namespace driftcheck {
namespace {

std::string element(std::string_view tag, std::string_view content, std::string_view attributes = "") {
  return fmt::format("<{0}{2}>{1}</{0}>", tag, content, attributes);
}

std::string spacing_accent(std::string_view mark) {
  if (mark == "\u0302") return "ˆ";
  if (mark == "\u0303") return "˜";
  return mark == "\u0304" ? "¯" : "˙";
}

std::string markup_of(const Math& math);

std::string markup_of_parts(const Math& math) {
  std::string markup;
  for (const Math& part : math.parts) markup += markup_of(part);
  return markup;
}

std::string markup_of_scripts(const Math& math) {
  const bool has_lower = !math.parts[1].is_empty();
  const bool has_upper = !math.parts[2].is_empty();
  const bool has_limits = math.kind == Math::Kind::limits;
  const Math& base = math.parts[0];
  const std::string content =
      (has_limits && base.kind == Math::Kind::symbol ? element("mo", escape_markup(base.text))
                                                     : markup_of(base)) +
      (has_lower ? markup_of(math.parts[1]) : "") + (has_upper ? markup_of(math.parts[2]) : "");
  if (has_limits)
    return element(has_upper ? "munderover" : "munder", content) + R"(<mspace width="0.17em"/>)";
  return element(has_lower ? (has_upper ? "msubsup" : "msub") : "msup", content);
}

std::string markup_of(const Math& math) {
  const std::string text = escape_markup(math.text);
  switch (math.kind) {
    case Math::Kind::row: return element("mrow", markup_of_parts(math));
    case Math::Kind::name: return element("mi", text, display_width(math.text) > 1 ? R"( class="name")" : "");
    case Math::Kind::word: return element("mi", text, R"( mathvariant="normal")");
    case Math::Kind::number: return element("mn", text);
    case Math::Kind::sign: return element("mo", text, R"( form="infix")");
    case Math::Kind::symbol:
      return math.text == " " ? R"(<mspace width="0.17em"/>)"
                              : element("mo", text, R"( stretchy="false" lspace="0" rspace="0")");
    case Math::Kind::text: return element("mtext", replaced(text, " ", "\u00A0"));
    case Math::Kind::fraction: return element("mfrac", markup_of_parts(math));
    case Math::Kind::root: return element("msqrt", markup_of_parts(math));
    case Math::Kind::scripts:
    case Math::Kind::limits: return element("mrow", markup_of_scripts(math));
    case Math::Kind::accent:
      return element("mover",
                     markup_of_parts(math) + element("mo", spacing_accent(math.text), R"( stretchy="false")"),
                     R"( accent="true")");
    case Math::Kind::fenced: {
      const auto fence = [](const Math& symbol) {
        return element("mo", escape_markup(symbol.text),
                       R"( stretchy="true" symmetric="true" lspace="0" rspace="0")");
      };
      return element("mrow", fence(math.parts[0]) + markup_of(math.parts[1]) + fence(math.parts[2]));
    }
    case Math::Kind::grid: break;
  }
  std::string rows;
  for (const Math& row : math.parts) {
    std::string cells;
    for (const Math& entry : row.parts) cells += element("mtd", markup_of(entry));
    rows += element("mtr", cells);
  }
  return element("mtable", rows);
}

}  // namespace

std::string mathml_of(const Math& math) {
  Names pieces(1);
  for (const Math& part : math.kind == Math::Kind::row ? math.parts : std::vector{math}) {
    const bool breaks_after = part.kind == Math::Kind::text || part.text == "," || part.text == ";";
    if (part.kind == Math::Kind::sign && !breaks_after) pieces.emplace_back();
    pieces.back() += markup_of(part);
    if (breaks_after) pieces.emplace_back();
  }
  std::erase(pieces, "");
  for (std::string& piece : pieces) piece = element("math", piece, R"( displaystyle="true")");
  return joined(pieces, "<wbr>");
}

}  // namespace driftcheck

#include <fmt/format.h>

#include "driftcheck/base/text.hpp"
#include "driftcheck/report/latex_text.hpp"
#include "driftcheck/report/math_text.hpp"

namespace driftcheck {
namespace {

/// A command must not run into a letter that follows it.
std::string in_sequence(std::span<const Math> parts) {
  Names pieces;
  for (const Math& part : parts) pieces.push_back(latex_of(part));
  return joined(pieces, " ");
}

std::string with_scripts(const Math& math) {
  const Math& base = math.parts[0];
  std::string latex = latex_of(base);
  if (math.kind == Math::Kind::limits && base.kind == Math::Kind::word)
    latex = fmt::format("\\operatorname*{{{}}}", latex_symbols(base.text));
  if (base.kind == Math::Kind::scripts || base.kind == Math::Kind::row) latex = "{" + latex + "}";
  if (!math.parts[1].is_empty()) latex += "_{" + latex_of(math.parts[1]) + "}";
  if (!math.parts[2].is_empty()) latex += "^{" + latex_of(math.parts[2]) + "}";
  return latex;
}

std::string grid_of(const Math& math) {
  Names rows;
  for (const Math& row : math.parts) {
    Names entries;
    for (const Math& entry : row.parts) entries.push_back(latex_of(entry));
    rows.push_back(joined(entries, " & "));
  }
  return fmt::format("\\begin{{array}}{{@{{}}{}@{{}}}} {} \\end{{array}}",
                     std::string(math.parts.front().parts.size(), 'c'), joined(rows, " \\\\{} "));
}

}  // namespace

std::string latex_of(const Math& math) {
  std::string own = latex_symbols(math.text);
  switch (math.kind) {
    case Math::Kind::row: return in_sequence(math.parts);
    case Math::Kind::name: return display_width(math.text) > 1 ? "\\mathit{" + own + "}" : own;
    case Math::Kind::word: return display_width(math.text) > 1 ? "\\mathrm{" + own + "}" : own;
    case Math::Kind::number: return own;
    case Math::Kind::sign: return math.text == "," || math.text == ";" ? own + "\\allowbreak" : own;
    case Math::Kind::symbol: return math.text == " " ? "\\," : own;
    case Math::Kind::text: return "\\text{" + latex_text(math.text) + "}\\allowbreak";
    case Math::Kind::fraction:
      return fmt::format("\\frac{{{}}}{{{}}}", latex_of(math.parts[0]), latex_of(math.parts[1]));
    case Math::Kind::root: return "\\sqrt{" + in_sequence(math.parts) + "}";
    case Math::Kind::scripts:
    case Math::Kind::limits: return with_scripts(math);
    case Math::Kind::accent: return fmt::format("{}{{{}}}", own, in_sequence(math.parts));
    case Math::Kind::fenced: {
      const std::string closing = latex_of(math.parts[2]);
      return fmt::format("\\left{} {} \\right{}", latex_of(math.parts[0]), latex_of(math.parts[1]),
                         closing.empty() ? "." : closing);
    }
    case Math::Kind::grid: break;
  }
  return grid_of(math);
}

std::string latex_of(const Typeset& typeset) {
  std::string latex;
  for (const TypesetLine& line : typeset) {
    if (line.role == TypesetLine::Role::heading) {
      latex += fmt::format("\\par\\noindent\\textit{{{}}}\\par\n", latex_text(line.lead));
      continue;
    }
    const auto paragraph = [](const std::string& lead, const Math& math, const std::string& ending) {
      return fmt::format(
          "{{\\raggedright\\hangindent=2em\\lineskiplimit=3pt\\lineskip=3pt\\noindent {} $\\displaystyle "
          "{}${}\\par}}\\smallskip\n",
          latex_text(lead), latex_of(math), ending);
    };
    latex += paragraph(line.lead, line.math,
                       line.verdict ? fmt::format(" \\quad\\textbf{{({})}}", name_of(*line.verdict)) : "");
    if (line.witness) latex += paragraph("Witness:", *line.witness, "");
  }
  return latex;
}

}  // namespace driftcheck

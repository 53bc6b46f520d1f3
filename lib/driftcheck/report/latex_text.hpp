#pragma once

#include <string>
#include <string_view>

namespace driftcheck {

/// One line of UTF-8 as LaTeX text that pdfLaTeX compiles with no package. A character that it cannot set
/// shows as its code, such as [U+4E2D], and as itself under XeLaTeX or LuaLaTeX.
std::string latex_text(std::string_view text);

/// The same, with `_{…}` and `^{…}` set as subscripts and superscripts.
std::string latex_formula(std::string_view formula);

/// For math mode, with amssymb. A combining mark gives the command of its accent.
std::string latex_symbols(std::string_view text);

}  // namespace driftcheck

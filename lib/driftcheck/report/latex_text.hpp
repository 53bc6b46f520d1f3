#pragma once

#include <string>
#include <string_view>

namespace driftcheck {

/// One line of UTF-8 as LaTeX text that pdfLaTeX compiles with no package. A character that it cannot set
/// shows as its code, such as [U+4E2D], and as itself under XeLaTeX or LuaLaTeX.
std::string latex_text(std::string_view text);

}  // namespace driftcheck

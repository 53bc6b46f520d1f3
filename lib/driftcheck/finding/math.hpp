#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driftcheck/verdict/verdict.hpp"

namespace driftcheck {

/// A formula as it is to look, for any format to set. Its texts are plain Unicode.
struct Math {
  enum class Kind {
    row,
    name,
    word,  ///< upright, as the name of a function is
    number,
    sign,    ///< between two operands; a line may break at one in the outermost row
    symbol,  ///< any other mark
    text,
    fraction,
    root,
    scripts,  ///< a base, a subscript and a superscript; an absent one is an empty row
    limits,   ///< the same, set under and over a large operator
    accent,   ///< its text is a combining mark
    fenced,   ///< an opening symbol, a row and a closing symbol, which grow with the row
    grid,     ///< rows of entries
  };

  Kind kind = Kind::row;
  std::string text;
  std::vector<Math> parts;

  [[nodiscard]] bool is_empty() const { return kind == Kind::row && parts.empty(); }
};

/// One line of a claim.
struct TypesetLine {
  enum class Role { heading, given, link };

  Role role = Role::given;
  std::string lead;  ///< such as "Assume"; or the whole of a heading
  Math math;
  std::optional<VerdictKind> verdict;  ///< of a link
  std::optional<Math> witness;         ///< of a false one
  std::size_t lemma = 0;               ///< 0 outside blocks, and otherwise the block's own number
};

using Typeset = std::vector<TypesetLine>;

}  // namespace driftcheck

#pragma once

#include "driftcheck/claim/kernel/point.hpp"
#include "driftcheck/finding/math.hpp"

// The pieces that formulas are typeset from.
namespace driftcheck::math {

inline Math word(std::string text) { return {Math::Kind::word, std::move(text)}; }
inline Math sign(std::string text) { return {Math::Kind::sign, std::move(text)}; }
inline Math symbol(std::string text) { return {Math::Kind::symbol, std::move(text)}; }
inline Math text(std::string words) { return {Math::Kind::text, std::move(words)}; }
inline Math thin_space() { return symbol(" "); }

/// Rows among the parts are opened, so that a line can break inside them.
Math row(const std::vector<Math>& parts);
Math listed(const std::vector<Math>& items, const Math& separator = sign(","));
/// As typed; 1e-5 becomes a power of ten.
Math number(std::string_view typed);
/// `lambda`, `theta_hat` and `c1` become λ, θ̂ and c₁.
Math name(std::string_view typed);
Math fenced(const std::string& open, const Math& inside, const std::string& close);
Math with_subscript(Math base, const Math& subscript);
Math with_superscript(Math base, const Math& superscript);
Math matrix(const std::vector<std::vector<Math>>& rows);

/// About how many characters wide it is set.
std::size_t width_of(const Math& math);

Math of(const Witness& witness);

}  // namespace driftcheck::math

#include <algorithm>
#include <functional>

#include "driftcheck/report/layout.hpp"
#include "driftcheck/report/math_text.hpp"

// Which lines of a claim stand beside an error.
namespace driftcheck {
namespace {

using Role = TypesetLine::Role;

/// Those links, and what is given to them.
Typeset with_their_setting(const Typeset& claim, const std::function<bool(const TypesetLine&)>& is_wanted) {
  Typeset lines;
  for (const TypesetLine& line : claim) {
    const auto sees_it = [&](const TypesetLine& link) {
      return is_wanted(link) && (line.lemma == 0 || line.lemma == link.lemma);
    };
    if (line.role == Role::link ? is_wanted(line)
                                : line.role == Role::given && std::ranges::any_of(claim, sees_it))
      lines.push_back(line);
  }
  return lines;
}

}  // namespace

const Finding& part_of(const Finding& finding, std::string_view id) {
  return *std::ranges::find(finding.parts, id, &Finding::id);
}

Typeset lines_against(const Typeset& claim) {
  return with_their_setting(claim, [](const TypesetLine& line) {
    return line.verdict == VerdictKind::refuted || line.verdict == VerdictKind::rejected;
  });
}

Typeset lines_of_repair(const Typeset& repair, const Typeset& broken) {
  constexpr std::ptrdiff_t most_links = 4;
  const auto last = std::find_if(repair.rbegin(), repair.rend(),
                                 [](const TypesetLine& line) { return line.role == Role::link; });
  const bool is_long = std::ranges::count(repair, Role::link, &TypesetLine::role) > most_links;
  Typeset lines = with_their_setting(repair, [&](const TypesetLine& line) {
    return line.role == Role::link && (!is_long || &line == &*last);
  });
  const Typeset shown = lines_against(broken);
  std::erase_if(lines, [&](const TypesetLine& line) {
    return line.role == Role::given && std::ranges::any_of(shown, [&](const TypesetLine& other) {
             return other.role == Role::given && latex_of(other.math) == latex_of(line.math);
           });
  });
  return lines;
}

}  // namespace driftcheck

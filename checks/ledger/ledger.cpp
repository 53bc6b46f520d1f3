#include "checks/ledger/ledger.hpp"

#include <cctype>

namespace driftcheck {

EntryResult judge(const Entry& entry, const Context& context) {
  Evidence evidence = entry.judge(context);
  const Verdict verdict = std::visit([](const auto& found) { return found.verdict; }, evidence);
  return {entry, verdict, std::move(evidence), context.execution.seed};
}

Names ids_named_in(std::string_view text) {
  Names ids;
  for (auto open = text.find('['); open != std::string_view::npos; open = text.find('[', open + 1)) {
    const std::string_view inside = text.substr(open + 1, text.find(']', open) - open - 1);
    if (is_id(inside) && inside.size() > 1 && std::isalpha(inside.front() & 0xFF) != 0)
      ids.emplace_back(inside);
  }
  return ids;
}

bool is_id(std::string_view text) {
  constexpr std::size_t longest_id = 100;
  return !text.empty() && text.size() <= longest_id && text.front() != '.' && text.front() != '-' &&
         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-") == std::string_view::npos;
}

}  // namespace driftcheck

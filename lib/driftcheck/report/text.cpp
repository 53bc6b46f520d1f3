#include <algorithm>

#include "driftcheck/base/text.hpp"
#include "driftcheck/report/layout.hpp"
#include "driftcheck/report/report.hpp"

namespace driftcheck {
namespace {

constexpr std::size_t line_width = 100;

std::string wrapped(std::string_view paragraph) {
  std::string text;
  std::size_t column = 0;
  for (const auto& word : split(one_line(paragraph), ' ')) {
    const bool fits = column + 1 + display_width(word) <= line_width;
    if (column > 0) text += fits ? ' ' : '\n';
    column = (column > 0 && fits ? column + 1 : 0) + display_width(word);
    text += word;
  }
  return text + '\n';
}

std::string aligned(Grid grid) {
  if (!grid.header.empty()) grid.rows.insert(grid.rows.begin(), grid.header);
  std::vector<std::size_t> widths(grid.numeric.size());
  for (const auto& row : grid.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i]));
  }
  std::string text;
  for (const auto& row : grid.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(row[i]), ' ');
      text += "  " + (grid.numeric[i] ? padding + row[i] : row[i] + padding);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string overview_text(const Finding& finding) {
  Grid grid{.numeric = {false, false, false}};
  for (const auto& part : finding.parts) {
    std::string verdict = to_text(part.verdict, {});
    if (part.failed && part.statement && part.statement->expected)
      verdict += ", expected " + name_of(*part.statement->expected);
    grid.rows.push_back({part.id, verdict, one_line(part.title)});
  }
  return aligned(grid);
}

void add_errors(const Finding& finding, Names& blocks) {
  for (const ErrorGroup& group : finding.review.value()) {
    Grid grid{.numeric = {false, false}};
    for (const ErrorNote& error : group.errors)
      grid.rows.push_back({error.id, one_line(part_of(finding, error.id).title)});
    blocks.push_back(wrapped(group.title) + aligned(grid));
  }
}

void add_blocks(const Finding& finding, const std::string& settings, int digits, Names& blocks) {
  blocks.push_back(wrapped(finding.title + (finding.verdict ? ": " + name_of(*finding.verdict) : "")) +
                   settings);
  if (finding.statement) {
    blocks.push_back(wrapped(finding.statement->source + (finding.statement->source.empty() ? "" : ": ") +
                             finding.statement->formula));
  }
  for (const auto& paragraph : finding.summary) blocks.push_back(wrapped(paragraph));

  if (finding.review && finding.parts_detail == Detail::overview) add_errors(finding, blocks);

  Grid facts{.numeric = {false, false}};
  for (const auto& [key, label, value] : finding.facts) {
    if (!label.empty()) facts.rows.push_back({one_line(label), one_line(to_text(value, {}))});
  }
  if (!facts.rows.empty()) blocks.push_back(aligned(facts));

  for (const auto& table : finding.tables) {
    if (table.title.empty() || finding.review) continue;  // those of a review are prose, for the page
    blocks.push_back(wrapped(table.title) + aligned(to_grid(table, digits)) +
                     (table.caption.empty() ? "" : wrapped(table.caption)));
  }
  for (const auto& [title, text] : finding.listings) {
    blocks.push_back(wrapped(title));
    for (std::size_t start = 0; start < text.size();) {
      const auto end = std::min(text.find('\n', start), text.size());
      blocks.back() += "  " + one_line(text.substr(start, end - start)) + '\n';
      start = end + 1;
    }
  }
  if (finding.parts_detail == Detail::overview) {
    blocks.push_back((finding.review ? "Every entry\n" : "") + overview_text(finding));
  } else {
    for (const auto& part : finding.parts) add_blocks(part, "", digits, blocks);
  }
  for (const auto& note : finding.notes) blocks.push_back(wrapped(note));
}

}  // namespace

std::string render_text(const Report& report) {
  if (report.finding.verbatim) return *report.finding.verbatim;
  Names blocks;
  const std::string settings =
      report.inputs.empty() ? "" : wrapped("Settings: " + to_text(report.inputs, {}));
  add_blocks(report.finding, settings, report.table_digits, blocks);
  return joined(blocks, "\n");
}

}  // namespace driftcheck

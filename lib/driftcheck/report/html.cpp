#include <algorithm>
#include <kainjow/mustache.hpp>

#include "driftcheck/base/text.hpp"
#include "driftcheck/report/layout.hpp"
#include "driftcheck/report/math_text.hpp"
#include "driftcheck/report/report.hpp"

namespace driftcheck {
namespace {

std::string_view meaning_of(VerdictKind kind) {
  switch (kind) {
    case VerdictKind::certified: return "True on the stated instances or range, by exact or ball arithmetic.";
    case VerdictKind::refuted:
      return "False: a witness meets every hypothesis and breaks the claim, by exact or ball arithmetic.";
    case VerdictKind::consistent:
      return "A search or simulation of the stated size found nothing against it. Not a proof.";
    case VerdictKind::rejected:
      return "Strong evidence against it, short of a certificate: a simulation at 99.9% confidence, or "
             "certified growth against a rate.";
    case VerdictKind::inapplicable: return "The instance does not meet the hypotheses.";
    case VerdictKind::undecided: break;
  }
  return "Precision or budget ran out.";
}

using Data = kainjow::mustache::data;

constexpr std::array html_templates{
#include "embedded/report_page.inc"
};

/// Escapes a formula, then sets `_{…}` and `^{…}` as subscripts and superscripts.
std::string formula_html(std::string_view formula) {
  const std::string text = escape_markup(formula);
  std::string html;
  Names closers;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.compare(i, 2, "_{") == 0 || text.compare(i, 2, "^{") == 0) {
      const std::string tag = text[i++] == '_' ? "sub>" : "sup>";
      html += "<" + tag;
      closers.push_back("</" + tag);
    } else if (text[i] == '}' && !closers.empty()) {
      html += closers.back();
      closers.pop_back();
    } else {
      html += text[i];
      if (text[i] == '{') closers.emplace_back("}");
    }
  }
  return html;
}

/// Prose, escaped, with the one symbol that Unicode cannot spell.
std::string prose_html(std::string_view text) {
  return replaced(escape_markup(text), "σ_max", "σ<sub>max</sub>");
}

/// Mustache treats "" as true, and looks a missing key up in the enclosing part, so absent text is false.
Data text_or_false(const std::string& text) { return text.empty() ? Data(false) : Data(text); }

Data object_of(const kainjow::mustache::object& fields) { return {fields}; }

template <class Range, class Convert>
Data data_list(const Range& range, Convert convert) {
  Data list(Data::type::list);
  for (const auto& element : range) list.push_back(convert(element));
  return list;
}

Data prose_list(const Names& paragraphs) {
  return data_list(paragraphs, [](const std::string& text) { return Data(prose_html(text)); });
}

/// Prose in which a part's id in brackets links to that part.
std::string linked_html(const Finding& finding, const std::string& text) {
  std::string html = prose_html(text);
  if (html.find('[') == std::string::npos) return html;
  for (const auto& part : finding.parts)
    html = replaced(html, "[" + part.id + "]",
                    "<span class=\"id\">[<a href=\"#" + part.id + "\">" + part.id + "</a>]</span>");
  return html;
}

Data linked_list(const Finding& finding, const Names& paragraphs) {
  return data_list(paragraphs, [&](const std::string& text) { return Data(linked_html(finding, text)); });
}

Data verdict_data(const std::optional<VerdictKind>& verdict) {
  if (!verdict) return false;
  // Each verdict has a sign as well as a colour.
  constexpr std::array signs{"?", "✓", "✗", "○", "▼", "–"};
  return object_of({{"name", name_of(*verdict)},
                    {"sign", signs.at(static_cast<std::size_t>(*verdict))},
                    {"meaning", std::string(meaning_of(*verdict))}});
}

Data table_data(const Finding& finding, const Table& table, int digits) {
  const Grid grid = to_grid(table, digits);
  const auto row_data = [&](const Names& row) {
    Data cells(Data::type::list);
    for (std::size_t i = 0; i < row.size(); ++i) {
      cells.push_back(
          object_of({{"html", linked_html(finding, row[i])}, {"numeric", Data(bool{grid.numeric[i]})}}));
    }
    return Data("cells", cells);
  };
  return object_of({{"title", prose_html(table.title)},
                    {"caption", text_or_false(prose_html(table.caption))},
                    {"header", row_data(grid.header)},
                    {"rows", data_list(grid.rows, row_data)}});
}

Data typeset_data(const Typeset& typeset) {
  if (typeset.empty()) return false;
  return {"lines", data_list(typeset, [](const TypesetLine& line) {
            return object_of({{"heading", Data(line.role == TypesetLine::Role::heading)},
                              {"link", Data(line.role == TypesetLine::Role::link)},
                              {"lead", line.lead},
                              {"math", mathml_of(line.math)},
                              {"verdict", verdict_data(line.verdict)},
                              {"witness", text_or_false(line.witness ? mathml_of(*line.witness) : "")}});
          })};
}

/// Some lines of its claim or, if it has none, its formula.
Data quotation_data(const Finding& finding, const Typeset& lines) {
  const Statement statement = finding.statement.value_or(Statement());
  return object_of({{"id", finding.id},
                    {"title", prose_html(finding.title)},
                    {"verdict", verdict_data(finding.verdict)},
                    {"source", prose_html(statement.source)},
                    {"typeset", typeset_data(lines)},
                    {"formula", text_or_false(lines.empty() ? formula_html(statement.formula) : "")}});
}

Data statement_data(const Finding& finding) {
  if (!finding.statement && finding.typeset.empty()) return false;
  constexpr std::size_t most_lines_open = 30;
  const Statement statement = finding.statement.value_or(Statement());
  Data data = quotation_data(finding, finding.typeset);
  data.set("is_long", Data(finding.typeset.size() > most_lines_open));
  data.set("hypotheses", text_or_false(finding.typeset.empty() ? prose_html(statement.hypotheses) : ""));
  data.set("method", text_or_false(prose_html(statement.method)));
  data.set("unexpected",
           text_or_false(finding.failed && statement.expected ? name_of(*statement.expected) : ""));
  return data;
}

Data review_data(const Finding& finding) {
  if (!finding.review || finding.parts.size() == 1) return false;
  return data_list(*finding.review, [&](const ErrorGroup& group) {
    const auto error_data = [&](const ErrorNote& error) {
      const Finding& broken = part_of(finding, error.id);
      Data data = quotation_data(broken, lines_against(broken.typeset));
      data.set("open", Data(!group.is_minor));
      data.set("explanation", linked_list(finding, error.explanation));
      data.set("repairs", data_list(error.repairs, [&](const ErrorNote::Repair& repair) {
                 const Finding& part = part_of(finding, repair.id);
                 Data quotation = quotation_data(part, lines_of_repair(part.typeset, broken.typeset));
                 quotation.set("trust", prose_html(repair.trust));
                 return quotation;
               }));
      return data;
    };
    return object_of({{"title", group.title},
                      {"meaning", group.meaning},
                      {"errors", data_list(group.errors, error_data)}});
  });
}

/// The parts, under their headings in order of first use.
Data overview_data(const Finding& finding) {
  Names groups;
  for (const auto& part : finding.parts) {
    if (std::ranges::find(groups, part.group) == groups.end()) groups.push_back(part.group);
  }
  return data_list(groups, [&](const std::string& group) {
    Data entries(Data::type::list);
    for (const auto& part : finding.parts) {
      if (part.group != group) continue;
      entries.push_back(object_of(
          {{"id", part.id}, {"title", prose_html(part.title)}, {"verdict", verdict_data(part.verdict)}}));
    }
    return object_of({{"group", text_or_false(group)}, {"entries", entries}});
  });
}

Data finding_data(const Finding& finding, const Figures& figures, int digits) {
  Data facts(Data::type::list);
  for (const auto& [key, label, value] : finding.facts) {
    if (!label.empty())
      facts.push_back(object_of({{"label", prose_html(label)}, {"value", to_text(value, {})}}));
  }
  Data tables(Data::type::list);
  for (const auto& table : finding.tables) {
    if (!table.title.empty()) tables.push_back(table_data(finding, table, digits));
  }
  const auto plot_data = [&](const Plot& plot) {
    return object_of({{"title", prose_html(plot.title)},
                      {"caption", prose_html(plot.caption)},
                      {"svg", text_or_false(figures.contains(&plot) ? figures.at(&plot) : "")}});
  };
  const auto listing_data = [](const Listing& listing) {
    return object_of({{"title", listing.title}, {"text", listing.text}});
  };
  return object_of({
      {"id", finding.id},
      {"title", prose_html(finding.title)},
      {"verdict", verdict_data(finding.verdict)},
      {"statement", statement_data(finding)},
      {"review", review_data(finding)},
      {"is_review", Data(finding.review && finding.parts.size() > 1)},
      {"summary", linked_list(finding, finding.summary)},
      {"overview", overview_data(finding)},
      {"facts", facts},
      {"tables", tables},
      {"plots", data_list(finding.plots, plot_data)},
      {"listings", data_list(finding.listings, listing_data)},
      {"warnings", prose_list(finding.warnings)},
      {"notes", prose_list(finding.notes)},
      {"rerun", text_or_false(finding.rerun)},
      {"parts",
       data_list(finding.parts, [&](const Finding& part) { return finding_data(part, figures, digits); })},
  });
}

}  // namespace

std::string render_html(const Report& report, const Figures& figures, HtmlForm form) {
  Data page = finding_data(report.finding, figures, report.table_digits);
  page.set("page_title", report.finding.title);
  page.set("inputs", text_or_false(to_text(report.inputs, {})));
  page.set("provenance", to_text(report.provenance, {}));
  page.set("command_line", text_or_false(report.command_line));
  page.set("digits", std::to_string(report.table_digits));
  page.set("legend", data_list(names_of(VerdictKind{}), [](const std::string& name) {
             return Data("verdict", verdict_data(parse_name<VerdictKind>(name)));
           }));
  std::string root;
  for (const auto& [name, text] : html_templates) {
    if (name == (form == HtmlForm::page ? "page" : "fragment")) root = text;
    page.set("template_" + std::string(name),
             kainjow::mustache::partial([text] { return std::string(text); }));
  }
  return kainjow::mustache::mustache(root).render(page);
}

std::vector<OutputFile> html_files(const Report& report, const Figures& figures) {
  return {{"report.html", render_html(report, figures, HtmlForm::page)}};
}

}  // namespace driftcheck

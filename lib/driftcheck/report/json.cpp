#include <nlohmann/json.hpp>

#include "driftcheck/certificate/stored/checksum.hpp"
#include "driftcheck/report/report.hpp"

namespace driftcheck {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const Value& value);

struct ValueJson {
  Json operator()(std::monostate /*null*/) const { return nullptr; }
  Json operator()(bool truth) const { return truth; }
  Json operator()(const Integer& count) const {
    const bool fits_double = abs(count) <= Integer(1) << 53;
    return fits_double ? Json(count.convert_to<std::int64_t>()) : Json(count.str());
  }
  Json operator()(double figure) const { return figure; }
  Json operator()(const Rational& exact) const { return to_text(exact); }
  Json operator()(const Enclosure& enclosure) const {
    return {{"lo", to_text(enclosure.lo)}, {"hi", to_text(enclosure.hi)}};
  }
  Json operator()(VerdictKind verdict) const { return name_of(verdict); }
  Json operator()(const std::string& text) const { return text; }
  Json operator()(const List& items) const {
    Json array = Json::array();
    for (const auto& item : items) array.push_back(json_of(item));
    return array;
  }
  Json operator()(const Record& fields) const {
    Json object = Json::object();
    for (const auto& [key, value] : fields) object[key] = json_of(value);
    return object;
  }
};

Json json_of(const Value& value) { return std::visit(ValueJson{}, value.content()); }

std::string text_of(const Json& object, int indent) {
  return object.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// The fields as recheck will read them.
Value as_stored(const Record& fields) { return parse_stored(text_of(ValueJson{}(fields), -1), max_count); }

List rows_of(const Table& table) {
  List rows;
  for (const auto& row : table.rows) {
    Record cells;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      if (!table.columns[i].key.empty()) cells.push_back({table.columns[i].key, row.at(i)});
    }
    rows.emplace_back(std::move(cells));
  }
  return rows;
}

/// Of two fields with one key, the later counts.
void add_finding(const Finding& finding, Record& fields) {
  const auto add = [&](const std::string& key, Value value) { fields.push_back({key, std::move(value)}); };
  const auto add_text = [&](const char* key, const std::string& text) {
    if (!text.empty()) add(key, text);
  };
  const auto add_texts = [&](const char* key, const Names& texts) {
    if (!texts.empty()) add(key, list_of(texts));
  };
  add_text("id", finding.id);
  add_text("group", finding.group);
  add_text("title", finding.title);
  if (finding.verdict || finding.statement) add("verdict", finding.verdict);
  if (const auto& statement = finding.statement) {
    add("expected", statement->expected ? Value::stated(*statement->expected) : Value());
    add_text("source", statement->source);
    add_text("statement", statement->formula);
    add_text("hypotheses", statement->hypotheses);
    add_text("method", statement->method);
  }
  add_texts("summary", finding.summary);
  for (const auto& [key, label, value] : finding.facts) {
    if (!key.empty()) add(key, value);
  }
  for (const auto& table : finding.tables) add(table.key, rows_of(table));
  add_texts("notes", finding.notes);
  add_texts("warnings", finding.warnings);
  add_text("rerun", finding.rerun);
  List parts;
  for (const auto& part : finding.parts) {
    Record own;
    add_finding(part, own);
    parts.emplace_back(std::move(own));
  }
  if (!parts.empty()) add(finding.parts_key, std::move(parts));
  if (!finding.checksummed) return;
  add("results_format", results_format);
  add("checksum", checksum_of({as_stored(fields), ""}));
}

}  // namespace

Record fields_of(const Report& report) {
  Record fields{{"schema", json_schema},
                {"command", report.command},
                {"inputs", report.inputs},
                {"provenance", report.provenance}};
  add_finding(report.finding, fields);
  if (report.finding.checksummed)
    fields.push_back({"file_checksum", file_checksum_of({as_stored(fields), ""})});
  return fields;
}

std::string render_json(const Report& report) { return text_of(ValueJson{}(fields_of(report)), 2) + '\n'; }

std::vector<OutputFile> json_files(const Report& report, const Figures& /*figures*/) {
  return {{"results.json", render_json(report)}};
}

}  // namespace driftcheck

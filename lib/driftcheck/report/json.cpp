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

Json json_of(const Table& table) {
  Json rows = Json::array();
  for (const auto& row : table.rows) {
    Json& object = rows.emplace_back(Json::object());
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      if (!table.columns[i].key.empty()) object[table.columns[i].key] = json_of(row.at(i));
    }
  }
  return rows;
}

std::string text_of(const Json& object, int indent) {
  return object.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// The object as recheck will read it.
Value as_stored(const Json& object) { return parse_stored(text_of(object, -1), max_count); }

void add_finding(const Finding& finding, Json& object) {
  const auto add_text = [&](const char* key, const std::string& text) {
    if (!text.empty()) object[key] = text;
  };
  add_text("id", finding.id);
  add_text("group", finding.group);
  add_text("title", finding.title);
  if (finding.verdict) object["verdict"] = name_of(*finding.verdict);
  if (const auto& statement = finding.statement) {
    if (!finding.verdict) object["verdict"] = nullptr;
    object["expected"] = statement->expected ? Json(name_of(*statement->expected)) : Json();
    add_text("source", statement->source);
    add_text("statement", statement->formula);
    add_text("hypotheses", statement->hypotheses);
    add_text("method", statement->method);
  }
  if (!finding.summary.empty()) object["summary"] = finding.summary;
  for (const auto& [key, label, value] : finding.facts) {
    if (!key.empty()) object[key] = json_of(value);
  }
  for (const auto& table : finding.tables) object[table.key] = json_of(table);
  if (!finding.notes.empty()) object["notes"] = finding.notes;
  if (!finding.warnings.empty()) object["warnings"] = finding.warnings;
  add_text("rerun", finding.rerun);
  for (const auto& part : finding.parts)
    add_finding(part, object[finding.parts_key].emplace_back(Json::object()));
  if (!finding.checksummed) return;
  object["results_format"] = results_format;
  object["checksum"] = checksum_of({as_stored(object), ""});
}

}  // namespace

std::string render_json(const Report& report) {
  Json object{{"schema", json_schema},
              {"command", report.command},
              {"inputs", json_of(report.inputs)},
              {"provenance", json_of(report.provenance)}};
  add_finding(report.finding, object);
  if (report.finding.checksummed) object["file_checksum"] = file_checksum_of({as_stored(object), ""});
  return text_of(object, 2) + '\n';
}

std::vector<OutputFile> json_files(const Report& report, const Figures& /*figures*/) {
  return {{"results.json", render_json(report)}};
}

}  // namespace driftcheck

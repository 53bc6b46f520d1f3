#include "driftcheck/certificate/ties.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/certificate/claim_ties.hpp"
#include "driftcheck/certificate/construction_certificates.hpp"
#include "driftcheck/certificate/witness_fields.hpp"

namespace driftcheck {
namespace {

std::vector<Stored> rows_of(const Stored& result, std::string_view table) {
  return result.has(table) ? result[table].items() : std::vector<Stored>();
}

class Ties {
 public:
  Ties(std::span<const Certificate> certificates, const Stored& result, BackedVerdicts& backed)
      : certificates_(certificates), result_(result), backed_(backed) {}

  /// These rows hold whole witnesses, so each is judged as it stands.
  void to_lemma3_rows() const {
    const int digits = certificates_.front().digits;
    for (const Stored& row : rows_of(result_, "witnesses")) {
      const auto step = row["equation"].choice<Lemma3Step>();
      const auto is_about_step = [&](const Certificate& certificate) {
        return row["equation"].states(field_of(certificate.witness, "step"));
      };
      if (std::ranges::none_of(certificates_, is_about_step))
        row.fail("no certificate is about " + name_of(step));
      const Lemma3Judgement judgement = judge(step, read_lemma3_witness(row["witness"]), digits);
      back(row["verdict"], judgement.verdict);
      row["left"].must_state(value_of(judgement.left));
      row["right"].must_state(value_of(judgement.right));
    }
    for (const Stored& row : rows_of(result_, "true_cases")) {
      const Lemma3Judgement judgement = judge(Lemma3Step::eq8, read_lemma3_witness(row["witness"]), digits);
      back(row["verdict"], judgement.verdict);
      row["sigma_max"].must_state(value_of(judgement.left));
    }
  }

  void to_growth() const { result_["witness"].must_state(only_certificate().witness); }

  void to_experiment() const {
    const Certificate& certificate = only_certificate();
    const Record& witness = certificate.witness;
    result_["block_length"].must_state(field_of(witness, "block"));
    result_["certified_horizon"].must_state(field_of(witness, "horizon"));
    if (certificate.verdict == Verdict::refuted)
      repeat(result_, certificate.values, {"block_exit_probability"});
    if (!result_.has("command")) return;  // an entry of the ledger, whose statement is about all settings
    const Stored inputs = result_["inputs"];
    to_model(certificate);
    inputs["gamma"].must_state(field_of(witness, "gamma"));
    inputs["actions"].must_state(name_of(ActionRule::constant));
    inputs["noise"].must_state(name_of(NoiseLaw::gaussian));
    inputs["valid_for"].must_state(name_of(Validity::fixed_time));
    for (const char* key : {"theta", "drift_to"}) {
      const auto field = std::ranges::find(witness, key, &Field::key);
      if (field != witness.end() || inputs.has(key))
        inputs[key].must_state(field != witness.end() ? field->value : Value());
    }
  }

  /// The ledger's tables of certified runs, in which each row has its certificate.
  void to_regret_rows() const {
    const auto rows = one_row_each(result_.has("family") ? "family" : "instances");
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Record& values = certificates_[i].values;
      if (rows[i].has("verdict")) {
        back(rows[i]["verdict"], field_of(values, "on_instance"));
        repeat(rows[i], values, {"proved_rounds", "bound", "D"});
      }
      rows[i]["regret"].must_state(field_of(values, "whole_regret"));
      back(rows[i]["repaired_verdict"], field_of(values, "repaired_on_instance"));
      repeat(rows[i], values, {"repaired_bound"});
    }
  }

  /// The runs that refute a bound from a claim file have the certificates, in order.
  void to_claimed_runs() const {
    auto rows = rows_of(result_, "runs");
    std::erase_if(rows, [](const Stored& row) { return row["verdict"].text() != name_of(Verdict::refuted); });
    if (rows.size() != certificates_.size())
      result_["runs"].fail("each run that refutes needs one certificate");
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Record& witness = certificates_[i].witness;
      result_["claim_text"].must_state(field_of(witness, "claim"));
      repeat(result_, witness, {"included", "failure", "valid_for"});
      repeat(rows[i], witness, {"policy"});
      repeat(rows[i], certificates_[i].values, {"proved_regret", "bound"});
      back(rows[i]["verdict"], certificates_[i].verdict);
    }
  }

  /// The tables of a certified simulation: a row for each policy, and then the bounds of each in turn.
  void to_policies() const {
    const auto policies = one_row_each("policies");
    const auto bounds = rows_of(result_, "bounds");
    auto row = bounds.begin();
    for (std::size_t i = 0; i < policies.size(); ++i) {
      const Certificate& certificate = certificates_[i];
      const Value& policy = field_of(certificate.witness, "policy");
      to_settings(certificate);
      policies[i]["name"].must_state(policy);
      back(policies[i]["verdict"], certificate.verdict);
      repeat(policies[i], certificate.values, {"regret", "proved_regret", "proved_rounds"});
      for (const Value& item : *field_of(certificate.values, "bounds").get_if<List>()) {
        if (row == bounds.end()) result_.fail("the table of bounds lacks a row");
        const Record& bound = *item.get_if<Record>();
        (*row)["policy"].must_state(policy);
        repeat(*row, bound, {"name", "bound"});
        back((*row)["verdict"], field_of(bound, "on_instance"));
        ++row;
      }
    }
  }

 private:
  void back(const Stored& stated, const Value& verdict) const {
    stated.must_state(verdict);
    backed_.insert(&stated.value());
  }

  static void repeat(const Stored& row, const Record& values, std::initializer_list<const char*> keys) {
    for (const char* key : keys) row[key].must_state(field_of(values, key));
  }

  [[nodiscard]] const Certificate& only_certificate() const {
    if (certificates_.size() > 1) result_["certificates"].fail("one is needed");
    return certificates_.front();
  }

  [[nodiscard]] std::vector<Stored> one_row_each(std::string_view table) const {
    auto rows = result_[table].items();
    if (rows.size() != certificates_.size()) result_[table].fail("each row needs one certificate");
    return rows;
  }

  void to_model(const Certificate& certificate) const {
    for (const auto& [key, value] : *field_of(certificate.witness, "model").get_if<Record>())
      result_["inputs"][key].must_state(value);
  }

  void to_settings(const Certificate& run) const {
    const Stored inputs = result_["inputs"];
    to_model(run);
    repeat(inputs, run.witness, {"valid_for"});
    if (inputs["sigma"].exact() != 0) inputs["noise"].must_state(name_of(NoiseLaw::none));
    // A memory that was tuned for each policy is not among the inputs.
    for (const char* key : {"gamma", "window", "H"}) {
      if (inputs.has(key) && !field_of(run.witness, key).is_null()) repeat(inputs, run.witness, {key});
    }
    for (const char* key : {"repeat", "phases"}) {
      const Stored stored = result_["certificates"].items().front()["witness"][key];
      if (!stored.states(field_of(run.witness, key)))
        result_.fail("its certificates are about different scenarios");
    }
  }

  std::span<const Certificate> certificates_;
  const Stored& result_;
  BackedVerdicts& backed_;
};

void find_unbacked(const Stored& stored, const BackedVerdicts& backed, std::vector<Stored>& found) {
  if (stored.value().get_if<List>() != nullptr) {
    for (const Stored& item : stored.items()) find_unbacked(item, backed, found);
  } else if (const auto* fields = stored.value().get_if<Record>()) {
    for (const auto& [key, value] : *fields) {
      const auto* text = value.get_if<std::string>();
      const bool says_proved =
          text != nullptr && (*text == name_of(Verdict::certified) || *text == name_of(Verdict::refuted));
      if (key.ends_with("verdict") && says_proved && !backed.contains(&value)) found.push_back(stored[key]);
      const bool holds_results = key == "claims" && stored.path().empty();
      if (!holds_results) find_unbacked({value, stored.path_to(key)}, backed, found);
    }
  }
}

}  // namespace

void tie_to_result(std::span<const Certificate> certificates, const Stored& result, BackedVerdicts& backed) {
  if (certificates.empty()) return;
  const Certificate& first = certificates.front();
  for (const Certificate& other : certificates) {
    if (other.kind != first.kind && !(other.link && first.link))
      result.fail(fmt::format("certificates of the kinds {} and {} cannot be about one statement",
                              name_of(first.kind), name_of(other.kind)));
  }
  const Ties ties(certificates, result, backed);
  if (first.link) tie_to_links(certificates, result, backed);
  if (first.kind == CertificateKind::lemma3) ties.to_lemma3_rows();
  if (first.kind == CertificateKind::growth) ties.to_growth();
  if (first.kind == CertificateKind::exit) ties.to_experiment();
  if (first.kind == CertificateKind::regret) ties.to_regret_rows();
  if (first.kind == CertificateKind::regret_claim) ties.to_claimed_runs();
  if (first.kind == CertificateKind::run) ties.to_policies();
}

std::vector<Stored> unbacked_verdicts(const Stored& result, const BackedVerdicts& backed) {
  std::vector<Stored> found;
  find_unbacked(result, backed, found);
  return found;
}

}  // namespace driftcheck

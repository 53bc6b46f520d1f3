#pragma once

#include "counterexamples/kernel/lemma3.hpp"
#include "counterexamples/kernel/note_construction.hpp"
#include "driftcheck/certificate/certificate.hpp"
#include "driftcheck/concentration/concentration.hpp"

// The kinds `lemma3`, `growth` and `exit`.
namespace driftcheck {

Certificate lemma3_certificate(const Lemma3Judgement& judgement, int digits);
Certificate recheck_lemma3(const Stored& witness, const Context& context);

/// `lambda`, `vectors`, `repeats`, `split`, and `theta` or `z` if it has them.
Record record_of(const Lemma3Witness& witness);
Lemma3Witness read_lemma3_witness(const Stored& stored);
Value value_of(const Lemma3Side& side);

Certificate growth_certificate(const GrowthJudgement& judgement, int digits);
Certificate recheck_growth(const Stored& witness, const Context& context);

/// One if the result is `refuted`, and otherwise none.
std::vector<Certificate> exit_certificates(const ConcentrationResult& result, int digits);
Certificate recheck_exit(const Stored& witness, const Context& context);

}  // namespace driftcheck

#pragma once

#include <set>

#include "driftcheck/certificate/certificate.hpp"

namespace driftcheck {

/// The verdicts in a file, by address, that have been shown to follow from a witness.
using BackedVerdicts = std::set<const Value*>;

/// A good certificate proves its own subject, which need not be what the result around it says. This
/// compares the two: the claim's text, the settings, and each row that repeats a verdict or a value.
///
/// The certificates must come from recheck_witness. Throws InputError at the first difference.
void tie_to_result(std::span<const Certificate> certificates, const Stored& result, BackedVerdicts& backed);

/// Each field of the result, at any depth, that says `certified` or `refuted` with nothing behind it. The
/// `claims` within a result are results of their own, and are left out.
std::vector<Stored> unbacked_verdicts(const Stored& result, const BackedVerdicts& backed);

}  // namespace driftcheck

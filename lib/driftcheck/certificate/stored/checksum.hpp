#pragma once

#include "driftcheck/certificate/stored/stored.hpp"

// A checksum shows an edit, not who made the file. Layout and the order of keys do not matter.
namespace driftcheck {

inline constexpr int json_schema = 1;

/// The field `results_format` of each result that has a checksum. Version 0.1.0 wrote none, and no
/// `file_checksum`. The result's own checksum covers it, so a later file cannot pass for such a one.
inline constexpr int results_format = 2;

/// The field `checksum` of a result. It covers all but the checksums and what every command writes.
std::string checksum_of(const Stored& result);

/// The field `file_checksum`. It covers everything else in the file.
std::string file_checksum_of(const Stored& file);

}  // namespace driftcheck

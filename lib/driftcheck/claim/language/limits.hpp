#pragma once

#include <cstddef>

#include "driftcheck/number/rational.hpp"

namespace driftcheck::claims {

inline constexpr std::size_t max_file_bytes = 100'000;
inline constexpr int max_nesting = 64;  ///< of brackets, signs and powers, as typed
inline constexpr int max_depth = 1000;  ///< of operations, with every `let` written out
inline constexpr int max_terms = 100'000;
inline constexpr int max_nested_sums = 16;
inline constexpr int max_links = 200;  ///< in a file and all that it includes; so too lemmas
inline constexpr int max_include_depth = 16;
inline constexpr std::size_t max_included_files = 100;
inline constexpr std::size_t max_total_bytes = 300'000;  ///< of a file and all that it includes
inline constexpr Count max_dim = 64;
inline constexpr Count max_array_length = 10'000;
inline constexpr Count max_sum_length = 100'000;
inline constexpr Count max_rounds = 100'000;              ///< of a recurrence
inline constexpr Count max_size = 1'000'000'000'000'000;  ///< of an index, or of an end of a sum

/// On scalars, to evaluate the claim at one point. A fuzzer would spend its time reaching the real limit.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr Count max_operations = 20'000;
#else
inline constexpr Count max_operations = 4'000'000;
#endif

}  // namespace driftcheck::claims

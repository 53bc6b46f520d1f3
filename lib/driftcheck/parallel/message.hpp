#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "driftcheck/parallel/cluster.hpp"

// What ranks send each other. An error travels as a result does, so no rank waits for one that failed.
namespace driftcheck {

/// A message that holds the bytes that `compose` returns, or the error that it throws.
std::string compose_message(const std::function<std::string()>& compose);

/// The bytes in a message. If it holds an error, throws that, with the type that it had.
std::string open_message(std::string_view message);

/// Runs `compose` on rank 0 alone. Every rank gets its bytes, or its error.
std::string from_rank_0(Cluster& cluster, const std::function<std::string()>& compose);

}  // namespace driftcheck

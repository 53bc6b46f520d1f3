#pragma once

#include <optional>

#include "checks/cli/command.hpp"
#include "driftcheck/base/error.hpp"

// One call of a command, from its options to its report. The programs and the Python module share this.
namespace driftcheck {

struct Call {
  /// With no option given yet.
  explicit Call(const Command& called);

  const Command* command;
  Arguments own;
  Arguments common;
  Names warnings;  ///< about how it was typed
};

/// `cluster` is null for one process.
Context context_of(const Call& call, Cluster* cluster = nullptr);

/// The folder for the report, if the call has one. Whatever stands in its way is found now.
std::optional<OutputFolder> prepare_folder(const Call& call, const Context& context);

/// The inputs that the call names, and its checkpoint. No report may replace them.
std::vector<std::filesystem::path> named_files(const Call& call, const Context& context);

/// Does the work. `spare` is told of each file before it is read, since an input may name others.
Report answer(const Call& call, const Context& context,
              const std::function<void(const std::filesystem::path&)>& spare);

/// About how the call was typed, the options that it had no use for, and its result.
Names warnings_of(const Call& call, const Report& report);

/// Runs `work`, and shows the settings in a SettingError as the call's options.
template <class Work>
auto naming_options(const Call& call, const Work& work) {
  try {
    return work();
  } catch (const SettingError& error) {
    throw InputError(call.common.with_option_names(call.own.with_option_names(error.what())));
  }
}

}  // namespace driftcheck

#pragma once

#include <pybind11/pybind11.h>

#include <mutex>
#include <set>
#include <sstream>

#include "checks/cli/call.hpp"
#include "checks/cli/progress_line.hpp"

namespace driftcheck::python {

struct Answer {
  Report report;
  Names warnings;
  std::set<std::filesystem::path> files_in_use;  ///< absolute, since the working folder may change

  /// Writes the report as --out does, and returns its warnings.
  [[nodiscard]] Names save(const std::string& folder, bool force) const;
};

/// A call of a command, which Python fills in and then runs once. Other threads may watch it or stop it.
class PythonCall {
 public:
  explicit PythonCall(const std::string& command);

  [[nodiscard]] std::vector<Option> options() const;
  /// Whether its help lists the option. The others are accepted, and earn a warning.
  [[nodiscard]] bool has_use_for(const std::string& option) const;

  void set(const std::string& option, const Names& words);
  void attach_text(const std::string& name, std::string text);
  /// Each column is a name, an array of doubles or a list of texts, and whether it is categorical.
  void attach_table(const std::string& name,
                    const std::vector<std::tuple<std::string, pybind11::object, bool>>& columns);
  /// The caller keeps the seat alive, since the engine copies a policy without the interpreter lock.
  void attach_policy(const std::string& name, pybind11::handle seat, int runs_at_once);

  /// Works without the interpreter lock. With a policy from Python, it all happens on this thread.
  Answer run();
  void stop() const { stop_.request_stop(); }
  /// For when the interpreter exits before the work has stopped: `run` then never returns.
  void abandon() { is_abandoned_ = true; }

  /// The task and the share of it that is done.
  [[nodiscard]] std::pair<std::string, double> progress() const;
  /// What a terminal would have been sent since the last time.
  std::string take_progress_line();

 private:
  Answer work();
  void note_progress(std::string_view task, double share);

  Command command_;
  Call call_;
  Attachments attachments_;
  std::exception_ptr raised_by_policy_;
  StopSignal stop_;
  std::atomic<bool> is_abandoned_ = false;

  mutable std::mutex progress_mutex_;
  std::pair<std::string, double> progress_;
  std::ostringstream progress_text_;
  ProgressLine progress_line_{progress_text_};
};

}  // namespace driftcheck::python

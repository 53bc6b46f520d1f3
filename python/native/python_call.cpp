#include "python/native/python_call.hpp"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>
#include <tbb/info.h>

#include <algorithm>

#include "checks/commands/commands.hpp"
#include "driftcheck/toolkit/own_policy.hpp"
#include "python/native/python_player.hpp"

namespace driftcheck::python {
namespace {

namespace py = pybind11;

Command command_named(const std::string& name) {
  const std::vector<Command> commands = all_commands();
  Names names;
  std::ranges::transform(commands, std::back_inserter(names), &Command::name);
  Command command = commands[index_of_name(name, names)];
  command.default_out.reset();  // a function writes no files unasked
  return command;
}

bool is_among(const std::string& name, std::span<const Option> options) {
  return std::ranges::count(options, name, &Option::name) > 0;
}

/// Releases the interpreter lock. To ask for it while the interpreter shuts down would abort the process.
class Unlocked {
 public:
  explicit Unlocked(const std::atomic<bool>& is_abandoned) : is_abandoned_(is_abandoned) {}
  ~Unlocked() { is_abandoned_.wait(true); }

 private:
  const std::atomic<bool>& is_abandoned_;
  py::gil_scoped_release released_;
};

}  // namespace

Names Answer::save(const std::string& folder, bool force) const {
  OutputFolder output(folder, {}, force ? Overwrite::any_file : Overwrite::own_files);
  for (const auto& file : files_in_use) output.protect(file);
  return write_report(report, output);
}

PythonCall::PythonCall(const std::string& command) : command_(command_named(command)), call_(command_) {}

std::vector<Option> PythonCall::options() const {
  std::vector<Option> options = call_.own.options();
  std::ranges::move(call_.common.options(), std::back_inserter(options));
  return options;
}

bool PythonCall::has_use_for(const std::string& option) const {
  return is_among(option, command_.options) || is_among(option, call_.common.options());
}

void PythonCall::set(const std::string& option, const Names& words) {
  (is_among(option, call_.common.options()) ? call_.common : call_.own).set(option, words);
}

void PythonCall::attach_text(const std::string& name, std::string text) {
  attachments_.texts[name] = std::move(text);
}

void PythonCall::attach_table(const std::string& name,
                              const std::vector<std::tuple<std::string, py::object, bool>>& columns) {
  MemoryTable table{.name = name};
  for (const auto& [header, cells, is_categorical] : columns) {
    if (py::isinstance<py::list>(cells)) {
      table.columns.push_back({header, cells.cast<Names>(), is_categorical});
    } else {
      const py::array_t<double, py::array::c_style> numbers = cells;
      table.columns.push_back(
          {header, std::vector(numbers.data(), numbers.data() + numbers.size()), is_categorical});
    }
  }
  attachments_.tables[name] = std::move(table);
}

void PythonCall::attach_policy(const std::string& name, py::handle seat, int runs_at_once) {
  const auto start = [this, seat](const toolkit::RunBatch& batch) {
    return std::make_unique<PythonPlayer>(seat, batch, raised_by_policy_);
  };
  attachments_.policies.push_back(toolkit::as_policy({name, start, runs_at_once}));
}

Answer PythonCall::run() {
  try {
    const Unlocked unlocked(is_abandoned_);
    return naming_options(call_, [&] { return work(); });
  } catch (const Cancelled&) {
    if (raised_by_policy_) std::rethrow_exception(std::exchange(raised_by_policy_, nullptr));
    throw;
  }
}

Answer PythonCall::work() {
  // Only a program may have more threads than cores. And one Python object plays batch after batch.
  const int most_threads = attachments_.policies.empty() ? tbb::info::default_concurrency() : 1;
  call_.own.attach(std::move(attachments_));
  Context context = context_of(call_);
  Execution& execution = context.execution;
  execution.threads = std::min(execution.threads, most_threads);
  execution.progress =
      Progress([this](std::string_view task, double share) { note_progress(task, share); }, stop_);

  std::optional<OutputFolder> folder = prepare_folder(call_, context);
  Answer result;
  const auto spare = [&](const std::filesystem::path& file) {
    if (folder) folder->protect(file);
    std::error_code ignored;  // reading the file says what is wrong with its path
    result.files_in_use.insert(std::filesystem::absolute(file, ignored));
  };
  std::ranges::for_each(named_files(call_, context), spare);
  result.report = answer(call_, context, spare);
  result.warnings = warnings_of(call_, result.report);
  execution.progress.throw_if_cancelled();
  if (folder) std::ranges::move(write_report(result.report, *folder), std::back_inserter(result.warnings));
  return result;
}

void PythonCall::note_progress(std::string_view task, double share) {
  const std::scoped_lock lock(progress_mutex_);
  progress_ = {std::string(task), share};
  progress_line_.show(task, share);
}

std::pair<std::string, double> PythonCall::progress() const {
  const std::scoped_lock lock(progress_mutex_);
  return progress_;
}

std::string PythonCall::take_progress_line() {
  const std::scoped_lock lock(progress_mutex_);
  std::string text = progress_text_.str();
  progress_text_.str("");
  return text;
}

}  // namespace driftcheck::python

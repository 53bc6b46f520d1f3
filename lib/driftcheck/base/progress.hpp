#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace driftcheck {

/// Asks work to stop, from any thread. Copies share one state.
class StopSignal {
 public:
  void request_stop() const { *requested_ = true; }
  [[nodiscard]] bool stop_requested() const { return *requested_; }

 private:
  std::shared_ptr<std::atomic<bool>> requested_ = std::make_shared<std::atomic<bool>>(false);
};

/// Long work calls this now and then, from one thread at a time: to say what share of a task is done, and
/// to learn whether to stop. The default tells nobody and never stops.
class Progress {
 public:
  using Listener = std::function<void(std::string_view task, double share_done)>;

  Progress() = default;
  explicit Progress(Listener listener, StopSignal stop = {})
      : listener_(std::move(listener)), stop_(std::move(stop)) {}
  explicit Progress(StopSignal stop) : stop_(std::move(stop)) {}

  /// Throws Cancelled once a stop was asked, even by the listener in this very call.
  void operator()(std::string_view task, double share_done) const;

  /// These two are cheap, and any number of threads may call them at once.
  [[nodiscard]] bool stop_requested() const { return stop_.stop_requested(); }
  void throw_if_cancelled() const;

  /// One that stops with this one, but tells nobody.
  [[nodiscard]] Progress silent() const { return Progress(stop_); }
  /// One for step `index` of `steps` equal steps, which reports on `task` as a whole.
  [[nodiscard]] Progress step(std::string task, std::size_t index, std::size_t steps) const;

 private:
  Listener listener_;
  StopSignal stop_;
};

}  // namespace driftcheck

#pragma once

#include <deque>
#include <memory>

#include "driftcheck/bandit/policy/policy.hpp"

namespace driftcheck {

/// A policy written for one run. All runs of a batch read one `Shared`, which is made from the brief.
template <class Solo>
concept SoloPolicy = std::constructible_from<typename Solo::Shared, const AgentBrief&> &&
                     std::constructible_from<Solo, const typename Solo::Shared&, Stream> &&
                     requires(Solo solo, Count elapsed, const double* arms, Archive& archive) {
                       { solo.choose(elapsed, arms, int{}) } -> std::same_as<int>;
                       solo.observe(elapsed, arms, double{});
                       { solo.estimate() } -> std::same_as<std::span<const double>>;
                       solo.transfer(archive);
                     };

/// Plays a batch with one Solo for each run.
template <SoloPolicy Solo>
class SoloAgents : public Agent {
 public:
  explicit SoloAgents(const AgentBrief& brief) : shared_(brief), dim_(brief.setup.model.dim) {
    for (int run = 0; run < brief.runs; ++run)
      solos_.emplace_back(shared_, Stream(brief.seed, brief.first_run + run, Purpose::policy));
  }

  void choose(const Offer& offer, std::span<int> choices) override {
    for (std::size_t run = 0; run < solos_.size(); ++run)
      choices[run] =
          solos_[run].choose(offer.elapsed, &offer.arms[run * offer.arm_count * dim_], offer.arm_count);
  }
  void observe(const Feedback& feedback) override {
    for (std::size_t run = 0; run < solos_.size(); ++run)
      solos_[run].observe(feedback.elapsed, &feedback.arms[run * dim_], feedback.rewards[run]);
  }
  [[nodiscard]] std::span<const double> estimate(int run) const override { return solos_[run].estimate(); }
  void transfer(Archive& archive, int run) override { solos_[run].transfer(archive); }

 private:
  const typename Solo::Shared shared_;
  std::size_t dim_;
  std::deque<Solo> solos_;
};

/// An AgentFactory.
template <SoloPolicy Solo>
std::unique_ptr<Agent> each_run_alone(const AgentBrief& brief) {
  return std::make_unique<SoloAgents<Solo>>(brief);
}

}  // namespace driftcheck

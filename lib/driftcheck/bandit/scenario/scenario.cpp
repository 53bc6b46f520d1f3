#include "driftcheck/bandit/scenario/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

std::string vector_text(const Vector<Rational>& vector) {
  Names entries;
  for (const Rational& entry : vector) entries.push_back(to_text(entry));
  return "(" + joined(entries) + ")";
}

std::string source_text(const DrawnArms& arms) {
  if (!arms.pool) return name_of(arms.law);
  const Matrix<double>& rows = arms.pool->rows;
  const std::string_view bytes(reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(double));
  return fmt::format("from {} rows with hash {:x}", rows.cols(), std::hash<std::string_view>()(bytes));
}

Integer total_rounds(const Scenario& scenario) {
  Integer rounds;
  for (const Phase& phase : scenario.phases) rounds += phase.rounds;
  return rounds * scenario.repeat;
}

}  // namespace

int arm_count(const Arms& arms) {
  const auto* fixed = std::get_if<FixedArms>(&arms);
  return fixed != nullptr ? static_cast<int>(fixed->size()) : std::get<DrawnArms>(arms).count;
}

void Scenario::validate() const {
  model.validate();
  if (phases.empty() || repeat < 1)
    throw InputError("a scenario needs at least one phase, played at least once");
  if (total_rounds(*this) > max_count) throw InputError("a scenario has at most 1e18 rounds in all");
  const auto fits = [&](const Vector<Rational>& vector) { return vector.size() == model.dim; };
  for (const auto& [rounds, theta, arms] : phases) {
    const auto* fixed = std::get_if<FixedArms>(&arms);
    if (rounds < 1) throw InputError("a phase needs at least one round");
    if (arm_count(arms) < 1 || arm_count(arms) > max_arms)
      throw InputError(fmt::format("a phase has from 1 to {} arms", max_arms));
    if (!fits(theta.from) || !fits(theta.to) || (fixed != nullptr && !std::ranges::all_of(*fixed, fits))) {
      throw InputError(fmt::format("the scenario's vectors do not have the dimension {}", model.dim));
    }
    theta.validate();
  }
}

Count Scenario::horizon() const { return total_rounds(*this).convert_to<Count>(); }

Ball Scenario::path_length() const {
  const auto jump = [](const Phase& before, const Phase& after) {
    const Vector<Rational> step =
        (before.rounds == 1 ? before.theta.from : before.theta.to) - after.theta.from;
    return sqrt(Ball(step.dot(step)));
  };
  Ball once;
  for (std::size_t i = 0; i < phases.size(); ++i) {
    once += phases[i].theta.length(phases[i].rounds);
    if (i > 0) once += jump(phases[i - 1], phases[i]);
  }
  return repeat * once + (repeat - 1) * jump(phases.back(), phases.front());
}

std::string Scenario::describe() const {
  std::string text = fmt::format("{}, {}, repeat = {}", model.describe(), name_of(noise), repeat);
  for (const auto& [rounds, theta, arms] : phases) {
    text += fmt::format("; {} rounds, {} {} {}, {} arms ", rounds, vector_text(theta.from),
                        name_of(theta.motion), vector_text(theta.to), arm_count(arms));
    if (const auto* drawn = std::get_if<DrawnArms>(&arms)) text += source_text(*drawn);
    if (const auto* fixed = std::get_if<FixedArms>(&arms)) {
      for (const auto& arm : *fixed) text += vector_text(arm);
    }
  }
  return text;
}

Timetable::Timetable(const Scenario& scenario) {
  Count end = 0;
  for (const Phase& phase : scenario.phases) {
    end += phase.rounds;
    ends_.push_back(end);
  }
}

Timetable::Position Timetable::locate(Count round) const {
  const Count offset = round % ends_.back();
  const std::size_t phase = std::ranges::upper_bound(ends_, offset) - ends_.begin();
  return {phase, offset - (phase == 0 ? 0 : ends_[phase - 1]), ends_[phase] - offset};
}

}  // namespace driftcheck

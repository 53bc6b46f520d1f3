#include "checks/cli/model_options.hpp"
#include "checks/commands/commands.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/present/calculator/calculator.hpp"

namespace driftcheck {
namespace {

/// The bound's own parameter, if it was given.
std::optional<Memory> read_bound_memory(RegretBound bound, const Arguments& arguments) {
  const Memory kind = memory_kind(bound);
  if (std::holds_alternative<Restart>(kind) && arguments.given("--H"))
    return Restart{arguments.get<Integer>("--H")};
  if (std::holds_alternative<Window>(kind) && arguments.given("--window"))
    return Window{arguments.get<Integer>("--window")};
  if (std::holds_alternative<Discount>(kind) && arguments.given("--gamma"))
    return Discount{arguments.get<Rational>("--gamma")};
  return std::nullopt;
}

void record_bound_memory(const Memory& memory, const Arguments& arguments) {
  if (const auto* restart = std::get_if<Restart>(&memory)) arguments.record("--H", restart->epoch);
  if (const auto* window = std::get_if<Window>(&memory)) arguments.record("--window", window->length);
  if (const auto* discount = std::get_if<Discount>(&memory)) arguments.record("--gamma", discount->gamma);
}

Finding run_bound(const Arguments& arguments, const Context& context) {
  const auto bound = arguments.get<RegretBound>("NAME");
  const BoundRequest request{
      .bound = bound,
      .model = read_model(arguments),
      .budget = arguments.get<Rational>("--budget"),
      .horizon = arguments.find<Integer>("--horizon"),
      .memory = read_bound_memory(bound, arguments),
      .lookback = bound == RegretBound::discounted ? arguments.find<Integer>("--D") : std::nullopt};
  const BoundResult result = calculate_bound(request, context);
  record_bound_memory(result.memory, arguments);
  return present(result);
}

Exhibits bound_exhibits(const Arguments& /*arguments*/) { return {{"terms", "tunings"}}; }

}  // namespace

Command bound_command() {
  return {.name = "bound",
          .summary = "A regret bound, printed or repaired, term by term",
          .example = "discounted-repaired --dim 2 --horizon 6000 --budget 2 --gamma 0.99",
          .options = with_model_options({
              {"NAME", "One of " + joined(names_of(RegretBound{})), option::one_of(names_of(RegretBound{}))},
              {"--budget", "The path length B of θ", option::nonnegative()},
              {"--horizon", "The horizon T", option::integer(1)},
              {"--gamma", "The discount γ (default tuned from B)", option::discount()},
              {"--H", "The length of an epoch (default tuned from B)", option::integer(1)},
              {"--window", "The length w of the window (default tuned from B)", option::integer(1)},
              {"--D", "The D of the printed discounted bound (default the best)", option::integer(1)},
          }),
          .run = run_bound,
          .exhibits = bound_exhibits};
}

}  // namespace driftcheck

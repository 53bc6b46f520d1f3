#include "driftcheck/logs/memory.hpp"

namespace driftcheck {

Count rows_held(const Memory& memory, Count time) {
  const auto at_most_time = [&](const Integer& length) {
    return length < time ? length.convert_to<Count>() : time;
  };
  if (const auto* restart = std::get_if<Restart>(&memory))
    return (time - 1) % at_most_time(restart->epoch) + 1;
  const auto* window = std::get_if<Window>(&memory);
  return window != nullptr ? at_most_time(window->length) : time;
}

Rational decay_of(const Memory& memory) {
  const auto* discount = std::get_if<Discount>(&memory);
  return discount != nullptr ? discount->gamma : 1;
}

}  // namespace driftcheck

#include "driftcheck/claim/search/shorten.hpp"

#include <algorithm>

#include "driftcheck/claim/search/rounding.hpp"

namespace driftcheck::claims {
namespace {

/// An order of magnitude that a reader takes in at a glance.
constexpr Count modest_order = 6;

class Shortener {
 public:
  Shortener(const Instance& instance, std::vector<Rational> entries, Evidence& evidence, Count work_limit)
      : instance_(instance), entries_(std::move(entries)), evidence_(evidence), work_limit_(work_limit) {}

  void run() {
    bool changed = true;
    while (changed) {
      changed = false;
      for (const Element& element : instance_.elements) {
        const bool whole = instance_.variable_of(element).kind == VariableKind::integer;
        for (int input = element.first_input; input < element.first_input + element.input_count; ++input) {
          changed |= moderate(input, whole);
          if (whole) lower_whole(input);
          if (!whole) changed |= shorten_real(input);
        }
      }
    }
    // Among witnesses of one length, this is the one whose numbers are least extreme.
    const Length shortest = evidence_.witness_length;
    Evidence last;
    if (last.examine(instance_, entries_) == Outcome::fails && !(shortest < last.witness_length))
      evidence_.witness = last.witness;
  }

 private:
  bool replace(int input, Rational value) {
    if (evidence_.work > work_limit_) return false;
    std::swap(entries_[input], value);
    if (evidence_.examine(instance_, entries_) == Outcome::fails) return true;
    entries_[input] = std::move(value);
    return false;
  }

  /// Brings a far-out number, or one next to a short one, back by orders of magnitude.
  bool moderate(int input, bool whole) {
    const Rational near = abs(entries_[input]) > power(10, modest_order)
                              ? Rational(0)
                              : to_grain(entries_[input], {3, Grain::Kind::places});
    const Decimal rest = to_decimal(entries_[input] - near, 1);
    auto order = rest.exponent.convert_to<Count>();
    if (rest.mantissa == 0 || std::abs(order) <= modest_order) return false;
    const Count first = order;
    for (Count step = order; step != 0;) {
      const bool overshoots = std::abs(step) > std::abs(order) || (whole && order - step < 0);
      if (!overshoots && replace(input, near + rest.mantissa.sign() * power(10, order - step))) {
        order -= step;
      } else {
        step /= 2;
      }
    }
    return order != first;
  }

  void lower_whole(int input) {
    constexpr int most_exact_digits = 30;
    if (abs(entries_[input]) > power(10, most_exact_digits)) return;
    for (Integer step = numerator(entries_[input]); step != 0 && evidence_.work <= work_limit_;) {
      const bool overshoots = abs(step) > abs(numerator(entries_[input]));
      if (overshoots || !replace(input, entries_[input] - Rational(step))) step /= 2;
    }
  }

  bool shorten_real(int input) {
    const Rational x = entries_[input];
    const auto length = driftcheck::to_text(x).size();
    std::vector<Rational> shorter{0, 1, -x};
    for (int digits = 1; digits <= std::min<int>(16, static_cast<int>(length)); ++digits) {
      for (const Rounding rounding : {Rounding::nearest, Rounding::down, Rounding::up}) {
        const Rational y = to_grain(x, {digits}, rounding);
        if (std::ranges::count(shorter, y) == 0) shorter.push_back(y);
      }
    }
    return std::ranges::any_of(shorter, [&](const Rational& y) {
      return driftcheck::to_text(y).size() < length && replace(input, y);
    });
  }

  const Instance& instance_;
  std::vector<Rational> entries_;
  Evidence& evidence_;
  Count work_limit_;
};

}  // namespace

void shorten(const Instance& instance, std::vector<Rational> entries, Evidence& evidence, Count work_limit) {
  Shortener(instance, std::move(entries), evidence, work_limit).run();
}

}  // namespace driftcheck::claims

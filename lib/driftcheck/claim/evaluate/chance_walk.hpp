#pragma once

#include <algorithm>
#include <cmath>

#include "driftcheck/claim/evaluate/chance_tree.hpp"

namespace driftcheck::claims {

/// The numbers of a walk. If each Value encloses what it stands for and `join` encloses both its operands,
/// the walk encloses the expectation whichever paths it merges. So `place` and `alike` need no trust.
template <class A>
concept WalkArithmetic =
    requires(A arithmetic, typename A::Value x, const Tape& tape, std::span<decltype(x)> all) {
      arithmetic.run(tape, Slot{}, all);
      x = arithmetic.apply(Op::add, x, x);
      { arithmetic.is_zero(x) } -> std::same_as<bool>;
      { arithmetic.place(x) } -> std::same_as<double>;
      { arithmetic.alike(x, x) } -> std::same_as<bool>;
      x = arithmetic.join(x, x);
      x = arithmetic.forgotten(x);
    };

/// Goes through a tree a draw at a time, and merges the paths that reach the same state.
template <WalkArithmetic Arithmetic>
class Walk {
 public:
  using Value = typename Arithmetic::Value;
  struct Leaf {
    Value probability, value, need;
  };

  Walk(const Tree& tree, Arithmetic arithmetic, Walked& walked)
      : tree_(tree), arithmetic_(arithmetic), walked_(walked) {}

  /// None if it gives up.
  std::vector<Leaf> leaves(std::vector<Value> operands) && {
    const Count most_cost = walked_.cost + 2 * work_of_a_walk;
    values_ = std::move(operands);
    values_.resize(tree_.body.steps.size());
    paths_ = {{values_[one_slot]}};
    std::span<const Slot> kept;
    for (const Tree::Stage& stage : tree_.stages) {
      advance(kept, stage);
      kept = stage.kept;
      if (std::ssize(paths_) > tree_.most_paths) lump();
      walked_.is_coarse |= walked_.cost > most_cost;
      if (walked_.cost > most_cost) return {};
    }
    std::vector<Leaf> result;
    result.reserve(paths_.size());
    for (Path& path : paths_) {
      restore(kept, path);
      result.push_back({path.probability, values_[tree_.result.value], values_[tree_.result.need]});
    }
    return result;
  }

 private:
  using Key = std::vector<double>;
  struct Path {
    Value probability;
    std::vector<Value> state;
  };

  void restore(std::span<const Slot> kept, Path& path) {
    for (std::size_t i = 0; i < kept.size(); ++i) values_[kept[i]] = std::move(path.state[i]);
  }

  void advance(std::span<const Slot> kept, const Tree::Stage& stage) {
    places_.clear();
    for (Path& path : std::exchange(paths_, {})) {
      restore(kept, path);
      for (const Branch& branch : stage.branches) {
        if (arithmetic_.is_zero(values_[branch.probability])) continue;
        values_[stage.draw] = values_[branch.value];
        for (Slot slot = stage.draw + 1; slot < stage.end; ++slot) arithmetic_.run(tree_.body, slot, values_);
        walked_.cost += cost_of_a_path(stage);
        Path next{arithmetic_.apply(Op::multiply, path.probability, values_[branch.probability]),
                  state_after(stage)};
        const Key key = key_of(next);
        add(std::move(next), key, false);
      }
    }
  }

  std::vector<Value> state_after(const Tree::Stage& stage) {
    std::vector<Value> state = gathered<Value>(stage.kept, values_);
    const bool is_shut = std::ranges::any_of(stage.kept, [&](Slot slot) {
      return tree_.roles[slot] == Tree::Role::gate && arithmetic_.is_zero(values_[slot]);
    });
    for (std::size_t i = 0; is_shut && i < state.size(); ++i) {
      if (tree_.roles[stage.kept[i]] == Tree::Role::gated) state[i] = arithmetic_.forgotten(state[i]);
    }
    return state;
  }

  Key key_of(const Path& path) {
    Key key;
    key.reserve(path.state.size());
    for (const Value& value : path.state) {
      const double place = arithmetic_.place(value);
      key.push_back(std::isfinite(place) ? place + 0.0 : nowhere);
    }
    return key;
  }

  void add(Path path, const Key& key, bool merges_unlike) {
    const std::string_view bytes(reinterpret_cast<const char*>(key.data()), key.size() * sizeof(double));
    const auto [place, is_new] = places_.try_emplace(std::hash<std::string_view>()(bytes), paths_.size());
    const auto alike = [&](const Value& a, const Value& b) { return arithmetic_.alike(a, b); };
    if (is_new || !(merges_unlike || std::ranges::equal(path.state, paths_[place->second].state, alike))) {
      place->second = paths_.size();
      paths_.push_back(std::move(path));
      return;
    }
    Path& known = paths_[place->second];
    known.probability = arithmetic_.apply(Op::add, known.probability, path.probability);
    for (std::size_t i = 0; i < path.state.size(); ++i)
      known.state[i] = arithmetic_.join(known.state[i], path.state[i]);
  }

  /// The likeliest paths stay. The others are lumped in the cells of a grid, which coarsens until they are
  /// few.
  void lump() {
    walked_.is_coarse = true;
    std::vector<std::pair<double, std::size_t>> by_probability;
    by_probability.reserve(paths_.size());
    for (const Path& path : paths_)
      by_probability.emplace_back(-arithmetic_.place(path.probability), by_probability.size());
    std::ranges::sort(by_probability);
    std::vector<Path> all = std::exchange(paths_, {});
    std::vector<Path> staying;
    for (const auto& [order, i] : by_probability)
      (std::ssize(staying) < tree_.most_paths / 4 ? staying : paths_).push_back(std::move(all[i]));
    for (Count cells = tree_.most_paths / 2; std::ssize(paths_) > tree_.most_paths / 2; cells /= 2)
      lump_in_cells(static_cast<double>(cells));
    std::ranges::move(staying, std::back_inserter(paths_));
  }

  void lump_in_cells(double cells) {
    Key least(paths_.front().state.size(), nowhere);
    Key most(least.size(), -nowhere);
    std::vector<Key> keys(paths_.size());
    std::ranges::transform(paths_, keys.begin(), [&](const Path& path) { return key_of(path); });
    for (const Key& key : keys) {
      for (std::size_t i = 0; i < key.size(); ++i) {
        least[i] = std::min(least[i], key[i]);
        if (key[i] != nowhere) most[i] = std::max(most[i], key[i]);
      }
    }
    places_.clear();
    for (auto key = keys.begin(); Path & path : std::exchange(paths_, {})) {
      for (std::size_t i = 0; i < key->size(); ++i) {
        const double cell = std::floor(cells * ((*key)[i] - least[i]) / (most[i] - least[i]));
        if ((*key)[i] != nowhere || cells == 0) (*key)[i] = std::isfinite(cell) ? cell : 0;
      }
      walked_.cost += 2 * std::ssize(*key);
      add(std::move(path), *key++, true);
    }
  }

  static constexpr double nowhere = std::numeric_limits<double>::infinity();

  const Tree& tree_;
  Arithmetic arithmetic_;
  Walked& walked_;
  std::vector<Value> values_;
  std::vector<Path> paths_;
  std::unordered_map<std::size_t, std::size_t> places_;  ///< by the hash of a key
};

}  // namespace driftcheck::claims

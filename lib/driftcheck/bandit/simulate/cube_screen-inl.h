// Arms from the cube, scored in single precision, two to a lane. Where a bound on the error leaves no doubt
// of the winner, only the winner is worked out in doubles. So no result depends on the screen.
#if defined(DRIFTCHECK_CUBE_SCREEN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef DRIFTCHECK_CUBE_SCREEN_INL
#undef DRIFTCHECK_CUBE_SCREEN_INL
#else
#define DRIFTCHECK_CUBE_SCREEN_INL
#endif

#include "driftcheck/bandit/simulate/drawn_arms-inl.h"
#include "driftcheck/lanes/singles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace driftcheck::HWY_NAMESPACE {

/// A policy's ⟨x, θ̂⟩ + β·√(xᵀ·form·x), where the form is zero above its diagonal.
template <int D>
struct Scoring {
  const SmallVector<Lanes, D>& estimate;
  const SmallMatrix<Lanes, D>& form;
  Lanes beta;
};

#if HWY_TARGET != HWY_SCALAR

class CubeScreen {
 public:
  explicit CubeScreen(const ArmShape& shape)
      : shape_(shape),
        radius_(static_cast<float>(std::min(shape.L, std::sqrt(shape.dim)))),
        error_(static_cast<float>(std::sqrt(shape.dim) / magnification / radius_ +
                                  (2 * shape.dim + 12) * single_rounding)) {}

  /// Draws a round's arms. Sets the one with the best mean, and returns true, if it is in no doubt.
  template <int D>
  HWY_INLINE bool draw(LaneGenerator& shared_generator, int count, const double* theta, LaneIndices& best) {
    const int d = D == any_dim ? shape_.dim : D;
    if (HWY_UNLIKELY(count != count_)) make_room(count);
    theta_ = theta;
    Singles* direction = coefficients_.data();
    double size = 0;  // at least the norm of θ
    for (int i = 0; i < d; ++i) {
      direction[i] = static_cast<float>(theta[i]);
      size += std::abs(theta[i]);
    }

    LaneGenerator generator = shared_generator;  // a local copy stays in registers
    const Singles radius = radius_;
    const Singles magnified_radius = radius_ * magnification;
    Lanes* words = words_.data();
    Singles* pair = pairs_.data();
    Singles* scales = scales_.data();
    Singles* means = means_.data();
    Podium podium(count);
    for (int k = 0; k < count; k += 2, words += std::ptrdiff_t{2} * d, pair += d) {
      for (int i = 0; i < d; ++i) words[i] = hn::BitCast(LaneTag(), generator.cube_word());
      // The partner of an odd arm out is drawn, but neither counted nor kept.
      if (HWY_UNLIKELY(k + 1 == count)) shared_generator = generator;
      Singles squared_norm = 0;
      Singles mean = 0;
      for (int i = 0; i < d; ++i) {
        const Lanes word = hn::BitCast(LaneTag(), generator.cube_word());
        words[d + i] = word;
        const Singles entry = magnified_coordinates(words[i], word);
        pair[i] = entry;
        squared_norm += entry * entry;
        mean += entry * direction[i];
      }
      scales[k / 2] = sqrt(squared_norm);
      means[k / 2] = mean;
    }
    // In the loop above, the wait for each root and quotient would stall the generator.
    for (int k = 0; 2 * k < count; ++k) {
      const Singles scale = radius / max(scales[k], magnified_radius);
      scales[k] = scale;
      podium.offer(means[k] * scale);
    }
    if (count % 2 == 0) shared_generator = generator;

    const float mean_error = error_ * radius_ * static_cast<float>(size) + underflow;
    if (size > largest_norm || !podium.leads_by(2 * mean_error)) return false;
    best = podium.winners();
    return true;
  }

  /// Sets the arm with the highest score, and returns true, if it is in no doubt.
  template <int D>
  HWY_NOINLINE bool find_winner(const Scoring<D>& scoring, LaneIndices& winner) {
    const int d = scoring.form.dim();
    Singles* estimate = coefficients_.data();
    Singles* form = estimate + d;
    const MatrixView<const Lanes> exact_form = scoring.form.view();
    Singles estimate_squares = 0;
    Singles form_squares = 0;
    for (int i = 0; i < d; ++i) {
      const Singles coordinate(scoring.estimate[i]);
      estimate[i] = coordinate;
      estimate_squares += coordinate * coordinate;
      Singles row_squares = 0;
      for (int j = 0; j <= i; ++j) {
        const Singles entry(exact_form[i][j]);
        form[i * d + j] = entry;
        row_squares += entry * entry;
      }
      form_squares += row_squares;
    }
    const Singles beta(scoring.beta);
    if (!all_above(largest_norm * largest_norm, estimate_squares + form_squares + beta * beta)) return false;
    const Singles mean_error = error_ * radius_ * sqrt(estimate_squares) + underflow;
    const Singles square_error = 2 * error_ * radius_ * radius_ * sqrt(form_squares) + underflow;

    constexpr int C = tile_columns<Singles, D>;
    const Rows<Singles> pairs{pairs_.data(), d, (count_ + 1) / 2};
    const Singles* scales = scales_.data();
    Podium podium(count_);
    Singles least_width = std::numeric_limits<float>::max();
    for (int first = 0; first < pairs.count; first += C) {
      const std::array<Singles, C> squares = quadratic_forms<D>(Rows<Singles>{form, d, d}, pairs, first);
      const Tile<Singles, 1, C, any_dim> means({estimate, d, 1}, 0, pairs, first, 0, d);
      for (int c = 0; c < C; ++c) {
        const Singles scale = scales[C == 1 ? first : std::min(first + c, pairs.count - 1)];
        const Singles width = sqrt(max(squares[c], 0)) * scale;
        least_width = min(least_width, width);
        podium.offer(means.sums[0][c] * scale + beta * width);
      }
    }

    // Since |√a − √b| ≤ |a − b|/√a. A square that may be negative is left for the doubles to refuse.
    least_width = min(least_width, swapped(least_width));
    const Singles score_error = mean_error + abs(beta) * square_error / least_width;
    if (!all_above(least_width * least_width, square_error) || !podium.leads_by(score_error + score_error))
      return false;
    winner = podium.winners();
    return true;
  }

  /// The doubles of one arm in each lane. Returns its mean.
  template <int D>
  HWY_INLINE Lanes work_out(const LaneIndices& indices, Lanes* x) const {
    gather(words_.data(), indices, D == any_dim ? shape_.dim : D, x);
    StoredWords source{x};
    return draw_arms<D>(source, shape_, theta_, 1, x);
  }

  /// Fills in the doubles of all arms, and returns the best mean.
  HWY_NOINLINE Lanes work_out_all(Lanes* arms) const {
    StoredWords source{words_.data()};
    return draw_arms<any_dim>(source, shape_, theta_, count_, arms);
  }

 private:
  struct StoredWords {
    const Lanes* word;

    HWY_INLINE Lanes next() { return LaneGenerator::cube_coordinate(hn::BitCast(WordTag(), (word++)->raw)); }
  };

  /// The cube_coordinate of two words, from their top 32 bits, times the magnification.
  HWY_INLINE static Singles magnified_coordinates(Lanes first, Lanes second) {
    const hn::RebindToSigned<SingleTag> wholes;
    const auto tops =
        hn::OddEven(hn::BitCast(wholes, second.raw), hn::DupOdd(hn::BitCast(wholes, first.raw)));
    return hn::ConvertTo(SingleTag(), hn::Xor(tops, hn::SignBit(wholes)));
  }

  HWY_NOINLINE void make_room(int count) {
    count_ = count;
    const std::size_t d = shape_.dim;
    scales_.resize((count + 1) / 2);
    means_.resize(scales_.size());
    pairs_.resize(scales_.size() * d);
    words_.resize(2 * pairs_.size());
    coefficients_.resize(d + d * d);
  }

  static constexpr float magnification = 0x1p31F;
  // While coefficients are below the first, no float overflows. The second covers all that may underflow.
  static constexpr float largest_norm = 1e10F;
  static constexpr float underflow = 1e-16F;

  ArmShape shape_;
  float radius_;  // R: no arm is longer
  // ⟨x, v⟩ is off by at most this times R·‖v‖, and xᵀMx by twice this times R²·‖M‖. Its first term is for the
  // bits that a coordinate loses, which shortening an arm does not enlarge. The second counts the roundings
  // in the norm, the coefficients and the sums, with room for the last steps of a score and for the doubles.
  float error_;
  int count_ = 0;
  const double* theta_ = nullptr;
  Buffer<Lanes> words_;           // the generator's bits for each coordinate of each arm
  Buffer<Singles> pairs_;         // magnified, and not shortened
  Buffer<Singles> scales_;        // what makes arms of them
  Buffer<Singles> means_;         // under θ, before that
  Buffer<Singles> coefficients_;  // θ; or θ̂, and then the form
};

inline constexpr bool can_screen = true;

#else

// A lane of this target holds one float, so Arms never calls these.
struct CubeScreen {
  explicit CubeScreen(const ArmShape& /*shape*/) {}
  template <int D>
  bool draw(LaneGenerator& /*generator*/, int /*count*/, const double* /*theta*/, LaneIndices& /*best*/) {
    return false;
  }
  template <int D>
  bool find_winner(const Scoring<D>& /*scoring*/, LaneIndices& /*winner*/) {
    return false;
  }
  template <int D>
  Lanes work_out(const LaneIndices& /*indices*/, Lanes* /*x*/) const {
    return 0;
  }
  Lanes work_out_all(Lanes* /*arms*/) const { return 0; }
};

inline constexpr bool can_screen = false;

#endif

}  // namespace driftcheck::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

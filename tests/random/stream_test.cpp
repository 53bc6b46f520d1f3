#include "driftcheck/random/stream.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

TEST(StreamStart, IsPhilox) {
  // The known answer of Philox4x64-10 for a zero key and counter, from its authors.
  EXPECT_THAT(
      stream_start(0, 0, Purpose::noise),
      testing::ElementsAre(0x16554d9eca36314c, 0xdb20fe9d672d0fdc, 0xd7e772cee186176b, 0x7e68b68aec7ba23b));
}

double gaussian_tail(double z) { return std::erfc(z / std::sqrt(2.0)) / 2; }

TEST(Gaussian, HasTheRightTailsOnBothSides) {
  // Past 3.72 every draw has gone through the redrawing of tiny uniforms.
  constexpr int draws = 8'000'000;
  const std::vector<double> levels{0, 0.5, 1, 2, 3, 3.6, 3.8, 4.2, 4.5};
  std::vector<double> above(levels.size());
  std::vector<double> below(levels.size());
  Stream stream(1, 0, Purpose::noise);
  for (int i = 0; i < draws; ++i) {
    const double z = stream.gaussian();
    for (std::size_t k = 0; k < levels.size() && std::abs(z) > levels[k]; ++k) ++(z > 0 ? above : below)[k];
  }
  for (std::size_t k = 0; k < levels.size(); ++k) {
    const double expected = draws * gaussian_tail(levels[k]);
    EXPECT_NEAR(above[k], expected, 4 * std::sqrt(expected)) << levels[k];
    EXPECT_NEAR(below[k], expected, 4 * std::sqrt(expected)) << levels[k];
  }
}

/// √n times the Kolmogorov-Smirnov distance. It passes 1.95 with probability 0.001.
double kolmogorov(double (*draw)(Stream&), double (*distribution)(double)) {
  std::vector<double> sample(100'000);
  Stream stream(2, 5, Purpose::noise);
  for (double& value : sample) value = draw(stream);
  std::ranges::sort(sample);
  const auto n = static_cast<double>(sample.size());
  double distance = 0;
  double rank = 0;
  for (const double value : sample) distance = std::max(distance, std::abs(distribution(value) - ++rank / n));
  return distance * std::sqrt(n);
}

template <NoiseLaw Law>
double draw_noise(Stream& stream) {
  return stream.noise(Law);
}

TEST(NoiseLaws, FollowTheirDistributions) {
  const auto gaussian = [](double z) { return 1 - gaussian_tail(z); };
  EXPECT_LT(kolmogorov(draw_noise<NoiseLaw::gaussian>, gaussian), 1.95);
  EXPECT_LT(kolmogorov(draw_noise<NoiseLaw::uniform>, [](double z) { return (1 + z / std::sqrt(3.0)) / 2; }),
            1.95);
  EXPECT_GT(kolmogorov(draw_noise<NoiseLaw::uniform>, gaussian), 1.95);

  EXPECT_LT(kolmogorov([](Stream& stream) { return stream.cube_coordinate(); },
                       [](double z) { return (1 + z) / 2; }),
            1.95);

  Stream stream(3, 0, Purpose::noise);
  double sum = 0;
  std::set<double> seen;
  for (int i = 0; i < 10'000; ++i) sum += *seen.insert(stream.noise(NoiseLaw::rademacher)).first;
  EXPECT_THAT(seen, testing::ElementsAre(-1, 1));
  EXPECT_LT(std::abs(sum), 400);
}

/// The larger z-score of the correlations of the draws and of their squares.
double dependence(Stream first, Stream second) {
  constexpr int n = 100'000;
  double products = 0;
  double square_products = 0;
  for (int i = 0; i < n; ++i) {
    const double x = first.gaussian();
    const double y = second.gaussian();
    products += x * y;
    square_products += (x * x - 1) * (y * y - 1) / 2;
  }
  return std::max(std::abs(products), std::abs(square_products)) / std::sqrt(n);
}

TEST(Streams, AreIndependentAcrossSeedsRunsPurposesAndTime) {
  const Stream base(1, 1, Purpose::noise);
  Stream later = base;
  later.gaussian();
  for (const Stream& other :
       {Stream(2, 1, Purpose::noise), Stream(1, 2, Purpose::noise), Stream(2, 0, Purpose::noise),
        Stream(1, 1, Purpose::actions), Stream(1, (1ULL << 32) + 1, Purpose::noise), later}) {
    EXPECT_LT(dependence(base, other), 4);
  }
  EXPECT_GT(dependence(base, base), 100);
}

}  // namespace
}  // namespace driftcheck::test

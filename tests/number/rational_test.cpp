#include "tests/support/support.hpp"

namespace driftcheck::test {
namespace {

TEST(ParseRational, ReadsDecimalsExactly) {
  EXPECT_EQ(exactly("0.1"), Rational(1, 10));
  EXPECT_EQ(exactly(" -2.5E+2 "), -250);
  EXPECT_EQ(exactly(".5"), Rational(1, 2));
  EXPECT_EQ(exactly("−3."), -3);
  EXPECT_EQ(exactly("1/3") * 3, 1);
  EXPECT_EQ(exactly("1e-400") * Rational(pow(Integer(10), 400)), 1);
}

TEST(ParseRational, ALeadingZeroIsNotOctal) {
  EXPECT_EQ(exactly("0.25"), Rational(1, 4));
  EXPECT_EQ(exactly("0.08"), Rational(2, 25));
  EXPECT_EQ(parse_integer("0100"), 100);
  EXPECT_EQ(exactly("1e010"), exactly("10000000000"));
}

TEST(ParseRational, RefusesWhatIsNotANumber) {
  for (const char* text : {"", "nan", "inf", "0x10", "1e", "1.2.3", "--1", "1,5", "1/2/3", ".", "1 2"}) {
    EXPECT_THAT(refusal([&] { exactly(text); }), HasSubstr("not a number")) << text;
  }
  EXPECT_THAT(refusal([] { exactly("1/0"); }), HasSubstr("divides by zero"));
  EXPECT_THAT(refusal([] { parse_integer("2.5"); }), HasSubstr("not a whole number"));
}

TEST(ParseRational, RefusesPastItsLimits) {
  EXPECT_GT(exactly("1e-10000"), 0);
  EXPECT_THAT(refusal([] { exactly("1e10001"); }), HasSubstr("limit"));
  EXPECT_THAT(refusal([] { exactly("1e-99999999999999999999"); }), HasSubstr("limit"));
  EXPECT_THAT(refusal([] { exactly(std::string(max_number_length + 1, '1')); }), HasSubstr("limit"));
}

TEST(RationalText, IsShortAndReadsBack) {
  for (const char* text : {"0", "-0.25", "1/3", "-22/7", "1200", "1e-400", "1.5e30", "0.000001", "123.456"}) {
    EXPECT_EQ(to_text(exactly(text)), text);
  }
}

TEST(RationalToDouble, RoundsToNearest) {
  EXPECT_EQ(to_double(exactly("0.1")), 0.1);
  EXPECT_EQ(to_double(exactly("0.99")), 0.99);
  EXPECT_EQ(to_double(exactly("1e-400")), 0);
}

}  // namespace
}  // namespace driftcheck::test

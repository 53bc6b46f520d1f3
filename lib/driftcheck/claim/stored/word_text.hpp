#pragma once

#include "driftcheck/claim/words/steps.hpp"

// The steps on normal forms as text. A variable is declared, and a long atom gets a number, where it first
// stands; so one writer, or one reader, serves a whole proof.
namespace driftcheck::claims::words {

inline constexpr std::string_view step_prefix = "m-";

class StepWriter {
 public:
  std::string write(const Step& step);

 private:
  std::string text_of(const Poly& poly);
  std::string text_of(const Atom& atom);
  std::string text_of_variable(const Atom& atom);

  std::map<std::string, Atom> declared_;
  std::map<Atom, std::size_t> numbered_;
};

class StepReader {
 public:
  /// Throws InputError.
  Step read(std::string_view text);

 private:
  [[noreturn]] void refuse(std::string_view wanted) const;
  bool take(std::string_view token);
  void need(std::string_view token);
  std::string_view word();
  std::vector<Poly> list(std::string_view end);
  Poly sum();
  Poly factor();
  Poly operand();
  Poly call(std::string_view function);
  Poly variable(const std::string& name);

  std::string_view rest_;
  int depth_ = 0;
  std::map<std::string, Node> declared_;
  std::map<std::string, Poly, std::less<>> named_;  ///< numbered atoms, and the counters of open loops
};

}  // namespace driftcheck::claims::words

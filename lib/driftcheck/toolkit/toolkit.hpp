#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/progress.hpp"
#include "driftcheck/bounds/regret_bound.hpp"
#include "driftcheck/matrix/matrix.hpp"
#include "driftcheck/number/enclosure.hpp"
#include "driftcheck/table/memory_table.hpp"
#include "driftcheck/verdict/verdict.hpp"

// The commands check, simulate, audit and replay, for other programs; see docs/library.md. An option means
// what it does on the command line. These types are promised for good, so they hold only what will last.
// Every function may be called from several threads, and throws InputError or WorkError.
namespace driftcheck::toolkit {

struct Work {
  int digits = default_digits;
  std::uint64_t seed = 1;
  int threads = 0;  ///< at most this many; 0 for all
  Progress progress;
};

/// A result for readers.
struct Account {
  std::string text;  ///< as the terminal shows it
  std::string html;  ///< a whole page
  Names warnings;
};

struct Text {
  std::string text;
};
/// A file, or what it would hold.
using Document = std::variant<std::filesystem::path, Text>;
using Rows = std::variant<std::filesystem::path, MemoryTable>;

struct CheckOptions {
  Document claim;  ///< or a folder of claim files
  std::string at;
  std::optional<Count> budget;
  std::optional<Count> runs;
  bool search = true;
  bool strict = false;
};

/// Exact values by name, such as `lambda` or `X[2]`. A scalar is 1×1, and a vector one column.
using Values = std::map<std::string, Matrix<Rational>>;

struct CheckedLink {
  std::optional<std::string> lemma;
  std::string text;
  Verdict verdict;
  std::optional<Values> witness;
  std::optional<Enclosure> left, right;  ///< the sides at the witness
  std::optional<double> worst_ratio;
};

struct Checked {
  Verdict verdict;
  bool passes = true;  ///< the command would exit with status 0
  std::vector<CheckedLink> links;
  Account account;
};

Checked check(const CheckOptions& options, const Work& work = {});

/// Consecutive runs that are played side by side.
struct RunBatch {
  int runs = 1;
  int dim = 1;
  int most_arms = 1;  ///< in any round
  std::uint64_t seed = 1;
  Count first_run = 0;  ///< with the seed, it fixes the draws of a randomised policy
};

/// A caller's policy at play in one batch. One thread calls it at a time, but batches may overlap.
class Player {
 public:
  virtual ~Player() = default;
  /// Memory of its own for the next round's arms, which saves it a copy and which it may then change: runs ×
  /// most_arms × dim numbers. Empty if it has none.
  virtual std::span<double> room_for_arms() { return {}; }
  /// `arms` is runs × arm_count × dim, the last index fastest. Fills in the index of an arm for each run.
  virtual void choose(std::span<const double> arms, int arm_count, std::span<int> choices) = 0;
  /// `chosen` is runs × dim.
  virtual void update(std::span<const double> chosen, std::span<const double> rewards) = 0;
};

struct OwnPolicy {
  std::string name;
  std::function<std::unique_ptr<Player>(const RunBatch&)> start;
  int runs_at_once = 1;  ///< a batch has at least this many, while that many are left
};

struct SimulateOptions {
  Document scenario;                                           ///< a path may name a built-in one
  std::vector<std::variant<std::string, OwnPolicy>> policies;  ///< built-in ones by name
  Count runs = 100;
  Validity valid_for = Validity::fixed_time;
  std::vector<Rational> gammas;
  std::vector<Integer> windows;
  std::vector<Integer> epochs;
  std::vector<Rational> alphas;
};

struct MeanRegret {
  Count t = 0;
  double mean = 0;
  double standard_error = 0;
};

struct PlayedPolicy {
  std::string name;
  std::optional<Memory> memory;  ///< if it forgets by a discount, a window or restarts
  std::optional<Rational> alpha;
  MeanRegret regret;  ///< at the horizon
  std::vector<MeanRegret> curve;
  std::map<RegretBound, Verdict> bounds;
};

struct Simulated {
  std::vector<PlayedPolicy> policies;  ///< one for each policy and setting
  Account account;
};

Simulated simulate(const SimulateOptions& options, const Work& work = {});

/// The columns of a log, and the constants of its model.
struct LogOptions {
  Rows rows;
  Names features;  ///< by default every other column of numbers
  std::optional<std::string> reward;
  std::optional<std::string> action;
  Rational lambda = Model().lambda;
  Rational sigma = Model().sigma;
  Rational delta = Model().delta;
  std::optional<Rational> L;
  Rational S = Model().S;
};

struct AuditOptions {
  LogOptions log;
  Memory memory;
  Names categorical;
  bool intercept = false;
  std::optional<std::string> time;
  Names theta;
  std::optional<Count> stride;
};

struct Audited {
  Count rows = 0;
  Names features;
  Enclosure sigma_max;   ///< at the worst point that was found
  Enclosure worst_case;  ///< over all designs with that split
  Truth above_one = Truth::unknown;
  std::optional<Memory> recommended;  ///< only with rewards, and if forgetting clearly wins
  Account account;
};

Audited audit(const AuditOptions& options, const Work& work = {});

struct ReplayOptions {
  LogOptions trace;  ///< its rewards are by default in the column `reward`
  std::string policy = "linucb";
  std::optional<Memory> memory;
  std::optional<Rational> alpha;
  Count batch = 1;
  Validity valid_for = Validity::fixed_time;
  std::optional<Count> horizon;
  std::optional<Rational> tolerance;
  bool choices_only = false;
};

struct Replayed {
  Count rounds = 0;
  std::optional<Integer> first_departure;
  Names explained_by;
  Account account;
};

Replayed replay(const ReplayOptions& options, const Work& work = {});

}  // namespace driftcheck::toolkit

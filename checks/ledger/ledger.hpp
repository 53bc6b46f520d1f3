#pragma once

#include <functional>
#include <string>
#include <vector>

#include "checks/ledger/evidence.hpp"
#include "driftcheck/verdict/statement.hpp"

namespace driftcheck {

/// How much it weighs if it is false, the gravest first.
enum class EntryKind { statement, step, misprint };
inline Names names_of(EntryKind /*tag*/) { return {"statement", "step", "misprint"}; }

/// Computes a verdict and its evidence. It is not told the expected verdict.
using Judge = std::function<Evidence(const Context&)>;

/// One published statement, or its repair, and the way to judge it.
struct Entry {
  std::string id;
  std::string title;  ///< what the statement says, in a few plain words
  Statement statement;
  Judge judge;
  /// What the expected verdict means for a reader. It is shown only when that verdict comes out.
  std::string reading;
  Names notes;
  std::string group;  ///< the title of its section
  EntryKind kind = EntryKind::statement;
  Names uses;   ///< the entries on which the paper's proof relies
  Names cites;  ///< outside results that it takes on trust
  std::optional<std::string> repairs;
  std::optional<Claim> claim;
  std::optional<std::string> folder;  ///< unless its paper is built in
};

/// A statement that no entry judges.
struct Unstated {
  std::string source;
  std::string reason;
  Names uses;
  std::string id;  ///< if others use it
};

/// What a folder holds; see docs/papers.md.
struct Paper {
  std::string name;
  std::string title;
  std::string citation;
  Names notes;
  Names headlines;  ///< each names entries in brackets, and holds only if they get their expected verdicts
  std::vector<Entry> entries;
  std::vector<Unstated> unstated;
};

struct EntryResult {
  Entry entry;
  Verdict verdict;
  Evidence evidence;
  std::uint64_t seed = 1;

  [[nodiscard]] bool is_false() const { return verdict == Verdict::refuted || verdict == Verdict::rejected; }
  /// With no expectation, only a false one fails.
  [[nodiscard]] bool is_as_expected() const {
    const auto& expected = entry.statement.expected;
    return expected
               ? verdict == *expected || (expected == Verdict::consistent && verdict == Verdict::certified)
               : !is_false();
  }
};

EntryResult judge(const Entry& entry, const Context& context);

/// An id names files, so it has only small letters, digits, dots and hyphens.
bool is_id(std::string_view text);
/// The ids in brackets in a headline.
Names ids_named_in(std::string_view text);

}  // namespace driftcheck

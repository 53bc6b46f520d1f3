#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driftcheck/finding/math.hpp"
#include "driftcheck/finding/plot.hpp"
#include "driftcheck/value/value.hpp"
#include "driftcheck/verdict/statement.hpp"

namespace driftcheck {

// Throughout, a `key` names a thing in JSON and a `label` names it for readers. A fact or a column
// with no key is for readers only, and one with no label is for programs only.

struct Fact {
  std::string key;
  std::string label;
  Value value;
};

struct Column {
  std::string key;
  std::string label;
};

/// In JSON, an array with an object for each row.
struct Table {
  std::string key;  ///< also names the CSV and LaTeX files
  std::string title;
  std::vector<Column> columns;
  std::vector<List> rows;
  std::string caption;
};

/// Text whose lines and spaces matter, such as a claim file or LaTeX to paste.
struct Listing {
  std::string title;
  std::string text;
};

/// A part that is false.
struct ErrorNote {
  struct Repair {
    std::string id;     ///< of another part
    std::string trust;  ///< a sentence on what it cites, if anything
  };

  std::string id;
  std::vector<std::string> explanation;
  std::vector<Repair> repairs;
};

/// Errors of one weight.
struct ErrorGroup {
  std::string title;
  std::string meaning;
  std::vector<ErrorNote> errors;
  bool is_minor = false;
};

/// How much of a Finding's parts the terminal shows. Files always hold everything.
enum class Detail { overview, full };

/// The result of a command, as plain data that every output format can render.
struct Finding {
  std::string id;     ///< of a part: unique, and made of letters, digits, dots and hyphens
  std::string group;  ///< of a part: the heading under which the overview lists it
  std::string title;
  std::optional<Statement> statement;
  std::optional<Verdict> verdict;
  std::vector<std::string> summary;  ///< paragraphs in plain words, the conclusion first
  std::vector<Fact> facts;
  std::vector<Table> tables;
  std::vector<Plot> plots;
  std::vector<Listing> listings;
  std::vector<std::string> notes;  ///< limits and asides
  /// What the user may have got wrong, or what was left out. The program prints them on standard error.
  std::vector<std::string> warnings;
  std::string rerun;  ///< the command that gives this result again

  /// If set, the terminal gets this text alone, so that it can be redirected into a file.
  std::optional<std::string> verbatim;

  std::string parts_key = "parts";
  std::vector<Finding> parts;
  Detail parts_detail = Detail::full;

  /// Its JSON gets the checksums that recheck needs.
  bool checksummed = false;

  /// The check did not pass, in the sense that should fail a user's CI.
  bool failed = false;

  Typeset typeset;  ///< the claims that were judged; it stands in place of the statement's formula
  std::optional<std::vector<ErrorGroup>> review;  ///< of a paper, the gravest first
};

}  // namespace driftcheck

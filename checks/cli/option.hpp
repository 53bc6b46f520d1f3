#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "driftcheck/value/value.hpp"

namespace driftcheck {

/// Turns what the user typed into a value, or throws InputError.
using OptionReader = std::function<Value(std::string_view typed)>;

struct OptionType {
  std::string placeholder;  ///< shown in --help; empty for a flag
  OptionReader read;
  bool many = false;    ///< takes several words, as in `verify ID ID`
  bool listed = false;  ///< takes values separated by commas
  bool names_input = false;
};

/// `--name` is an option; a name in capitals is a positional argument.
struct Option {
  std::string name;
  std::string help;
  OptionType type;
  std::optional<std::string> fallback;  ///< the default, as a user would type it
};

/// The types of option. Each refuses what is out of its range.
namespace option {

OptionType flag();
OptionType text(std::string placeholder = "TEXT");
/// A file that the command reads, or `-` for standard input.
OptionType input_file();
OptionType number();
OptionType positive();
OptionType nonnegative();
OptionType probability();  ///< in (0, 1)
OptionType discount();     ///< in (0, 1]
/// A whole number with no upper limit, for formulas.
OptionType integer(const Integer& least);
OptionType count(const Integer& least, const Integer& most = max_count);
OptionType one_of(const Names& names);
/// Values separated by commas. As in CSV, one that holds a comma goes in double quotes.
OptionType list(const OptionType& element);
/// Any number of words.
OptionType words(const OptionType& element);

}  // namespace option
}  // namespace driftcheck

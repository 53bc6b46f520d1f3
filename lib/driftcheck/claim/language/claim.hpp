#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "driftcheck/claim/language/program.hpp"
#include "driftcheck/verdict/verdict.hpp"

namespace driftcheck {

namespace claims {
class Files;
struct Override;
}  // namespace claims

/// All that a claim is read from.
struct ClaimTexts {
  std::string text;
  std::map<std::string, std::string> included;  ///< by their paths from the folder of the first file
  std::string at;                               ///< values that are fixed, such as `n = 3, z = [1, 1, 2]`

  friend bool operator==(const ClaimTexts&, const ClaimTexts&) = default;
};

/// A `lemma` block, or what a file claims outside such blocks.
struct Lemma {
  std::optional<std::string> name;
  std::string title;
  std::string file;  ///< as messages name it
  std::optional<VerdictKind> expected;
  claims::Offset offset = 0;
  std::vector<std::string_view> texts;  ///< of its file, and of each that it includes, in that order
  claims::Program program;
  const Lemma* previous = nullptr;  ///< in its claim, whatever its file

  /// This lemma or the latest before it that has the name; or null.
  [[nodiscard]] const Lemma* called(std::string_view wanted) const {
    const Lemma* lemma = this;
    while (lemma != nullptr && lemma->name != wanted) lemma = lemma->previous;
    return lemma;
  }
};

/// One link of a lemma. The Claim must outlive it.
struct Link {
  const Lemma* lemma = nullptr;
  const claims::Assertion* assertion = nullptr;

  [[nodiscard]] const claims::Program& program() const { return lemma->program; }
};

/// A claim file with all that it includes, its names and shapes checked. Copies are cheap.
class Claim {
 public:
  /// These throw InputError, which shows the file, the line, the column and a caret. A file need have no
  /// link.
  static Claim parse(const ClaimTexts& texts, const std::string& name = "claim");
  static Claim parse(std::string_view text, const std::string& name = "claim");
  static Claim read(const std::filesystem::path& path, const std::string& at = "");
  /// As if the text stood in a file at this path, beside those that it includes.
  static Claim read(const ClaimTexts& first, const std::filesystem::path& path);
  /// `beside` gives the text of an included file, by its path from the folder of the first.
  static Claim read(const ClaimTexts& first, const std::filesystem::path& path,
                    const std::function<std::string(const std::string&)>& beside);

  /// From the `claim` line, or else the name of the file.
  [[nodiscard]] const std::string& title() const;
  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const ClaimTexts& texts() const;
  [[nodiscard]] const std::string& text() const { return texts().text; }
  [[nodiscard]] const claims::Files& files() const;
  [[nodiscard]] const Names& warnings() const;
  /// The names that `at` fixes, each with whether some lemma has such a variable.
  [[nodiscard]] const std::map<std::string, bool>& fixed_names() const;

  /// Links are numbered from 0 in the order written. Those of an included file stand where it is first
  /// included.
  [[nodiscard]] std::span<const Link> links() const;
  [[nodiscard]] std::size_t link_count() const { return links().size(); }
  /// Throws InputError if there is no such link.
  [[nodiscard]] const Link& link(std::size_t number) const;
  [[nodiscard]] const std::string& link_text(std::size_t number) const {
    return link(number).assertion->text;
  }

  /// The same claim, with one value in place of the constant ends of a scalar's range.
  [[nodiscard]] Claim with_value(const std::string& variable, const Rational& value) const;
  [[noreturn]] void refuse_as_empty() const;

 private:
  struct Content;
  Claim(std::shared_ptr<const claims::Files> files, const std::optional<claims::Override>& replaced);

  std::shared_ptr<const Content> content_;
};

/// The same for the copies of a link that several claims include.
using LinkIdentity =
    std::tuple<std::filesystem::path, std::vector<std::string_view>, claims::Offset, std::ptrdiff_t>;
LinkIdentity identity_of(const Link& link);

struct ListedLink {
  std::size_t claim = 0;
  std::size_t index = 0;  ///< among that claim's links
};

/// The links of several claims in order, but only once those of a file that several include.
std::vector<ListedLink> distinct_links(std::span<const Claim> claims);

}  // namespace driftcheck

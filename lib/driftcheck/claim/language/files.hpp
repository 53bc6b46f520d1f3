#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>

#include "driftcheck/claim/language/claim.hpp"
#include "driftcheck/claim/language/syntax.hpp"

namespace driftcheck::claims {

/// A path in this folder names a file of lemmas that ships with the program.
inline constexpr std::string_view standard_folder = "std/";
/// Throws InputError if there is no such file.
std::string standard_text(const std::string& path);

struct ParsedFile {
  const Source* source = nullptr;
  Syntax syntax;
};

/// The syntax of a claim file, and of every file that it includes, directly or not.
class Files {
 public:
  /// The text of a file, by its path from the folder of the first. Throws InputError.
  using Reader = std::function<std::string(const std::string& path)>;

  /// `own_path` is the first file's path in those terms, if another could include it.
  Files(const ClaimTexts& texts, const std::string& name, const std::string& own_path, const Reader& read);

  [[nodiscard]] const std::shared_ptr<Sources>& sources() const { return sources_; }
  [[nodiscard]] const ParsedFile& first() const { return *first_; }
  [[nodiscard]] const ParsedFile& included_by(const Syntax& include_line) const {
    return *included_by_.at(&include_line);
  }
  [[nodiscard]] const ClaimTexts& texts() const { return texts_; }
  /// The equations of `at`.
  [[nodiscard]] const std::vector<Syntax>& fixed() const { return fixed_.parts; }

 private:
  const ParsedFile& add(const std::string& path, std::string_view text, const std::string& name,
                        const Reader& read);
  void follow(const Syntax& statement, const Reader& read);
  /// Two paths may lead to one file. It is known by its name, its text and its includes, since results hold
  /// no more.
  const ParsedFile& first_copy_of(const ParsedFile& file);
  [[nodiscard]] bool includes_agree(const Syntax& one, const Syntax& other) const;

  std::shared_ptr<Sources> sources_ = std::make_shared<Sources>();
  std::filesystem::path folder_;
  std::map<std::string, ParsedFile> by_path_;
  std::map<const Syntax*, const ParsedFile*> included_by_;
  std::vector<const ParsedFile*> distinct_;
  Names open_paths_;  ///< the chain of includes that is being read
  const ParsedFile* first_ = nullptr;
  ClaimTexts texts_;
  Syntax fixed_;
};

}  // namespace driftcheck::claims

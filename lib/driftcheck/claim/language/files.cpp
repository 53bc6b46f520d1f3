#include "driftcheck/claim/language/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/language/limits.hpp"

namespace driftcheck::claims {
namespace {

constexpr std::array standard_files{
#include "embedded/standard_lemmas.inc"
};

}  // namespace

std::string standard_text(const std::string& path) {
  Names paths;
  for (const EmbeddedFile& file : standard_files) {
    paths.push_back(fmt::format("{}{}.claim", standard_folder, file.name));
    if (paths.back() == path) return std::string(file.text);
  }
  throw InputError(fmt::format("{} is not among the standard lemmas: {}", in_quotes(path), joined(paths)));
}

Files::Files(const ClaimTexts& texts, const std::string& name, const std::string& own_path,
             const Reader& read)
    : folder_(std::filesystem::path(name).parent_path()) {
  first_ = &add(own_path, texts.text, name, read);
  texts_.text = first_->source->text();
  texts_.at = texts.at;
  if (!texts.at.empty()) fixed_ = read_equations(sources_->add(texts.at, "the fixed values"));
}

const ParsedFile& Files::add(const std::string& path, std::string_view text, const std::string& name,
                             const Reader& read) {
  ParsedFile& file = by_path_[path];
  file.source = &sources_->add(text, name);
  if (file.source->end() > max_total_bytes) {
    throw InputError(fmt::format("{}: with what it includes, this is past the limit of {} bytes",
                                 sources_->first().name(), max_total_bytes));
  }
  file.syntax = read_syntax(*file.source);
  open_paths_.push_back(path);
  for (const Syntax& statement : file.syntax.parts) follow(statement, read);
  open_paths_.pop_back();
  return file;
}

bool Files::includes_agree(const Syntax& one, const Syntax& other) const {
  if (one.form == Form::include_line) return included_by_.at(&one) == included_by_.at(&other);
  if (one.form != Form::file && one.form != Form::lemma) return true;
  return std::ranges::equal(one.parts, other.parts,
                            [&](const Syntax& a, const Syntax& b) { return includes_agree(a, b); });
}

const ParsedFile& Files::first_copy_of(const ParsedFile& file) {
  const auto name_of_file = [](const ParsedFile& any) {
    return std::filesystem::path(any.source->name()).filename();
  };
  for (const ParsedFile* other : distinct_) {
    if (name_of_file(*other) == name_of_file(file) && other->source->text() == file.source->text() &&
        includes_agree(other->syntax, file.syntax))
      return *other;
  }
  return *distinct_.emplace_back(&file);
}

void Files::follow(const Syntax& statement, const Reader& read) {
  if (statement.form == Form::lemma) {
    for (const Syntax& inner : statement.parts) follow(inner, read);
  }
  if (statement.form != Form::include_line) return;
  const Syntax& typed = statement.parts[0];
  const auto refuse = [&](const std::string& message) { sources_->refuse(typed.offset, message); };
  const std::filesystem::path relative = replaced(trimmed(typed.text), "\\", "/");
  if (relative.empty() || relative.is_absolute()) refuse("give a path from the folder of this file");
  const bool is_standard = relative.generic_string().starts_with(standard_folder);
  const std::filesystem::path from =
      is_standard ? "" : std::filesystem::path(open_paths_.back()).parent_path();
  const std::string path = (from / relative).lexically_normal().generic_string();
  if (const auto again = std::ranges::find(open_paths_, path); again != open_paths_.end()) {
    refuse(fmt::format("these includes form a cycle: {} → {}",
                       joined(std::span(again, open_paths_.end()), " → "), path));
  }
  if (!by_path_.contains(path)) {
    if (open_paths_.size() > max_include_depth)
      refuse(fmt::format("includes nest past the limit of {}", max_include_depth));
    if (by_path_.size() > max_included_files) {
      refuse(fmt::format("more files are included than the limit of {}", max_included_files));
    }
    std::string text;
    try {
      text = read(path);
    } catch (const SettingError&) {
      throw;
    } catch (const InputError& error) {
      refuse(error.what());
    }
    texts_.included[path] =
        add(path, text, is_standard ? path : (folder_ / path).lexically_normal().string(), read)
            .source->text();
  }
  included_by_[&statement] = &first_copy_of(by_path_.at(path));
}

}  // namespace driftcheck::claims

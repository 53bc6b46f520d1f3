#include "driftcheck/claim/language/claim.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/files.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/language/lemmas.hpp"
#include "driftcheck/claim/language/limits.hpp"

namespace driftcheck {

using namespace claims;

struct Claim::Content {
  std::shared_ptr<const Files> files;
  std::optional<Override> replaced;
  std::string title;
  std::deque<Lemma> lemmas;
  std::vector<Link> links;
  Names warnings;
  std::map<std::string, bool> fixed_names;
  std::set<const ParsedFile*> visited;

  const Lemma& add_lemma(const ParsedFile& file, const Syntax* block) {
    const Lemma* previous = lemmas.empty() ? nullptr : &lemmas.back();
    return lemmas.emplace_back(
        LemmaWriter(*files, replaced, warnings, previous).write(file, block, fixed_names));
  }

  /// Adds those links of a lemma that lie within a statement, before the last `later` links.
  void add_links(const Lemma& lemma, const Syntax& statement, std::size_t later = 0) {
    for (const Assertion& link : lemma.program.links) {
      if (link.offset < statement.offset || link.offset >= statement.end()) continue;
      if (links.size() == max_links) {
        files->sources()->refuse(link.offset, fmt::format("more links than the limit of {}", max_links));
      }
      links.insert(links.end() - static_cast<std::ptrdiff_t>(later), {&lemma, &link});
    }
  }

  void add_block(const ParsedFile& file, const Syntax& block) {
    const Syntax& name = block.parts[0];
    const auto is_namesake = [&](const Lemma& other) {
      return other.name == name.text && other.file == file.source->name();
    };
    if (std::ranges::any_of(lemmas, is_namesake)) {
      file.source->refuse(name.offset, "this file already has a lemma " + in_quotes(name.text));
    }
    for (const Syntax& statement : block.parts) {
      if (statement.form == Form::include_line) add_file(files->included_by(statement));
    }
    const Lemma& lemma = add_lemma(file, &block);
    if (lemma.program.links.empty()) {
      file.source->refuse(name.offset, "this lemma has nothing to check; add a line such as: show x <= 1");
    }
    add_links(lemma, block);
  }

  void add_file(const ParsedFile& file) {
    if (!visited.insert(&file).second) return;
    // What stands outside the blocks may use them, so it is read last. Its links keep their places.
    std::map<const Syntax*, std::size_t> links_after;
    for (const Syntax& statement : file.syntax.parts) {
      if (statement.form == Form::include_line) add_file(files->included_by(statement));
      if (statement.form == Form::lemma) add_block(file, statement);
      links_after[&statement] = links.size();
    }
    const Lemma& outside = add_lemma(file, nullptr);
    if (&file == &files->first()) title = outside.title.empty() ? outside.file : outside.title;
    const std::size_t others = links.size();
    for (const Syntax& statement : file.syntax.parts) {
      if (statement.form == Form::show_line)
        add_links(outside, statement, others - links_after.at(&statement));
      if (statement.form == Form::expect_line && outside.program.links.empty()) {
        file.source->refuse(statement.offset,
                            "no link stands outside a lemma; put this line inside its lemma");
      }
    }
  }
};

Claim::Claim(std::shared_ptr<const Files> files, const std::optional<Override>& replaced) {
  auto content = std::make_shared<Content>(Content{std::move(files), replaced});
  std::set<std::string> fixed;
  for (const Syntax& equation : content->files->fixed()) {
    const Source& source = content->files->sources()->at(equation.offset);
    const std::string name(equation.parts[0].text);
    const std::string target = equation.parts.size() == 3
                                   ? name + driftcheck::replaced(trimmed(equation.parts[1].text), " ", "")
                                   : name;
    const auto next = fixed.lower_bound(name + "[");
    const bool has_member = target == name && next != fixed.end() && next->starts_with(name + "[");
    if (fixed.contains(name) || has_member || !fixed.insert(target).second) {
      source.refuse(equation.offset, target + " already has a value");
    }
  }
  content->add_file(content->files->first());
  // Each lemma reads the shared statements anew, and repeats their warnings.
  std::set<std::string> said;
  std::erase_if(content->warnings, [&](const std::string& warning) { return !said.insert(warning).second; });
  content_ = std::move(content);
}

Claim Claim::parse(const ClaimTexts& texts, const std::string& name) {
  const auto among_texts = [&](const std::string& path) {
    // Stored results carry the standard lemmas that they used, as these were.
    if (!texts.included.contains(path) && path.starts_with(standard_folder)) return standard_text(path);
    if (!texts.included.contains(path)) throw InputError("the text of " + in_quotes(path) + " was not given");
    return texts.included.at(path);
  };
  return {std::make_shared<Files>(texts, name, "", among_texts), {}};
}

Claim Claim::parse(std::string_view text, const std::string& name) {
  return parse(ClaimTexts{std::string(text)}, name);
}

Claim Claim::read(const std::filesystem::path& path, const std::string& at) {
  return read(ClaimTexts{.text = read_file(path, max_file_bytes), .at = at}, path);
}

Claim Claim::read(const ClaimTexts& first, const std::filesystem::path& path) {
  return read(first, path, [&](const std::string& other) {
    return read_file(path.parent_path() / other, max_file_bytes);
  });
}

Claim Claim::read(const ClaimTexts& first, const std::filesystem::path& path,
                  const std::function<std::string(const std::string&)>& beside) {
  const auto text_of = [&](const std::string& other) {
    return other.starts_with(standard_folder) ? standard_text(other) : beside(other);
  };
  return {std::make_shared<Files>(first, path.string(), path.filename().string(), text_of), {}};
}

Claim Claim::with_value(const std::string& variable, const Rational& value) const {
  return {content_->files, Override{variable, value}};
}

const std::string& Claim::title() const { return content_->title; }
const std::string& Claim::name() const { return content_->files->first().source->name(); }
const ClaimTexts& Claim::texts() const { return content_->files->texts(); }
const Files& Claim::files() const { return *content_->files; }
const Names& Claim::warnings() const { return content_->warnings; }
const std::map<std::string, bool>& Claim::fixed_names() const { return content_->fixed_names; }
std::span<const Link> Claim::links() const { return content_->links; }

const Link& Claim::link(std::size_t number) const {
  if (number >= link_count()) throw InputError(fmt::format("the claim has no link {}", number + 1));
  return content_->links[number];
}

LinkIdentity identity_of(const Link& link) {
  const Lemma& lemma = *link.lemma;
  const Offset place = lemma.offset - lemma.program.sources->at(lemma.offset).begin();
  return {std::filesystem::path(lemma.file).lexically_normal(), lemma.texts, place,
          link.assertion - lemma.program.links.data()};
}

std::vector<ListedLink> distinct_links(std::span<const Claim> claims) {
  std::vector<ListedLink> listed;
  std::set<LinkIdentity> seen;
  for (std::size_t number = 0; number < claims.size(); ++number) {
    for (std::size_t index = 0; index < claims[number].link_count(); ++index) {
      if (seen.insert(identity_of(claims[number].link(index))).second) listed.push_back({number, index});
    }
  }
  return listed;
}

void Claim::refuse_as_empty() const {
  const Source& source = *content_->files->first().source;
  source.refuse(source.end_of_previous_line(source.end()),
                "there is nothing to check; add a line such as: show x <= 1");
}

}  // namespace driftcheck

#include "driftcheck/claim/language/lemmas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/error.hpp"
#include "driftcheck/base/text.hpp"
#include "driftcheck/claim/language/fixing.hpp"
#include "driftcheck/claim/language/limits.hpp"
#include "driftcheck/claim/language/randomness.hpp"
#include "driftcheck/claim/language/structure.hpp"

namespace driftcheck::claims {
namespace {

/// Adds a term, and all that it is made of, to `seen`.
void reach(const TermWriter& terms, const Program& program, TermId id, std::set<TermId>& seen) {
  if (!seen.insert(id).second) return;
  const Term& term = terms[id];
  for (const TermId operand : term.operands) reach(terms, program, operand, seen);
  if (term.op != Operator::sequence || term.recursive) return;
  for (const TermId definition : terms.definitions_of(program.sequences[term.sequence].recurrence)) {
    reach(terms, program, definition, seen);
  }
}

/// The terms that stand as subscripts of a term.
std::span<const TermId> subscripts_in(const Term& term) {
  if (term.op == Operator::entry) return std::span(term.operands).subspan(1);
  if (term.op == Operator::variable || term.op == Operator::sequence || term.op == Operator::draw)
    return term.operands;
  return {};
}

}  // namespace

LemmaWriter::LemmaWriter(const Files& files, const std::optional<Override>& replaced, Names& warnings,
                         const Lemma* previous)
    : files_(files),
      replaced_(replaced),
      warnings_(warnings),
      lemma_{.program = {files.sources()}, .previous = previous},
      formulas_(lemma_.program, warnings) {}

void LemmaWriter::add(std::vector<Assertion> assertions, std::vector<Assertion>& to) const {
  for (Assertion& assertion : assertions) {
    if (to.size() == max_links) {
      files_.sources()->refuse(assertion.offset,
                               fmt::format("more comparisons than the limit of {}", max_links));
    }
    to.push_back(std::move(assertion));
  }
}

void LemmaWriter::include(const Syntax& include_line) {
  const ParsedFile& file = files_.included_by(include_line);
  lemma_.texts.emplace_back(file.source->text());
  if (included_.insert(&file).second) read(file.syntax.parts, false);
  formulas_.scopes().import(*file.source, include_line);
}

void LemmaWriter::read_own(const Syntax& statement) {
  const Sources& sources = *files_.sources();
  if (statement.form == Form::title) {
    if (!lemma_.title.empty())
      sources.refuse(statement.offset, "a file has only one title; use lemma blocks");
    lemma_.title = one_line(trimmed(statement.text));
  } else if (statement.form == Form::expect_line) {
    if (lemma_.expected) sources.refuse(statement.offset, "a lemma has only one expectation");
    try {
      lemma_.expected = parse_name<VerdictKind>(statement.parts[0].text);
    } catch (const InputError& error) {
      sources.refuse(statement.parts[0].offset, error.what());
    }
  } else if (statement.form == Form::use_line) {
    lemma_.program.uses.push_back(formulas_.read_use(statement, lemma_.previous));
  } else {
    for (const Syntax& condition : statement.parts)
      add(formulas_.read_links(condition), lemma_.program.links);
  }
}

void LemmaWriter::read(std::span<const Syntax> statements, bool own) {
  Program& program = lemma_.program;
  for (const Syntax& statement : statements) {
    if (statement.form == Form::let_line) formulas_.scopes().expect(statement);
  }
  for (const Syntax& statement : statements) {
    const Form form = statement.form;
    if (form == Form::title || form == Form::expect_line || form == Form::show_line ||
        form == Form::use_line) {
      if (own) read_own(statement);
    } else if (form == Form::include_line) {
      include(statement);
    } else if (form == Form::let_line) {
      formulas_.define(statement);
    } else if (form == Form::random_line) {
      formulas_.declare_random(statement);
    } else if (form == Form::seq_line) {
      formulas_.define_recurrence(statement);
    } else if (form == Form::assume_line) {
      for (const Syntax& condition : statement.parts)
        add(formulas_.read_assumptions(condition), program.assumptions);
    } else if (form != Form::lemma) {
      read_declaration(statement, replaced_, program, formulas_);
    }
  }
}

/// `assume x[t] <= 1` speaks of one t. If nothing else mentions that t, every t was probably meant.
void LemmaWriter::warn_of_free_subscripts() {
  const Program& program = lemma_.program;
  const TermWriter& terms = formulas_.terms();
  std::set<TermId> used_elsewhere;
  for (const Assertion& link : program.links) reach(terms, program, link.condition, used_elsewhere);
  for (const Variable& variable : program.variables) {
    reach(terms, program, variable.shape.rows, used_elsewhere);
    for (const Subscripts& range : variable.ranges) reach(terms, program, range.last, used_elsewhere);
  }
  for (const Assertion& assumption : program.assumptions) {
    std::set<TermId> parts;
    reach(terms, program, assumption.condition, parts);
    std::set<TermId> in_subscripts;
    for (const TermId part : parts) {
      for (const TermId subscript : subscripts_in(terms[part]))
        reach(terms, program, subscript, in_subscripts);
    }
    for (const TermId id : in_subscripts) {
      if (terms[id].op != Operator::variable || terms[id].continuous || used_elsewhere.contains(id)) continue;
      warnings_.push_back(
          program.sources->at(assumption.offset)
              .remark(assumption.offset,
                      fmt::format("this assumption speaks of a single {0}, which no link mentions; "
                                  "for every {0}, write: assume forall {0} in …: …",
                                  program.variables[terms[id].variable].name)));
    }
  }
}

Lemma LemmaWriter::write(const ParsedFile& file, const Syntax* block,
                         std::map<std::string, bool>& fixed_names) && {
  const std::vector<Syntax>& statements = file.syntax.parts;
  lemma_.file = file.source->name();
  lemma_.texts = {file.source->text()};
  lemma_.offset = block == nullptr ? file.source->end() : block->offset;
  if (block == nullptr) {
    read(statements, true);
  } else {
    lemma_.name = block->parts[0].text;
    read({statements.data(), block}, false);
    read(std::span(block->parts).subspan(1), true);
  }
  if (!lemma_.program.links.empty()) warn_of_free_subscripts();
  mark_randomness(lemma_.program);
  mark_structure(lemma_.program);
  for (const Syntax& equation : files_.fixed()) {
    const bool found = fix_variable(equation, lemma_.program, formulas_);
    fixed_names[std::string(equation.parts[0].text)] |= found && !lemma_.program.links.empty();
  }
  return std::move(lemma_);
}

}  // namespace driftcheck::claims

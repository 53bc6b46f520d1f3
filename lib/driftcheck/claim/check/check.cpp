#include "driftcheck/claim/check/check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driftcheck/base/text.hpp"

namespace driftcheck {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_claim_files = 1000;

/// What a lemma has left.
struct Allowance {
  Count budget = 0;
  Count links = 0;
  Count even_share = 0;
};

std::vector<fs::path> claim_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); !error && entry != fs::end(entry);
       entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (lower_case(entry->path().extension().string()) == ".claim" && !entry->is_directory()) {
      files.push_back(entry->path());
    }
    if (files.size() > max_claim_files) {
      throw InputError(
          fmt::format("{}: more claim files than the limit of {}", folder.string(), max_claim_files));
    }
  }
  if (error) throw InputError(fmt::format("cannot read the folder {}: {}", folder.string(), error.message()));
  std::ranges::sort(files);
  return files;
}

bool meets(VerdictKind expected, std::span<const Verdict> verdicts) {
  if (expected == Verdict::refuted || expected == Verdict::rejected)
    return std::ranges::count(verdicts, expected) > 0;
  return std::ranges::all_of(verdicts, [&](Verdict verdict) {
    return verdict == expected || (expected == Verdict::consistent && verdict == Verdict::certified);
  });
}

void group_by_lemma(CheckResult& result) {
  for (std::size_t place = 0; place < result.links.size(); ++place) {
    const Lemma* lemma = result.links[place].link().lemma;
    const auto known = std::ranges::find(result.lemmas, lemma, &LemmaResult::lemma);
    (known != result.lemmas.end() ? *known : result.lemmas.emplace_back(LemmaResult{lemma}))
        .links.push_back(place);
  }
}

void conclude(CheckResult& result, bool strict) {
  for (LemmaResult& lemma : result.lemmas) {
    std::vector<Verdict> verdicts(lemma.links.size());
    std::ranges::transform(lemma.links, verdicts.begin(),
                           [&](std::size_t place) { return result.links[place].verdict; });
    const auto& expected = lemma.lemma->expected;
    lemma.verdict = all_together(verdicts);
    lemma.meets_expectation = !expected || meets(*expected, verdicts);
    lemma.passes = lemma.meets_expectation && std::ranges::none_of(verdicts, [&](Verdict verdict) {
                     if (verdict == Verdict::refuted || verdict == Verdict::rejected)
                       return expected != VerdictKind(verdict);
                     return strict && (verdict == Verdict::undecided || verdict == Verdict::inapplicable);
                   });
  }
  result.verdict = overall_verdict(result.links);
  result.passes = std::ranges::all_of(result.lemmas, &LemmaResult::passes);
}

/// Every link once, not yet judged.
CheckResult list_links(const std::vector<Claim>& claims) {
  CheckResult result{claims};
  for (const auto& [number, index] : distinct_links(claims)) {
    result.links.push_back({claims[number], index});
    result.claim_of_link.push_back(number);
  }
  if (result.links.size() > max_checked_links)
    throw InputError(fmt::format("more links than the limit of {}", max_checked_links));
  group_by_lemma(result);
  return result;
}

void validate(const CheckRequest& request) {
  if (request.claims.empty()) throw InputError("there is no claim to check");
  std::map<std::string, bool> found;
  for (const Claim& claim : request.claims) {
    if (claim.link_count() == 0) claim.refuse_as_empty();
    for (const auto& [name, is_found] : claim.fixed_names()) found[name] |= is_found;
  }
  for (const auto& [name, is_found] : found) {
    if (!is_found) throw SettingError("at", "no lemma declares a variable " + in_quotes(name));
  }
  if (request.sweep && request.claims.size() > 1) throw SettingError("sweep", "give one claim file");
  if (request.sweep && found.contains(request.sweep->variable)) {
    throw SettingError("sweep", "`sweep` and `at` both give values to " + request.sweep->variable);
  }
}

}  // namespace

std::vector<Claim> read_claims(const fs::path& path, const std::string& at) {
  std::error_code ignored;  // reading it as a file says what is wrong
  if (!fs::is_directory(path, ignored)) return {Claim::read(path, at)};
  std::vector<Claim> claims;
  for (const fs::path& file : claim_files_in(path)) {
    if (Claim claim = Claim::read(file, at); claim.link_count() > 0) claims.push_back(std::move(claim));
  }
  if (claims.empty())
    throw InputError(path.string() + ": this folder has no file named *.claim with a line to show");
  return claims;
}

CheckResult check(const CheckRequest& request, const Context& context) {
  validate(request);
  CheckResult result = list_links(request.claims);
  for (const LinkResult& link : result.links) check_limits(link.link());
  if (request.sweep) {
    result.sweep = in_setting("sweep", [&] {
      return sweep(request.claims.front(), *request.sweep, request.effort.budget, context);
    });
  }
  claims::ProvedLinks proved;
  Count simulated = 0;
  const Count budget = request.effort.budget;
  std::map<const Lemma*, Allowance> allowances;
  for (const LemmaResult& lemma : result.lemmas)
    allowances[lemma.lemma] = {budget, std::ssize(lemma.links), budget / std::ssize(lemma.links)};
  for (std::size_t place = 0; place < result.links.size(); ++place) {
    LinkResult& link = result.links[place];
    Allowance& left = allowances.at(link.link().lemma);
    // What a link leaves unspent goes to those after it.
    const Count share = std::max({left.budget / left.links--, left.even_share, std::min<Count>(budget, 1)});
    Context step = context;
    step.execution.progress = context.execution.progress.step(
        fmt::format("link {} of {}", place + 1, result.links.size()), place, result.links.size());
    if (simulated > 0 && !step.execution.checkpoint.empty())
      step.execution.checkpoint += fmt::format(".link{}", place + 1);
    link = check_link(
        link.claim, link.index,
        {share, request.effort.search, std::max<Count>(left.budget - share, 0), request.effort.runs}, step,
        proved);
    if (link.simulation) ++simulated;
    if (!link.proof.empty()) proved.emplace(identity_of(link.link()), link.proof);
    left.budget -= link.evaluations;
  }
  conclude(result, request.strict);
  return result;
}

CheckResult gather_results(const Claim& claim, std::vector<LinkResult> links) {
  CheckResult result{{claim}, std::move(links)};
  result.claim_of_link.resize(result.links.size());
  group_by_lemma(result);
  conclude(result, false);
  return result;
}

}  // namespace driftcheck

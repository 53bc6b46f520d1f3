"""The fields of each command's result. They are those of its JSON, which the manual describes.

An int or a Fraction is exact, an Enclosure is guaranteed, and a float comes from floating point or sampling.
"""

from fractions import Fraction

from driftcheck._records import Finding, Record, Result, Table
from driftcheck._values import Enclosure, Verdict


class BetaResult(Result):
    """The answer of `beta`."""

    beta: Enclosure


class Term(Record):
    name: str
    value: Enclosure


class Tuning(Record):
    name: str
    formula: str
    value: Fraction | int
    clamped: bool


class BoundResult(Result):
    """The answer of `bound`."""

    bound: Enclosure
    trivial: Enclosure
    worse_than_trivial: bool
    D: int | None
    best_D: int | None
    terms: Table[Term]
    tunings: Table[Tuning]


class SigmaStanding(Record):
    """What a σ_max is compared with: 1, the exact worst case at its split, and two bounds."""

    above_one: bool | None
    worst_case: Enclosure
    worst_angle: Enclosure
    sharp_upper: Enclosure
    lemma1_upper: Enclosure


class SigmaMaxResult(Result, SigmaStanding):
    """The answer of `sigma_max`."""

    sigma_max: Enclosure
    L: Enclosure
    vectors: int
    features: list[str]


class ExitsByTime(Record):
    t: int
    exits: int
    rate: float
    rate_interval: list[float]
    exit_probability: float | None


class ExitsByRadius(Record):
    valid_for: str
    exits: int
    rate: float
    rate_interval: list[float]
    verdict: Verdict
    last_time_exits: int


class ConcentrationResult(Result):
    """The answer of `concentration`. With `rare` there is a standard error in place of the counts."""

    verdict: Verdict
    simulation_verdict: Verdict
    runs: int
    exits: int | None
    rate: float
    rate_interval: list[float] | None
    standard_error: float | None
    effective_runs: float | None
    last_time_verdict: Verdict | None
    last_time_exits: int | None
    last_time_rate: float | None
    last_time_rate_interval: list[float] | None
    last_time_probability: Enclosure | None
    exit_probability: float | None
    first_horizon_above_delta: int | None
    certified_horizon: int | None
    block_length: int | None
    block_exit_probability: Enclosure | None
    exits_by_decade: Table[ExitsByTime]
    exits_by_time: Table[ExitsByTime]
    radii: Table[ExitsByRadius]
    certificates: Table[Record]


class Source(Record):
    file: str
    text: str
    included: Record


class LinkSimulation(Record):
    point: Record
    runs: int
    points_searched: int
    horizon: int
    left: float
    right: float
    approximate: bool
    detectable: float | None
    undefined_runs: int


class Rate(Record):
    """A proved rate has a constant, and a refuted one a path."""

    constant: Fraction | None
    log_power: int | None
    path: Record | None
    start: Fraction | None
    logarithms: int | None
    power: Fraction | None
    observed: Table[Record]


class Link(Record):
    """One step of a claim. A point, such as `witness`, has ints and Fractions by name, in lists for vectors."""

    link: int
    line: int
    text: str
    verdict: Verdict
    witness: Record | None
    left: Enclosure | None
    right: Enclosure | None
    worst_ratio: float | None
    worst_point: Record | None
    undecided_at: Record | None
    reason: str | None
    evaluations: int
    lemma: str | None
    file: str
    source: int
    link_in_source: int
    reach: Record | None
    rising_at: Table[Record]
    rate: Rate | None
    left_interval: list[float] | None
    right_interval: list[float] | None
    simulation: LinkSimulation | None


class Lemma(Record):
    lemma: str | None
    title: str
    verdict: Verdict
    expected: Verdict | None
    passes: bool
    file: str
    links: list[int]


class SweepFit(Record):
    link: int
    exponent: float | None
    constant: float | None


class SweepPoint(Record):
    link: int
    value: Fraction | int
    worst_ratio: float | None


class CheckResult(Result):
    """The answer of `check`."""

    verdict: Verdict
    links: Table[Link]
    lemmas: Table[Lemma]
    claim_text: str | None
    sources: Table[Source]
    sweep: Table[SweepPoint]
    sweep_fits: Table[SweepFit]
    certificates: Table[Record]


class Stated(Record):
    """A statement of a paper."""

    expected: Verdict | None
    source: str | None
    statement: str | None
    hypotheses: str | None
    method: str | None


class ListedClaim(Finding, Stated):
    id: str
    group: str | None
    verdict: None


class ListResult(Result):
    """The answer of `list`."""

    claims: Table[ListedClaim]


class JudgedClaim(Finding, Stated):
    """An entry of a paper. It also has the fields of whatever judged it, by key."""

    id: str
    group: str | None
    verdict: Verdict
    kind: str
    uses: list[str]
    cites: list[str]
    repairs: str | None
    folder: str | None
    links: Table[Link]
    lemmas: Table[Lemma]
    certificates: Table[Record]


class PaperError(Record):
    id: str
    kind: str
    repairs: list[str]


class Dependency(Record):
    id: str
    source: str
    uses_false: list[str]


class Citation(Record):
    id: str
    cites: list[str]


class Unstated(Record):
    source: str
    reason: str


class VerifyResult(Result):
    """The answer of `verify`."""

    claims: Table[JudgedClaim]
    errors: Table[PaperError]
    dependencies: Table[Dependency]
    citations: Table[Citation]
    unstated: Table[Unstated]


class Rechecked(Record):
    id: str
    certificate: int
    verdict: Verdict | None
    agrees: bool
    subject: str


class RecheckFailure(Record):
    id: str
    certificate: int | None
    reason: str


class RecheckResult(Result):
    """The answer of `recheck`. The first two fields are counts."""

    certificates: int
    failed: int
    has_file_checksum: bool
    checked: Table[Rechecked]
    failures: Table[RecheckFailure]


class StepWitness(Record):
    equation: str
    witness: Record
    left: Enclosure | Fraction
    claimed: str
    right: Enclosure | Fraction
    verdict: Verdict


class ViolationRate(Record):
    law: str
    dim: int
    lam: Fraction
    H: int
    runs: int
    violations: int
    rate: float
    mean_excess: float | None
    largest: float


class Lemma3Result(Result):
    """The answer of `lemma3`."""

    verdict: Verdict
    witnesses: Table[StepWitness]
    violation_rates: Table[ViolationRate]
    violation_overview: Table[Record]
    claims: Table[JudgedClaim]
    certificates: Table[Record]


class Construction(Record):
    H: int
    p: int
    proved_lower: Enclosure
    printed_lower: Enclosure
    sigma_max: Enclosure
    sharp_upper: Enclosure
    lemma1_upper: Enclosure
    worst_case: Enclosure
    worst_angle: Enclosure


class MirrorDesign(Record):
    H: int
    sigma_max: Enclosure
    sharp_upper: Enclosure
    worst_case: Enclosure
    worst_split: int
    worst_angle: Enclosure


class PrintedNumber(Record):
    H: int
    printed: Fraction
    quantity: str
    value: Enclosure
    agrees: bool


class ImpossibilityResult(Result, Stated):
    """The answer of `impossibility`."""

    verdict: Verdict
    rows: Table[Construction]
    witness: Record
    least_ratio_before_tail: Enclosure
    ratio_in_tail: Enclosure
    limit: Enclosure
    proved_constant: Enclosure
    first_above_one: int
    mirror_design: Table[MirrorDesign]
    printed_numbers: Table[PrintedNumber]
    certificates: Table[Record]


class PlayedPolicy(Record):
    """A policy with one setting. With `certify` it has the fields from `verdict` on, and no mean."""

    name: str
    memory: str
    alpha: Fraction | None
    mean_regret: float | None
    standard_error: float | None
    verdict: Verdict | None
    regret: Enclosure | None
    proved_rounds: int | None
    proved_regret: Enclosure | None
    switches: int | None
    exact_ties: int | None
    least_margin: Enclosure | None
    least_margin_round: int | None


class Difference(Record):
    policy: str
    against: str
    difference: float
    standard_error: float | None


class AppliedBound(Record):
    policy: str
    name: str
    bound: Enclosure | None
    ratio: float | None
    worse_than_trivial: bool | None
    verdict: Verdict
    broken_hypothesis: str | None


class BoundTerms(Record):
    policy: str
    name: str
    drift: Enclosure
    forgetting: Enclosure
    noise: Enclosure
    D: int | None


class BiasAndNoise(Record):
    policy: str
    name: str | None
    bias: float
    drift_terms: float | None
    noise: float
    widths: float
    noise_term: float | None


class RegretAtTime(Record):
    policy: str
    memory: str
    alpha: Fraction | None
    t: int
    mean_regret: float
    standard_error: float | None


class RunRegret(Record):
    policy: str
    memory: str
    alpha: Fraction | None
    run: int
    regret: float


class SimulateResult(Result):
    """The answer of `simulate`."""

    policies: Table[PlayedPolicy]
    runs: int | None
    horizon: int
    path_length: Enclosure
    trivial: Enclosure
    differences: Table[Difference]
    bounds: Table[AppliedBound]
    terms: Table[BoundTerms]
    bias_and_noise: Table[BiasAndNoise]
    regret_curves: Table[RegretAtTime]
    run_regrets: Table[RunRegret]
    verdict: Verdict | None
    certificates: Table[Record]


class ScenarioResult(Result):
    """The answer of `scenario`."""

    text: str


class DesignTightness(Record):
    dim: int
    lam: Fraction
    H: int
    p: int
    construction: Enclosure | None
    worst: Enclosure
    sharp_upper: Enclosure
    lemma1: Enclosure
    sharp_ratio: float
    lemma1_ratio: float
    worst_angle: Enclosure | None


class RadiusTightness(Record):
    dim: int
    lam: Fraction
    gamma: Fraction
    horizon: int
    beta: float
    needed_at_T: float
    needed_up_to_T: float
    needed_up_to_T_interval: list[float]
    horizon_repair: float
    all_time_repair: float


class RegretTightness(Record):
    dim: int
    lam: Fraction
    budget: Fraction
    name: str
    horizon: int
    mean_regret: float
    standard_error: float
    bound: float
    ratio: float
    drift_share: float
    forgetting_share: float
    noise_share: float
    worst_step: str


class Crossing(Record):
    dim: int
    lam: Fraction
    budget: Fraction
    name: str
    published_tuning: float | None
    best_tuning: float | None


class TuningTightness(Record):
    dim: int
    lam: Fraction
    budget: Fraction
    name: str
    horizon: int
    published_memory: float
    best_for_bound: float
    bound_gain: float
    best_for_regret: float
    regret_gain: float


class MemoryTightness(Record):
    H: int
    policy: str
    too_short: float
    too_long: float
    lower: float
    upper: float


class Topic(Finding):
    """The tables of one topic of `tightness`. Those of the others are empty."""

    id: str | None
    designs: Table[DesignTightness]
    radii: Table[RadiusTightness]
    terms: Table[RegretTightness]
    crossings: Table[Crossing]
    tunings: Table[TuningTightness]
    memories: Table[MemoryTightness]


class TightnessResult(Result, Topic):
    """The answer of `tightness`: one topic, or all of them in `topics`."""

    topics: Table[Topic]


class WorstPoint(Record):
    sigma_max: Enclosure
    epoch: int | None
    time: int
    split: int
    row: int
    action: str | None


class ExaminedTime(Record):
    epoch: int | None
    time: int
    split: int
    sigma_max: float
    condition: float


class Baseline(Record):
    name: str
    error: float
    standard_error: float | None
    lead: float
    lead_standard_error: float | None
    clearly_beaten: bool


class ErrorsAtLength(Record):
    length: int
    restart: float
    restart_standard_error: float | None
    window: float
    window_standard_error: float | None
    discount: float
    discount_standard_error: float | None


class AuditResult(Result, SigmaStanding):
    """The answer of `audit`. The fields from `theta_hat` on need `reward`, and the last three `theta`."""

    worst: WorstPoint
    rows: int
    features: list[str]
    actions: list[str]
    models: int
    times_examined: int
    times_above_one: int
    stride: int
    L: float
    L_used: Fraction
    condition: float
    beta_fixed_time: float
    beta_horizon: float
    beta_all_time: float
    over_time: Table[ExaminedTime]
    timeline: Table[Record]
    theta_hat: list[float]
    prediction_error: float | None
    prediction_standard_error: float | None
    prediction_error_no_forgetting: float | None
    recommends_forgetting: bool | None
    best_memory: str | None
    least_error_memory: str | None
    baselines: Table[Baseline]
    memory_range: Table[ErrorsAtLength]
    memories: Table[ErrorsAtLength]
    path_length: float | None
    S: float | None
    bias_above_path_length: int | None


class DepartingArm(Record):
    line: int
    action: str | None
    chosen: bool
    logged: float | None
    score: float | None


class Mistake(Record):
    name: str
    description: str
    explains: bool | None
    first_departure: int | None


class Fit(Record):
    name: str
    description: str
    alpha: Fraction | None
    factor: Fraction | None
    batch: int


class ReplayResult(Result):
    """The answer of `replay`. `first_departure` is None if every round agrees."""

    first_departure: int | None
    explained_by: list[str]
    rounds: int
    rounds_with_choice: int
    largest_gap: float | None
    near_ties: int
    bonus_ratio: float | None
    actions: list[str]
    precise_rounds: int
    departure: Table[DepartingArm]
    mistakes: Table[Mistake]
    fits: Table[Fit]

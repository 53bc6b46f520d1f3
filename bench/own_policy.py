"""What driftcheck adds to the time of a policy written in Python, with 1,000 runs in a batch."""

import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

import driftcheck as dc

Array = NDArray[np.float64]


class Greedy:
    """About the least that a policy which learns can do."""

    def start(self, runs: int, dim: int, rng: np.random.Generator) -> None:
        self.V = np.tile(np.eye(dim), (runs, 1, 1))
        self.b = np.zeros((runs, dim, 1))

    def choose(self, arms: Array) -> Any:
        return (arms @ np.linalg.solve(self.V, self.b))[..., 0].argmax(axis=1)

    def update(self, x: Array, reward: Array) -> None:
        self.V += x[:, :, None] * x[:, None, :]
        self.b += (x * reward[:, None])[..., None]


class LinUCB(Greedy):
    def choose(self, arms: Array) -> Any:
        images = arms @ np.linalg.inv(self.V)
        return ((images @ self.b)[..., 0] + np.sqrt(np.einsum("rkd,rkd->rk", images, arms))).argmax(axis=1)


class Timed:
    def __init__(self, policy: dc.Policy) -> None:
        self.policy, self.start, self.seconds = policy, policy.start, 0.0

    def choose(self, arms: Array) -> Any:
        self.seconds -= time.perf_counter()
        choices = self.policy.choose(arms)
        self.seconds += time.perf_counter()
        return choices

    def update(self, x: Array, reward: Array) -> None:
        self.seconds -= time.perf_counter()
        self.policy.update(x, reward)
        self.seconds += time.perf_counter()


print("policy    d  arms   µs a round: the policy  driftcheck   added")
for dim, arms, rounds in [(2, 20, 4000), (10, 50, 1000)]:
    theta = [1] + [0] * (dim - 1)
    scenario = (
        f"dim = {dim}\nphase = [{{rounds = {rounds}, theta = {theta}, arms = {{draw = 'cube', count = {arms}}}}}]"
    )
    for kind in (LinUCB, Greedy):
        timed = Timed(kind())
        began = time.perf_counter()
        dc.simulate(scenario, policy=timed, runs=1000, progress=False)
        added = time.perf_counter() - began - timed.seconds
        own, ours = (1e6 * seconds / rounds for seconds in (timed.seconds, added))
        print(f"{kind.__name__:7}{dim:4}{arms:6}{own:25.0f}{ours:12.0f}{ours / own:8.0%}")

"""What a second worker buys a simulation, start-up included, beside what the machine allows."""

import subprocess
import sys
import time
from statistics import median

from pandas import DataFrame

import campaign

GAMES, ROUNDS = 600, 7

_ALONE = f"""import time
from campaign import simulations
trial = simulations.trial("demilich", "sensible", {{}})
started = time.perf_counter()
simulations.run(trial, {GAMES // 2}, seed=1, workers=1)
print(time.perf_counter() - started)"""


def with_workers(workers: int) -> tuple[float, DataFrame]:
    started = time.perf_counter()
    frame = campaign.simulate("demilich", games=GAMES, seed=1, workers=workers)
    return time.perf_counter() - started, frame


def in_unrelated_processes() -> float:
    """Half of the games each, with no start-up counted. Virtual cores may slow each other."""
    pair = [subprocess.Popen([sys.executable, "-c", _ALONE], stdout=subprocess.PIPE) for _ in "ab"]
    return median(float(each.communicate()[0]) for each in pair)


def main() -> None:
    campaign.simulate("demilich", games=1)
    gains = []
    for _ in range(ROUNDS):
        (one, alone), (two, shared) = with_workers(1), with_workers(2)
        assert alone.equals(shared)
        bare = in_unrelated_processes()
        print(f"{one:.1f} s alone; two workers {one / two:.2f}x; two processes {one / bare:.2f}x")
        gains.append(one / two)
    print(f"The median gain of two workers: {median(gains):.2f}x")


if __name__ == "__main__":
    main()

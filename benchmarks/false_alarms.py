"""Count how often chapter 15 gives a wrong interval, or withholds a sound one."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from benchmarks.samples import SOUND, SPOILT, Kind
from helpers.worksheet import diagnose
from helpers.worksheet.conclusion import objection

SAMPLES = {6: 1000, 12: 1000, 30: 1000, 100: 500, 1000: 500, 100_000: 40}  # by size
MOST_WRONG, MOST_WITHHELD = 0.08, 0.05


def rates(kind: Kind, n: int, samples: int, seed: int = 0) -> tuple[float, float]:
    """Return the shares of samples with an interval that misses, and with none."""
    rng = np.random.default_rng([seed, n])
    wrong = withheld = 0
    for _ in range(samples):
        x, y, slope, series = kind(rng, n)
        diagnosis = diagnose(x, y, series=series)
        low, high = diagnosis.slope_interval
        if objection(diagnosis):
            withheld += 1
        elif not low <= slope <= high:
            wrong += 1
    return wrong / samples, withheld / samples


def percent(share: float, most: float) -> str:
    """Write a share, in bold if it misses its target."""
    return f"**{100 * share:.1f}**" if share > most else f"{100 * share:.0f}"


def table_row(name: str, seed: int) -> str:
    """Write one kind's "wrong / withheld" percentages as Markdown."""
    kind, most = (SOUND[name], MOST_WITHHELD) if name in SOUND else (SPOILT[name], 1)
    shares = (rates(kind, n, samples, seed) for n, samples in SAMPLES.items())
    cells = (f"{percent(a, MOST_WRONG)} / {percent(b, most)}" for a, b in shares)
    return f"| {name} | {' | '.join(cells)} |"


def main(seed: int = 2027) -> None:
    """Print the tables, using every core, then a million rows' time."""
    with ProcessPoolExecutor() as pool:
        for title, kinds in [("Sound", SOUND), ("Spoilt", SPOILT)]:
            print(f"| {title} data |", *(f"{n:,} rows |" for n in SAMPLES))
            print("|---" * (len(SAMPLES) + 1) + "|")
            for row in pool.map(partial(table_row, seed=seed), kinds):
                print(row, flush=True)
            print()
    x, y, *_ = SOUND["Skewed x"](np.random.default_rng(seed), 10**6)
    start = time.process_time()
    diagnose(x, y)
    print(f"A million rows: {time.process_time() - start:.1f} s of processor time")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

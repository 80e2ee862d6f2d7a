"""Races hex_focal or hex_smooth against SciPy, with the same kernel, on the same map.

Usage: convolve.py EXTENSION focal|smooth MAP_QUERY SIDE RADIUS
Prints each one's answer and median CPU time in seconds, hexboard's first.
"""

import sqlite3
import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
from scipy import ndimage, signal

ROUNDS = 5


def timed(run: Callable[[], float]) -> tuple[float, float]:
    start = time.process_time()
    answer = run()
    return answer, time.process_time() - start


def main(extension: str, job: str, map_query: str, side: int, radius: int) -> None:
    db = sqlite3.connect(":memory:")
    db.enable_load_extension(True)
    db.load_extension(extension)
    (packed,) = db.execute(map_query, {"last": side - 1}).fetchone()
    array = np.zeros((side, side))
    for column, row, value in db.execute("SELECT * FROM hexmap_each(?)", (packed,)):
        array[column, row] = value
    reach = radius if job == "focal" else int(radius * 2 / 3**0.5)
    q, r = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    disk = (abs(q + r) <= radius).astype(float)
    quartic = np.maximum(0, 1 - (q * q + q * r + r * r) / radius**2) ** 2

    def ours() -> float:
        rows = "hex_focal(?1, ?2)"
        if job == "smooth":
            rows = f"hex_smooth(?1, ?2, NULL, hex_parallelogram(0, 0, {side}, {side}))"
        return float(db.execute(f"SELECT sum(sum) FROM {rows}", (packed, radius)).fetchone()[0])

    def theirs() -> float:
        if job == "smooth":
            return float(signal.fftconvolve(array, quartic, mode="same").sum())
        return float(ndimage.convolve(array, disk, mode="constant").sum())

    rounds = [(timed(ours), timed(theirs)) for _ in range(ROUNDS)]
    for runs in zip(*rounds, strict=True):
        print(runs[0][0], statistics.median(seconds for _, seconds in runs))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], sys.argv[3], int(sys.argv[4]), int(sys.argv[5]))

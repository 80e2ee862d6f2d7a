"""Races hex_focal against SciPy's convolution with the same disk, on the same map.

Usage: convolve.py EXTENSION MAP_QUERY SIDE RADIUS
Prints each one's answer and median CPU time in seconds, hexboard's first.
"""

import sqlite3
import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
from scipy import ndimage

ROUNDS = 5


def timed(run: Callable[[], float]) -> tuple[float, float]:
    start = time.process_time()
    answer = run()
    return answer, time.process_time() - start


def main(extension: str, map_query: str, side: int, radius: int) -> None:
    db = sqlite3.connect(":memory:")
    db.enable_load_extension(True)
    db.load_extension(extension)
    (packed,) = db.execute(map_query, {"last": side - 1}).fetchone()
    values = db.execute("SELECT value FROM hexmap_each(?)", (packed,))
    array = np.fromiter((value for (value,) in values), float).reshape(side, side)
    q, r = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    disk = (abs(q + r) <= radius).astype(float)

    def focal() -> float:
        query = "SELECT sum(sum) FROM hex_focal(?, ?)"
        return float(db.execute(query, (packed, radius)).fetchone()[0])

    def convolve() -> float:
        return float(ndimage.convolve(array, disk, mode="constant").sum())

    rounds = [(timed(focal), timed(convolve)) for _ in range(ROUNDS)]
    for runs in zip(*rounds, strict=True):
        print(runs[0][0], statistics.median(seconds for _, seconds in runs))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))

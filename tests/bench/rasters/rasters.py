"""Usage: rasters.py EXTENSION SHELL

Prints, on one line: the CPU seconds of tiff_cells by 'mean' and of GDAL's warp by 'average' into
10,000 cells, the same into a million, and the MB that the shell needs for the first beyond the
file's size."""

import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy
from osgeo import gdal

SIDE = 4000
MEANS = "SELECT count(*), avg(value) FROM tiff_cells({}, {}, NULL, 'mean')"


def write_hills(path: Path) -> None:
    wave = numpy.sin(numpy.arange(SIDE) / 90)
    roughness = numpy.random.default_rng(1).integers(0, 8, (SIDE, SIDE))
    options = ["COMPRESS=DEFLATE", "TILED=YES"]
    file = gdal.GetDriverByName("GTiff").Create(str(path), SIDE, SIDE, 1, gdal.GDT_Int16, options)
    file.SetGeoTransform((0, 1, 0, SIDE, 0, -1))
    heights = (1000 + 400 * numpy.outer(wave, wave) + roughness).astype(numpy.int16)
    file.WriteRaster(0, 0, SIDE, SIDE, heights.tobytes())


def size_for(cells: int) -> float:
    return float(SIDE / (cells * 1.5 * 3**0.5) ** 0.5)


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def race(db: sqlite3.Connection, path: Path, cells: int) -> list[float]:
    side = round(cells**0.5)
    works: list[Callable[[], object]] = [
        lambda: db.execute(MEANS.format("?", size_for(cells)), [path.read_bytes()]).fetchall(),
        lambda: gdal.Warp(
            "", str(path), format="MEM", width=side, height=side, resampleAlg="average"
        ),
    ]
    rounds = [[seconds(work) for work in works] for _ in range(5)]
    return [statistics.median(times) for times in zip(*rounds)]


def shell_megabytes(shell: str, loadable: str, path: Path) -> float:
    """Asked of the shell itself, since a child's rusage starts from its parent's peak."""
    query = MEANS.format(f"readfile('{path}')", size_for(10_000))
    script = f".load {loadable}\n{query};\n.shell grep VmHWM /proc/$PPID/status\n"
    output = subprocess.run(
        [shell], input=script, text=True, capture_output=True, check=True
    ).stdout
    return int(output.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def main() -> None:
    loadable = sys.argv[1] + "_import"
    gdal.UseExceptions()
    db = sqlite3.connect(":memory:")
    db.enable_load_extension(True)
    db.load_extension(loadable)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hills.tif")
        write_hills(path)
        beyond = shell_megabytes(sys.argv[2], loadable, path) - os.path.getsize(path) / 1e6
        print(*race(db, path, 10_000), *race(db, path, 1_000_000), beyond)


main()

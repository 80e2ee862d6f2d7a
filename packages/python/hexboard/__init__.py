"""Loads hexboard, a SQLite extension for hex boards, into a connection.

>>> import sqlite3, hexboard
>>> db = sqlite3.connect(":memory:")
>>> hexboard.load(db)
>>> db.execute("SELECT hex_distance(0, 0, 2, 1)").fetchone()
(3,)
"""

import sqlite3
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Literal, Protocol, get_args

__all__ = ["Connection", "Loadable", "load", "loadable_path"]
__version__: str = version(__name__)

Loadable = Literal["hexboard", "hexboard_import"]

_SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")


class Connection(Protocol):
    """A connection of the sqlite3 module, or of another with the same two methods."""

    def enable_load_extension(self, enable: bool, /) -> None: ...

    def load_extension(self, path: str, /) -> None: ...


def loadable_path(name: Loadable = "hexboard") -> str:
    """The full path of the extension, or with "hexboard_import", of the map readers."""
    if name not in get_args(Loadable):
        raise ValueError(f"name must be 'hexboard' or 'hexboard_import', got {name!r}")
    return str(Path(__file__).resolve().parent / "lib" / (name + _SUFFIX))


def load(db: Connection) -> None:
    """Adds hexboard and the map readers to the connection, and leaves extension loading off."""
    if not hasattr(db, "enable_load_extension"):
        if not hasattr(db, "cursor"):
            raise TypeError(f"hexboard.load takes a SQLite connection, got {type(db).__name__}")
        raise sqlite3.NotSupportedError(
            f"this Python cannot load SQLite extensions: {sys.executable} was built without "
            "--enable-loadable-sqlite-extensions. Use another, such as Debian's or conda-forge's"
        )
    db.enable_load_extension(True)
    try:
        for name in get_args(Loadable):
            db.load_extension(loadable_path(name))
    finally:
        db.enable_load_extension(False)

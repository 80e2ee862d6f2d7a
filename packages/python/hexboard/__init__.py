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
from inspect import iscoroutinefunction
from pathlib import Path
from typing import Literal, Protocol, get_args

__all__ = ["AsyncConnection", "Connection", "Loadable", "load", "load_async", "loadable_path"]
__version__: str = version(__name__)

Loadable = Literal["hexboard", "hexboard_import"]

_SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")

# SQLite's message. Trying is the only way to learn the setting before Python 3.12.
_LOADING_IS_OFF = "not authorized"


class Connection(Protocol):
    """A connection of the sqlite3 module, or of another with the same two methods."""

    def enable_load_extension(self, enable: bool, /) -> None: ...

    def load_extension(self, path: str, /) -> None: ...


class AsyncConnection(Protocol):
    """A connection of aiosqlite."""

    async def enable_load_extension(self, enable: bool, /) -> None: ...

    async def load_extension(self, path: str, /) -> None: ...


def loadable_path(name: Loadable = "hexboard") -> str:
    """The full path of the extension, or with "hexboard_import", of the map readers."""
    if name not in get_args(Loadable):
        raise ValueError(f"name must be 'hexboard' or 'hexboard_import', got {name!r}")
    return str(Path(__file__).resolve().parent / "lib" / (name + _SUFFIX))


def load(db: Connection) -> None:
    """Adds hexboard and the map readers to the connection. Extension loading stays as it was."""
    for name in get_args(Loadable):
        _load_one(db, name)


async def load_async(db: AsyncConnection) -> None:
    """The same, for a connection of aiosqlite."""
    if not _is_async(db):
        raise TypeError(
            f"hexboard.load_async takes aiosqlite's connection, got {type(db).__name__}"
        )
    _require_extensions()
    for path in map(loadable_path, get_args(Loadable)):
        try:
            await db.load_extension(path)
        except Exception as error:
            if _LOADING_IS_OFF not in str(error):
                raise
            await db.enable_load_extension(True)
            try:
                await db.load_extension(path)
            finally:
                await db.enable_load_extension(False)


def _is_async(db: object) -> bool:
    return iscoroutinefunction(getattr(db, "load_extension", None))


def _require_extensions() -> None:
    if not hasattr(sqlite3.Connection, "load_extension"):
        raise sqlite3.NotSupportedError(
            f"this Python cannot load SQLite extensions: {sys.executable} was built without "
            "--enable-loadable-sqlite-extensions. Use another, such as Debian's or conda-forge's"
        )


def _load_one(db: Connection, name: Loadable) -> None:
    if _is_async(db):
        raise TypeError("this connection is asynchronous: use await hexboard.load_async(db)")
    if not hasattr(db, "load_extension"):
        _require_extensions()
        raise TypeError(f"hexboard.load takes a SQLite connection, got {type(db).__name__}")
    try:
        db.load_extension(loadable_path(name))
    except Exception as error:  # each driver has its own class of errors
        if _LOADING_IS_OFF not in str(error):
            raise
        db.enable_load_extension(True)
        try:
            db.load_extension(loadable_path(name))
        finally:
            db.enable_load_extension(False)

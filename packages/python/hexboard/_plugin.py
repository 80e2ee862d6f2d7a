"""Loading for the plugins, which run in every command of their host, wanted or not."""

import logging
from functools import cache
from typing import get_args

from . import Connection, Loadable, _load_one


@cache
def _warn_once(message: str) -> None:
    logging.getLogger("hexboard").warning(message)


def load_or_stand_aside(db: Connection) -> bool:
    """Loads what can be loaded. True if that includes hexboard itself."""
    for name in get_args(Loadable):
        try:
            _load_one(db, name)
        except Exception as error:  # each driver has its own class of errors
            _warn_once(f"{name} is installed but cannot load, so it is left out: {error}")
            return bool(name != "hexboard")
    return True

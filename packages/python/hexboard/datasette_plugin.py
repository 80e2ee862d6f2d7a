"""Gives hexboard to Datasette's connections, locked, and shows an SVG result as a picture."""

import re
import sqlite3
from base64 import b64encode
from typing import TYPE_CHECKING, Optional

from datasette import hookimpl
from markupsafe import Markup

from ._plugin import load_or_stand_aside

# Datasette imports its plugins while datasette.app is still being imported.
if TYPE_CHECKING:
    from datasette.app import Datasette

# Visitors write the SQL, so a call gets less than hexboard's own limits unless the site says more.
DEFAULT_LIMITS = {"cells": 5_000_000, "bytes": 256_000_000}

# An img shows nothing for SVG that is cut short or lacks its namespace, so that stays text.
SVG_START = re.compile(r"""<svg [^>]*xmlns=["']http://www\.w3\.org/2000/svg""")


@hookimpl
def prepare_connection(conn: sqlite3.Connection, datasette: "Datasette") -> None:
    settings = datasette.plugin_config("hexboard") or {}
    unknown = settings.keys() - DEFAULT_LIMITS.keys()
    if unknown:
        raise ValueError(f"hexboard's settings are cells and bytes, got {sorted(unknown)}")
    if not load_or_stand_aside(conn):
        return
    conn.execute("SELECT hex_limit(:cells, :bytes)", {**DEFAULT_LIMITS, **settings}).fetchall()
    conn.execute("SELECT hex_lock('main')").fetchall()


@hookimpl
def render_cell(value: object, column: str) -> Optional[Markup]:
    if not (
        isinstance(value, str) and SVG_START.match(value) and value.rstrip().endswith("</svg>")
    ):
        return None
    # The text may be anybody's. Inside an img, a browser runs none of its scripts.
    image = Markup('<img src="data:image/svg+xml;base64,{}" alt="{}" style="max-width: 90vw">')
    return image.format(b64encode(value.encode()).decode(), column)

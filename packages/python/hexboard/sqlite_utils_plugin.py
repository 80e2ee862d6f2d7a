"""Gives hexboard to every connection that sqlite-utils opens."""

import sqlite3

from sqlite_utils import hookimpl

from ._plugin import load_or_stand_aside


@hookimpl
def prepare_connection(conn: sqlite3.Connection) -> None:
    load_or_stand_aside(conn)

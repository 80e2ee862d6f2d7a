"""The installed Python package and its plugins. python.test runs this."""

import base64
import html
import re
import sqlite3
import tempfile
import unittest
from importlib.resources import files
from pathlib import Path
from unittest.mock import patch

import aiosqlite
import hexboard
import sqlite_utils
from datasette.app import Datasette

SCRIPTED = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


class Loading(unittest.TestCase):
    def test_both_paths_are_files(self):
        self.assertEqual(Path(hexboard.loadable_path()).name, "hexboard.so")
        self.assertTrue(Path(hexboard.loadable_path("hexboard_import")).is_file())
        self.assertRaisesRegex(ValueError, "got 'other'", hexboard.loadable_path, "other")

    def test_sql_cannot_load_extensions_afterwards(self):
        db = sqlite3.connect(":memory:")
        db.enable_load_extension(False)
        hexboard.load(db)
        with self.assertRaisesRegex(sqlite3.OperationalError, "not authorized"):
            db.execute("SELECT load_extension(?)", [hexboard.loadable_path()])

    def test_loading_stays_on_if_it_was(self):
        db = sqlite3.connect(":memory:")
        db.enable_load_extension(True)
        hexboard.load(db)
        loaded = db.execute("SELECT load_extension(?)", [hexboard.loadable_path()])
        self.assertEqual(loaded.fetchall(), [(None,)])

    def test_a_python_without_extensions_is_told_so(self):
        class Connection: ...

        with (
            patch.object(sqlite3, "Connection", Connection),
            self.assertRaisesRegex(sqlite3.NotSupportedError, "this Python cannot load"),
        ):
            hexboard.load(Connection())

    def test_a_file_name_is_no_connection(self):
        self.assertRaisesRegex(TypeError, "connection, got str", hexboard.load, "board.db")

    def test_the_schema_comes_with_it(self):
        db = sqlite3.connect(":memory:")
        hexboard.load(db)
        db.executescript((files(hexboard) / "sql/schema.sql").read_text())
        self.assertEqual(db.execute("SELECT count(*) FROM cells").fetchone(), (0,))

    def test_sqlite_utils_has_it(self):
        db = sqlite_utils.Database(memory=True)
        self.assertEqual(db.execute("SELECT hex_distance(0, 0, 2, 1)").fetchone(), (3,))


class InAiosqlite(unittest.IsolatedAsyncioTestCase):
    async def test_it_loads_and_leaves_the_setting(self):
        for is_on in (False, True):
            async with aiosqlite.connect(":memory:") as db:
                await db.enable_load_extension(is_on)
                await hexboard.load_async(db)
                self.assertEqual(await db.execute_fetchall("SELECT hex_distance(0,0,2,1)"), [(3,)])
                if is_on:
                    await db.load_extension(hexboard.loadable_path())
                else:
                    with self.assertRaisesRegex(sqlite3.OperationalError, "not authorized"):
                        await db.load_extension(hexboard.loadable_path())

    async def test_the_wrong_function_says_which_is_right(self):
        async with aiosqlite.connect(":memory:") as db:
            self.assertRaisesRegex(TypeError, "load_async", hexboard.load, db)
        with self.assertRaisesRegex(TypeError, "aiosqlite's connection, got Connection"):
            await hexboard.load_async(sqlite3.connect(":memory:"))


class InDatasette(unittest.IsolatedAsyncioTestCase):
    def setUp(self):
        self.path = self.enterContext(tempfile.TemporaryDirectory()) + "/board.db"
        db = sqlite_utils.Database(self.path)
        db["rocks"].insert({"q": 1, "r": 0})
        db["notes"].insert_all([{"text": SCRIPTED}, {"text": "<b>bold</b>"}])
        db.executescript(
            "CREATE VIRTUAL TABLE world USING hextable(cost);"
            "INSERT INTO world(q, r, cost) SELECT q, r, 2 FROM hex_disk(0, 0, 3);"
        )
        db.close()

    async def ask(self, sql, suffix=".json", **settings):
        metadata = {"plugins": {"hexboard": settings}}
        site = Datasette([self.path], metadata=metadata, settings={"sql_time_limit_ms": 60_000})
        return await site.client.get("/board" + suffix, params={"sql": sql})

    def pictures(self, page):
        found = re.findall(r'<img src="data:image/svg\+xml;base64,([^"]*)"', page)
        return [base64.b64decode(text).decode() for text in found]

    async def test_a_route_over_named_tables(self):
        board = "hex_board('blocked', 'rocks', 'costs', 'world')"
        reply = await self.ask(f"select max(cost) from hex_path(0, 0, 2, 0, {board})")
        self.assertEqual(reply.json()["rows"], [[6]])

    async def test_visitors_cannot_raise_the_limit(self):
        reply = await self.ask("select hex_limit(1000000000)")
        self.assertIn("hex_lock", reply.json()["error"])

    async def test_names_stay_in_the_database(self):
        reply = await self.ask("select * from hex_reach(0, 0, 1, 'temp.rocks')")
        self.assertIn("hex_lock", reply.json()["error"])

    async def test_the_site_sets_the_limit(self):
        self.assertEqual((await self.ask("select hex_limit()")).json()["rows"], [[5_000_000]])
        self.assertEqual((await self.ask("select hex_limit()", cells=99)).json()["rows"], [[99]])
        self.assertIn("cells and bytes", (await self.ask("select 1", cell=99)).json()["error"])

    async def test_an_svg_is_a_picture(self):
        sql = "select hex_svg(hex_svg_cells(q, r, 'rock')) from rocks"
        svg = (await self.ask(sql)).json()["rows"][0][0]
        self.assertEqual(self.pictures((await self.ask(sql, "")).text), [svg])

    async def test_part_of_an_svg_stays_text(self):
        sql = "select substr(text, 1, 50), '<svg width=''1''></svg>' from notes"
        page = (await self.ask(sql, "")).text
        self.assertEqual(self.pictures(page), [])
        self.assertIn("&lt;svg xmlns", page)

    async def test_stored_text_cannot_run(self):
        page = (await self.ask('select text as """><i>" from notes', "")).text
        self.assertEqual(self.pictures(page), [SCRIPTED])
        self.assertNotIn("<script>alert", page)
        self.assertNotIn('"><i>', page)
        self.assertIn(html.escape("<b>bold</b>"), page)


if __name__ == "__main__":
    unittest.main()

"""Times one piece of a game's work, called from Python, beside its rival.

Usage: turn.py EXTENSION WORK
Ends with an error unless their answers agree, and prints each one's median CPU time in seconds.
"""

import json
import sqlite3
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import rival
from rival import POINT, cell_at

ROUNDS = 7
WRAP = {"wrap_cols": rival.COLUMNS}
ROADS = {"roads": "roads", "road_cost": rival.ROAD_COST / POINT}
REACH = "SELECT q, r, cost FROM hex_reach(?, ?, ?, ?)"
ROUTE = "SELECT q, r, cost FROM hex_path(?, ?, ?, ?, ?)"
MOVE = "UPDATE units SET q = ?, r = ? WHERE q = ? AND r = ?"
ZONES = """
    INSERT OR IGNORE INTO zones
    SELECT n.q, n.r FROM units u, hex_neighbours(u.q, u.r, ?) n WHERE player <> ?"""

Rows = list[tuple[int, int, float]]
Run = Callable[[], Any]


class Unit(NamedTuple):
    q: int
    r: int
    player: int
    kind: str
    goal_q: int
    goal_r: int


class Race(NamedTuple):
    """Two ways to do some work, and how many calls each way makes, if the time is for one call."""

    ours: Run
    theirs: Run
    calls: int = 1


class Game:
    """The world in a database, and again in the rival's lists."""

    def __init__(self, extension: str) -> None:
        db = self.db = sqlite3.connect(":memory:", isolation_level=None)
        db.enable_load_extension(True)
        db.load_extension(extension)
        db.executescript(Path(__file__).with_name("world.sql").read_text())
        rows = db.execute("SELECT q, r, player, kind, goal_q, goal_r FROM units")
        self.units = [Unit(*row) for row in rows]
        self.walkers = [unit for unit in self.units if unit.kind != "ship"]
        self.players = sorted({unit.player for unit in self.units})
        self.moves: dict[str, int] = dict(db.execute("SELECT kind, moves FROM kinds"))
        kinds = db.execute("SELECT kind, costs FROM kinds")
        self.lookups: dict[str, dict[str, int]] = {kind: json.loads(text) for kind, text in kinds}

    def terrain_costs(self, kind: str) -> dict[str, object]:
        return {"table": "world", "column": "terrain", "values": self.lookups[kind]}

    def cost_list(self, kind: str) -> list[int]:
        costs = [0] * (rival.COLUMNS * rival.ROWS)
        for q, r, terrain in self.db.execute("SELECT q, r, terrain FROM world"):
            costs[cell_at(q, r)] = POINT * self.lookups[kind].get(str(terrain), 0)
        return costs

    def side_lists(self, has_rivers: bool) -> list[list[rival.Side]]:
        sides: list[list[rival.Side]] = [[] for _ in range(rival.COLUMNS * rival.ROWS)]
        for q, r, to_q, to_r, toll, is_road in self.db.execute("""
                SELECT q, r, to_q, to_r, CAST(coalesce(v.cost, 0) AS INT), k.cost IS NOT NULL
                FROM sides LEFT JOIN rivers v USING (q, r, dir)
                LEFT JOIN links k USING (q, r, to_q, to_r)"""):
            side = (cell_at(to_q, to_r), POINT * toll if has_rivers else 0, bool(is_road))
            sides[cell_at(q, r)].append(side)
        return sides

    def reaches(self, board: dict[str, object]) -> Callable[[], list[Rows]]:
        text = json.dumps(WRAP | board)
        return lambda: [
            self.db.execute(REACH, (u.q, u.r, 3, text)).fetchall() for u in self.walkers
        ]

    def reaches_after_writes(self, board: dict[str, object]) -> Callable[[], list[Rows]]:
        text = json.dumps(WRAP | board)

        def reach(unit: Unit) -> Rows:
            self.db.execute(MOVE, (unit.q, unit.r, unit.q, unit.r))
            return self.db.execute(REACH, (unit.q, unit.r, 3, text)).fetchall()

        return lambda: [reach(unit) for unit in self.walkers]

    def routes(self, board: dict[str, object]) -> Callable[[], list[Rows]]:
        calls = [(u.q, u.r, u.goal_q, u.goal_r, json.dumps(WRAP | board)) for u in self.walkers]
        return lambda: [self.db.execute(ROUTE, call).fetchall() for call in calls]


def in_thirds(rows: Rows) -> list[tuple[int, int]]:
    return [(cell_at(q, r), round(POINT * cost)) for q, r, cost in rows]


def check(answers_agree: bool) -> None:
    if not answers_agree:
        sys.exit("the answers differ")


def whole_turn(game: Game, units_move: bool) -> Race:
    """Each player in turn marks the enemy's zones, then asks for each unit's reach and route.

    If units move, each does so before the next one asks, so no statement can reuse what it read.
    """
    sides = game.side_lists(has_rivers=True)
    costs = {kind: game.cost_list(kind) for kind in game.moves}
    armies = {player: [u for u in game.units if u.player == player] for player in game.players}

    def board(player: int, kind: str) -> dict[str, object]:
        others = [other for other in game.players if other != player]
        return {
            **WRAP,
            **({} if kind == "ship" else ROADS),
            "costs": game.terrain_costs(kind),
            "exits": "rivers",
            "stops": "zones",
            "blocked": {"table": "units", "column": "player", "values": others},
            "no_stop": {"table": "units", "column": "player", "values": [player]},
        }

    boards = {
        (player, kind): [
            json.dumps(board(player, kind) | more) for more in ({}, {"per_turn": moves})
        ]
        for player in game.players
        for kind, moves in game.moves.items()
    }

    goals = {cell_at(unit.goal_q, unit.goal_r) for unit in game.units}
    ends: dict[int, int] = {}  # by start: where a unit moves. The rival's first run picks them.

    def ours() -> list[tuple[Rows, Rows]]:
        execute = game.db.execute
        orders = []
        if units_move:
            execute("BEGIN")
        for player, army in armies.items():
            execute("DELETE FROM zones")
            execute(ZONES, (json.dumps(WRAP), player))
            for q, r, _, kind, goal_q, goal_r in army:
                this_turn, many_turns = boards[player, kind]
                reach = execute(REACH, (q, r, game.moves[kind], this_turn)).fetchall()
                route = execute(ROUTE, (q, r, goal_q, goal_r, many_turns)).fetchall()
                orders.append((reach, route))
                if units_move:
                    row, column = divmod(ends[cell_at(q, r)], rival.COLUMNS)
                    execute(MOVE, (column - row // 2, row, q, r))
        if units_move:
            execute("ROLLBACK")
        return orders

    def theirs() -> list[tuple[dict[int, int], list[tuple[int, int]]]]:
        orders = []
        places = {player: {cell_at(u.q, u.r) for u in army} for player, army in armies.items()}
        for player, army in armies.items():
            allies = places[player]
            enemies = {cell for other in places if other != player for cell in places[other]}
            zones = rival.zones_about(sides, enemies)
            for q, r, _, kind, goal_q, goal_r in army:
                least = POINT if kind == "ship" else rival.ROAD_COST
                per_turn = POINT * game.moves[kind]
                rules = rival.Rules(sides, costs[kind], per_turn, least, enemies, allies, zones)
                start, goal = cell_at(q, r), cell_at(goal_q, goal_r)
                totals = rival.reach(rules, start)
                orders.append((totals, rival.route(rules, start, goal)))
                if units_move:
                    if start not in ends:
                        ends[start] = max(totals.keys() - goals, default=start)
                    allies.remove(start)
                    allies.add(ends[start])
        return orders

    # The rival takes any one of the cheapest routes, so only their ends can be compared.
    for (totals, steps), (reach, route) in zip(theirs(), ours(), strict=True):
        check(dict(in_thirds(reach)) == totals and in_thirds(route[-1:]) == steps[-1:])
    return Race(ours, theirs)


def small_reach(game: Game, roads: dict[str, object], after_write: bool = False) -> Race:
    sides, costs = game.side_lists(has_rivers=False), game.cost_list("foot")
    rules = rival.Rules(sides, costs, 3 * POINT, rival.ROAD_COST, set(), set(), set())
    starts = [cell_at(unit.q, unit.r) for unit in game.walkers]
    ours = (game.reaches_after_writes if after_write else game.reaches)({"costs": "world"} | roads)

    def theirs() -> list[dict[int, int]]:
        return [rival.reach(rules, start) for start in starts]

    check([dict(in_thirds(rows)) for rows in ours()] == theirs())
    return Race(ours, theirs, len(starts))


def other_costs(game: Game, calls: Callable[[dict[str, object]], Run], costs: object) -> Race:
    ours, theirs = calls({"costs": costs}), calls({"costs": "world"})
    check(ours() == theirs())
    return Race(ours, theirs, len(game.walkers))


def with_extra(game: Game) -> Race:
    ours = game.routes({"costs": "world", "extra": "danger"})
    game.db.executescript("""
        CREATE VIRTUAL TABLE summed USING hextable(cost);
        INSERT INTO summed(q, r, cost)
        SELECT q, r, w.cost + coalesce(d.cost, 0) FROM world w LEFT JOIN danger d USING (q, r)""")
    check(ours() == game.routes({"costs": "summed"})())
    return Race(ours, game.routes({"costs": "world"}), len(game.walkers))


def network(game: Game) -> Race:
    board = json.dumps(WRAP | {"costs": "world"})
    mainland = "SELECT mass FROM masses WHERE mass > 0 GROUP BY 1 ORDER BY count(*) DESC LIMIT 1"
    q, r = game.db.execute(f"SELECT q, r FROM masses WHERE mass = ({mainland})").fetchone()
    roads = "SELECT sum(cost) FROM hex_network('towns', ?)"
    reach = "SELECT sum(cost) FROM hex_reach(?, ?, 9e999, ?)"
    return Race(
        lambda: game.db.execute(roads, (board,)).fetchone(),
        lambda: game.db.execute(reach, (q, r, board)).fetchone(),
    )


FOOT_COLUMN = {"table": "world", "column": "foot"}
WORK: dict[str, Callable[[Game], Race]] = {
    "turn": lambda game: whole_turn(game, units_move=False),
    "turn-cold": lambda game: whole_turn(game, units_move=True),
    "links": lambda game: small_reach(game, {"links": "links"}),
    "roads": lambda game: small_reach(game, dict(ROADS)),
    "links-cold": lambda game: small_reach(game, {"links": "links"}, after_write=True),
    "roads-cold": lambda game: small_reach(game, dict(ROADS), after_write=True),
    "lookup-reach": lambda game: other_costs(game, game.reaches, game.terrain_costs("foot")),
    "lookup-route": lambda game: other_costs(game, game.routes, game.terrain_costs("foot")),
    "column-reach": lambda game: other_costs(game, game.reaches, FOOT_COLUMN),
    "column-route": lambda game: other_costs(game, game.routes, FOOT_COLUMN),
    "extra": with_extra,
    "network": network,
}


def timed(run: Run) -> float:
    start = time.process_time()
    run()
    return time.process_time() - start


def main(extension: str, work: str) -> None:
    race = WORK[work](Game(extension))
    rounds = [(timed(race.ours), timed(race.theirs)) for _ in range(ROUNDS)]
    print(*(statistics.median(times) / race.calls for times in zip(*rounds, strict=True)))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])

"""The searches of a game's turn as a careful programmer would write them in plain Python.

Cells are indexes into lists, each cell's sides are listed ahead of time, and points are counted
in thirds, so that all sums are whole.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import heappop, heappush

COLUMNS = 200
ROWS = 120
POINT = 3
ROAD_COST = 1
FAR = 1 << 30

# The cell across it, the toll of a river, and whether a road crosses it.
Side = tuple[int, int, bool]


def cell_at(q: int, r: int) -> int:
    return r * COLUMNS + (q + r // 2) % COLUMNS


@dataclass
class Rules:
    """What one kind of unit of one player goes by. A cell that it cannot enter costs 0."""

    sides: list[list[Side]]
    costs: list[int]
    per_turn: int
    least_cost: int
    enemies: set[int]
    allies: set[int]
    zones: set[int]


def zones_about(sides: list[list[Side]], enemies: Iterable[int]) -> set[int]:
    return {side[0] for enemy in enemies for side in sides[enemy]}


def reach(rules: Rules, start: int) -> dict[int, int]:
    """Dijkstra's algorithm: the cells on which this turn's move can end, with their totals."""
    sides, costs, budget = rules.sides, rules.costs, rules.per_turn
    enemies, zones = rules.enemies, rules.zones
    totals = {start: 0}
    heap = [(0, start)]
    while heap:
        total, cell = heappop(heap)
        if total > totals[cell] or total == budget or (cell in zones and cell != start):
            continue
        for other, toll, is_road in sides[cell]:
            cost = costs[other]
            if not cost or other in enemies:
                continue
            after = total + toll + (ROAD_COST if is_road else cost)
            if after <= budget and after < totals.get(other, FAR):
                totals[other] = after
                heappush(heap, (after, other))
    for ally in rules.allies.intersection(totals):
        if ally != start:
            del totals[ally]
    return totals


def route(rules: Rules, start: int, goal: int) -> list[tuple[int, int]]:
    """A*: the cells and totals of a route of several turns, none of which ends on an ally.

    A node is a cell, and for an ally's cell also the turn in which it is crossed.
    """
    sides, costs, per_turn = rules.sides, rules.costs, rules.per_turn
    enemies, allies, zones, least_cost = rules.enemies, rules.allies, rules.zones, rules.least_cost
    cells = COLUMNS * ROWS
    goal_row, goal_column = divmod(goal, COLUMNS)
    goal_x = 2 * goal_column + (goal_row & 1)
    totals = {start: 0}
    before: dict[int, int] = {}
    heap = [(0, 0, start)]
    while heap:
        _, negated, node = heappop(heap)
        total = -negated
        if total > totals[node]:
            continue
        if node == goal:
            steps = [(node, total)]
            while node in before:
                node = before[node]
                steps.append((node % cells, totals[node]))
            return steps[::-1]
        turn_end = total - total % per_turn + per_turn
        may_wait = node < cells
        for other, toll, is_road in sides[node % cells]:
            cost = costs[other]
            if not cost or other in enemies:
                continue
            cost = toll + (ROAD_COST if is_road else cost)
            after = total + cost
            if after > turn_end:
                if cost > per_turn or not may_wait:
                    continue
                after = turn_end + cost
            if other in allies and other != start:
                if other in zones:
                    continue
                tries = (after, turn_end + cost) if may_wait else (after,)
                ways = [(t, other + cells * (1 + t // per_turn)) for t in tries if t % per_turn]
            else:
                if other in zones:
                    after += -after % per_turn
                if after >= totals.get(other, FAR):
                    continue
                ways = [(after, other)]
            row, column = divmod(other, COLUMNS)
            across = abs(2 * column + (row & 1) - goal_x)
            down = abs(row - goal_row)
            left = least_cost * (down + max(0, min(across, 2 * COLUMNS - across) - down) // 2)
            for after, next_node in ways:
                if after < totals.get(next_node, FAR):
                    totals[next_node] = after
                    before[next_node] = node
                    heappush(heap, (after + left, -after, next_node))
    return []

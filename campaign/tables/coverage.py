"""How a table's rows fit its die."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from campaign.dice.grammar import die_from
from campaign.dice.odds import totals
from campaign.errors import Malformed
from campaign.tables.table import RandomTable, Result, span_of
from campaign.text.wording import listing

SHOWN_AS_ZERO = {"d10": 10, "d100": 100, "d%": 100}
"""The top roll of those real dice that show it as 0 or 00."""
_MOST_NAMED = 6
# Rows that run from first to last like these are nearly always meant for these dice.
_CUSTOMARY = {(2, 12): "2d6", (3, 18): "3d6", (2, 20): "2d10"}


def fitted(table: RandomTable) -> RandomTable:
    """The table with a die if it named none, and with warnings where rows and die disagree."""
    warnings = list(table.warnings)
    die, results = table.die or _guessed_die(table.results), table.results
    if not table.die and die in _CUSTOMARY.values():
        warnings.append(f"names no die, so {die} is rolled. Put another in its heading if need be.")
    die, results = _with_zero_placed(die, results)
    if die in ("d66", "d666") and not _are_digits(results):
        die = die_from(1, int(die[1:]))
    rolls = totals(die)
    reach = [places(result, rolls) for result in results]
    if not any(reach):
        raise Malformed(f"{table.title} is rolled with {die}, which can reach none of its rows.")
    gaps, overlaps = _faults(reach, len(rolls))
    if gaps:
        warnings.append(f"has no row for {_named(gaps, rolls)}, so such a roll is made again.")
    if overlaps:
        warnings.append(f"has two rows for {_named(overlaps, rolls)}. The first of them counts.")
    if beyond := [result.span for result, its in zip(results, reach, strict=True) if not its]:
        warnings.append(f"has rows that {die} alone cannot reach: {_few(beyond)}.")
    worded = tuple(f"{table.title} {warning}" for warning in warnings)
    return replace(table, die=die, results=results, warnings=worded)


def places(result: Result, rolls: Sequence[int]) -> range:
    """Where in the sorted rolls those of a row lie."""
    start = 0 if result.low is None else bisect_left(rolls, result.low)
    return range(start, len(rolls) if result.high is None else bisect_right(rolls, result.high))


def outruns_rows(table: RandomTable, roll: int) -> bool:
    """Whether the die can show this roll, though the rows stop short of it."""
    is_past = all(result.high is not None and result.high < roll for result in table.results)
    return is_past and roll in totals(table.die)


def owned(table: RandomTable) -> Iterator[tuple[int, int]]:
    """Each row that can come up, by its place, with one roll that gives it."""
    rolls = totals(table.die)
    reach = [places(result, rolls) for result in table.results]
    cuts = sorted({end for its in reach for end in (its.start, its.stop)})
    # For each stretch between cuts, the next that no earlier row has taken.
    free = list(range(len(cuts)))
    for place, its in enumerate(reach):
        stretch, last = _free(free, bisect_left(cuts, its.start)), bisect_left(cuts, its.stop)
        if stretch < last:
            yield place, rolls[cuts[stretch]]
        while stretch < last:
            free[stretch] = stretch + 1
            stretch = _free(free, stretch)


def _free(free: list[int], stretch: int) -> int:
    while free[stretch] != stretch:
        free[stretch] = free[free[stretch]]
        stretch = free[stretch]
    return stretch


def _ends(results: Sequence[Result]) -> list[int]:
    return [end for result in results for end in (result.low, result.high) if end is not None]


def _are_digits(results: Sequence[Result]) -> bool:
    return all(end > 10 and set(str(end)) <= set("123456") for end in _ends(results))


def _guessed_die(results: Sequence[Result]) -> str:
    low, high = min(_ends(results)), max(_ends(results))
    if (low, high) in ((11, 66), (111, 666)) and _are_digits(results):
        return f"d{high}"
    if low > 1 and any(result.low is None for result in results):
        low = 1
    return _CUSTOMARY.get((low, high)) or die_from(low, high)


def _with_zero_placed(die: str, results: tuple[Result, ...]) -> tuple[str, tuple[Result, ...]]:
    """Tables for a d10 or d100 may count from 0, or end with the 0 that the die shows."""
    top = SHOWN_AS_ZERO.get(die)
    if top is None or min(_ends(results)) != 0 or max(_ends(results)) >= top:
        return die, results
    if any((result.low, result.high) == (0, 0) for result in results[1:]) or top == 100:
        moved = tuple(replace(r, low=top, high=top) if r.high == 0 else r for r in results)
        if moved != results:
            return die, moved
    return die_from(0, top - 1), results


def _faults(reach: list[range], size: int) -> tuple[list[range], list[range]]:
    gaps, overlaps, covered = [], [], 0
    for its in sorted(filter(None, reach), key=lambda its: its.start):
        gaps.append(range(covered, its.start))
        overlaps.append(range(its.start, min(covered, its.stop)))
        covered = max(covered, its.stop)
    gaps.append(range(covered, size))
    return list(filter(None, gaps)), list(dict.fromkeys(filter(None, overlaps)))


def is_seamless(results: Sequence[Result]) -> bool:
    """Whether each row begins just after the one before it ends."""
    return all(a.high is not None and b.low == a.high + 1 for a, b in pairwise(results))


def _named(runs: list[range], rolls: Sequence[int]) -> str:
    return _few([span_of(rolls[run[0]], rolls[run[-1]]) for run in runs])


def _few(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED:,} more"] if len(names) > _MOST_NAMED else []
    return listing(names[:_MOST_NAMED] + more)

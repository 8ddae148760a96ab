"""What a match's steps left behind: their snapshots and their events."""

import json
from dataclasses import dataclass
from typing import Any

from campaign.errors import NotFound, StorageError
from campaign.play.stored import StoredMatch
from db.store import Transaction


@dataclass(frozen=True)
class SavedPoint:
    """A step that a match can be looked at, or forked, from. A `lasting` one ends a turn."""

    number: int
    step_id: int
    lasting: bool


def points(db: Transaction, match_id: int) -> list[SavedPoint]:
    query = (
        "SELECT number, id, lasting FROM step JOIN snapshot ON step_id = id "
        "WHERE step.match_id = ? AND active = 1 ORDER BY number"
    )
    return [SavedPoint(n, step, bool(lasting)) for n, step, lasting in db.rows(query, match_id)]


def snapshot(db: Transaction, match: StoredMatch, at: int | None) -> bytes:
    """That of the head, or of the saved point with this number."""
    if at is None:
        found = db.rows("SELECT data FROM snapshot WHERE step_id = ?", match.head_id)
        if not found:
            raise StorageError("The saved position of this match is missing.")
    else:
        step = "SELECT id FROM step WHERE match_id = ? AND active = 1 AND number = ?"
        found = db.rows(f"SELECT data FROM snapshot WHERE step_id IN ({step})", match.id, at)
        if not found:
            raise NotFound(f"This match has no saved point {at}.")
    return bytes(found[0][0])


def events(db: Transaction, match: StoredMatch, steps: int | None, until: int | None) -> list[Any]:
    """Each step's stored events, oldest first. With no limit given, those of the last batch."""
    where, values = "match_id = ? AND active = 1", list[object]([match.id])
    if until is not None:
        where, values = f"{where} AND number <= ?", [match.id, until]
    elif steps is None:
        where, values = "batch = (SELECT batch FROM step WHERE id = ?)", [match.head_id]
    query = f"SELECT events FROM step WHERE {where} ORDER BY number DESC LIMIT ?"
    stored = db.rows(query, *values, -1 if steps is None else steps)
    return [json.loads(each) for (each,) in reversed(stored)]


def made_by_bots(db: Transaction, step_ids: list[int | None]) -> set[int]:
    listed = "SELECT id FROM step WHERE by_bot AND id IN (SELECT value FROM json_each(?))"
    return {step_id for (step_id,) in db.rows(listed, json.dumps(step_ids))}


def thin_snapshots(db: Transaction, match: StoredMatch, recent: int) -> None:
    """Of the snapshots between turns' ends, keep only the newest."""
    passing = "SELECT step_id FROM snapshot WHERE match_id = ? AND lasting = 0"
    old = f"{passing} ORDER BY step_id DESC LIMIT -1 OFFSET ?"
    db.rows(f"DELETE FROM snapshot WHERE step_id IN ({old})", match.id, recent)

"""A match's own row. Every click reads it, so this skips the ORM."""

import json
from typing import NamedTuple

from campaign.errors import NotFound, Stale
from db.store import Transaction


class StoredMatch(NamedTuple):
    """Columns of `MatchRow`, as they stood when read."""

    id: int
    game: str
    title: str
    seed: int
    pack: str
    head_id: int
    finished: int
    summary: str
    real_dice: int
    practice: int
    forked_from_id: int | None
    session_id: int | None
    voice: str
    revision: int

    @property
    def wordings_used(self) -> dict[str, int]:
        return dict(json.loads(self.voice))


_READ = f'SELECT {", ".join(StoredMatch._fields)} FROM "match" WHERE id = ?'


def read(db: Transaction, match_id: int, revision: int | None = None) -> StoredMatch:
    """Given the `revision` that a writer saw, the match must still be at that one."""
    match: StoredMatch | None = None if db.writes else db.info.get((StoredMatch, match_id))
    if match is None:
        if not (found := db.rows(_READ, match_id)):
            raise NotFound("That match is no longer there.")
        match = db.info[StoredMatch, match_id] = StoredMatch(*found[0])
    if revision not in (None, match.revision):
        raise Stale("That match has changed since you saw it. It is up to date now.")
    return match

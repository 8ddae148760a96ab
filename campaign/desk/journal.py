"""The journal: what people wrote and what the games logged, in one stream."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from sqlmodel import col, func, select

from campaign.desk import commands
from campaign.desk import selection as queries
from campaign.desk.entry import Entry, checked_entry, end, next_to
from campaign.desk.indexing import reindex_entries
from campaign.desk.selection import Selection
from campaign.errors import NotFound
from campaign.feature import Feature, Identified, id_of
from campaign.limits import checked_name
from campaign.text.secrets import GM, PLAYERS, for_audience
from db.base import parse_moment
from db.store import Transaction
from db.tables.core import SessionRow
from db.tables.play import MatchRow
from db.tables.writing import EntryRow

__all__ = ["STORY", "WITH_KEY_ROLLS", "Entry", "Journal", "Selection"]

STORY = ("prose", "post", "note", "chapter", "story", "fact")
WITH_KEY_ROLLS = (*STORY, "roll")

_PAGE_SIZE = 500


class Journal(Feature):
    def write(
        self,
        text: str,
        *,
        secret: bool = False,
        key: str | None = None,
        speaker: str | None = None,
        starred: bool = False,
        session: int | None = None,
        match: Identified | int | None = None,
        about: Identified | int | None = None,
        kind: str = "prose",
    ) -> Entry:
        """Add an entry or, given a `key` that one has, bring that one up to date.

        Prose `about` a game's line stands right after it, and in exports takes its place.
        """
        text = checked_entry(text, kind)
        with self._store.write() as db:
            values = {"secret": bool(secret), **self._speaker(speaker)}
            row = db.exec(select(EntryRow).filter_by(key=key)).first() if key is not None else None
            if row is not None:
                row.sqlmodel_update({**values, "starred": row.starred or starred})
                db.flush()
                return self[row.id].edit(text)
            place = self._place(db, session, id_of(match), id_of(about))
            row = EntryRow(
                kind=kind,
                text=text,
                key=key,
                starred=starred,
                revision=db.revision,
                **values,
                **place,
            )
            db.add(row)
            reindex_entries(db, [row], is_new=True)
            return self[row.id]

    def submit(self, typed: str, *, session: int | None = None, **how: Any) -> None:
        """Take what was typed in the writing box: prose, or commands such as `/roll 2d6`."""
        with self._campaign.sessions.writing_in(session):
            commands.submit(self._campaign, typed, **how)

    def post(self, text: str, *, speaker: str | None = None, **where: Any) -> Entry:
        """Add an Aethernet post: a short message in character. Nothing is sent anywhere."""
        return self.write(text, speaker=speaker, kind="post", **where)

    def note(self, text: str, *, secret: bool = False) -> Entry:
        """Log something that the desk did, such as a roll or a reveal."""
        return self.write(text, secret=secret, kind="note")

    def entries(self, audience: str = PLAYERS, **selection: Any) -> Iterator[Entry]:
        """Entries in reading order, fetched a page at a time. See `Selection` for the choices."""
        chosen = Selection(audience, **selection)
        if chosen.session is None and chosen.match is None:
            with self._store.read() as db:
                numbers = db.exec(select(SessionRow.number).order_by(col(SessionRow.number))).all()
            for number in numbers:
                yield from self._stream(replace(chosen, session=number))
        else:
            yield from self._stream(chosen)

    def latest(
        self, limit: int, audience: str = PLAYERS, *, offset: int = 0, **selection: Any
    ) -> list[Entry]:
        """The last entries, in reading order, skipping `offset` from the end."""
        chosen = Selection(audience, **selection)
        with self._store.read() as db:
            rows = queries.last(db, chosen, limit, offset)
        return list(self._read(reversed(rows), GM if chosen.own_secrets else audience))

    def count(self, audience: str = PLAYERS, **selection: Any) -> int:
        with self._store.read() as db:
            return queries.count(db, Selection(audience, **selection))

    def entries_after(self, entry: Entry, audience: str = PLAYERS, **selection: Any) -> int:
        """How many of the selection come after this one: the `offset` at which it is last."""
        with self._store.read() as db:
            return queries.count(db, Selection(audience, **selection), entry.position)

    def __getitem__(self, entry_id: int) -> Entry:
        """An entry as the GM reads it, wherever it is."""
        with self._store.read() as db:
            rows = queries.one(db, entry_id)
        for entry in self._read(rows, GM):
            return entry
        raise NotFound("That entry is no longer there.")

    def _speaker(self, speaker: str | None) -> dict[str, Any]:
        name = checked_name(speaker or "", "A speaker's name", required=False)
        return {
            "speaker": name or None,
            "speaker_id": id_of(self._campaign.pages.get(name)) if name else None,
        }

    def _place(
        self, db: Transaction, session: int | None, match_id: int | None, about_id: int | None
    ) -> dict[str, Any]:
        if about_id is not None:
            if (about := db.get(EntryRow, about_id)) is None:
                raise NotFound("That moment is no longer in the journal.")
            earlier = db.exec(
                select(func.max(EntryRow.position)).filter_by(about_id=about_id)
            ).one()
            return {
                "session_id": about.session_id,
                "match_id": about.match_id,
                "about_id": about_id,
                "position": next_to(db, earlier or about.position, after=True),
            }
        sessions = self._campaign.sessions
        if match_id and db.exec(select(MatchRow.practice).filter_by(id=match_id)).one():
            session_id = None
        else:
            session_id = sessions.current_id() if session is None else sessions[session].id
        return {"session_id": session_id, "match_id": match_id, "position": end(db)}

    def _stream(self, chosen: Selection) -> Iterator[Entry]:
        after = None
        while True:
            with self._store.read() as db:
                rows = queries.first(db, chosen, _PAGE_SIZE, after)
            yield from self._read(rows, chosen.audience)
            if len(rows) < _PAGE_SIZE:
                break
            after = rows[-1][queries.POSITION]

    def _read(self, rows: Iterable[list[Any]], audience: str) -> Iterator[Entry]:
        for *values, created_at, speaker_is_secret in rows:
            entry = Entry(*values, parse_moment(created_at), audience, self._campaign)  # type: ignore[call-arg]
            if audience != GM:
                entry.text = for_audience(entry.text, audience)
                if entry.speaker:
                    known = "" if speaker_is_secret else for_audience(entry.speaker, audience)
                    entry.speaker = known or "Someone"
            if entry.text:
                yield entry

"""The journal: what people wrote and what the games logged, in one stream."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from sqlalchemy import String, bindparam, type_coerce
from sqlalchemy.orm import aliased
from sqlmodel import col, func, select

from campaign.desk import commands
from campaign.desk.entry import Entry, checked_entry, end, next_to
from campaign.desk.indexing import WRITTEN_KINDS, reindex_entries
from campaign.errors import NotFound
from campaign.feature import Feature, Identified, id_of
from campaign.limits import checked_name
from campaign.text.secrets import GM, PLAYERS, for_audience
from db import direct
from db.base import parse_moment
from db.store import Transaction
from db.tables.core import SessionRow
from db.tables.play import MatchRow
from db.tables.writing import EntryRow, PageRow

__all__ = ["STORY", "WITH_KEY_ROLLS", "Entry", "Journal", "Selection"]

STORY = ("prose", "post", "note", "chapter", "story", "fact")
WITH_KEY_ROLLS = (*STORY, "roll")

_PAGE_SIZE = 500
_COLUMNS: tuple[Any, ...] = (
    EntryRow.id,
    EntryRow.kind,
    EntryRow.text,
    SessionRow.number,
    EntryRow.match_id,
    EntryRow.step_id,
    EntryRow.about_id,
    EntryRow.speaker,
    EntryRow.prompt,
    EntryRow.cue,
    EntryRow.picture,
    EntryRow.secret,
    EntryRow.starred,
    EntryRow.trashed,
    EntryRow.position,
    EntryRow.revision,
    type_coerce(EntryRow.created_at, String),
    col(PageRow.secret) | col(PageRow.trashed),
)


@dataclass(frozen=True)
class Selection:
    """Which entries. `session` is a number; `match` and `page` are objects or ids.

    `page` picks the entries that link to it, that it speaks, or of matches that it plays in.
    Practice matches are left out unless `match` names one. `own_secrets` is for a GM who plays
    a seat: the game's lines are that seat's, and what people wrote is the GM's. `until_step` ends
    a match's entries where they stood after the step with that id.
    """

    audience: str = PLAYERS
    session: int | None = None
    match: Identified | int | None = None
    page: Identified | int | None = None
    kinds: Sequence[str] | None = None
    starred: bool = False
    trashed: bool = False
    ids: Sequence[int] | None = None
    own_secrets: bool = False
    until_step: int | None = None


class Journal(Feature):
    _last_asked: tuple[str, Any] = ("", None)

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
            query = self._query(chosen).where(SessionRow.number == bindparam("number"))
            yield from self._stream(query, audience, ({"number": number} for number in numbers))
        else:
            yield from self._stream(self._query(chosen), audience, [{}])

    def latest(
        self, limit: int, audience: str = PLAYERS, *, offset: int = 0, **selection: Any
    ) -> list[Entry]:
        """The last entries, in reading order, skipping `offset` from the end."""
        chosen = Selection(audience, **selection)
        # A panel asks the same after every move, and building the query is most of the work.
        ids = replace(chosen, match=id_of(chosen.match), page=id_of(chosen.page))
        asked, (last, prepare) = repr((ids, limit, offset)), self._last_asked
        with self._store.read() as db:
            if asked == last:
                rows = prepare()(db)
            else:
                query = self._query(chosen).order_by(col(EntryRow.position).desc())
                query = query.limit(limit).offset(offset)
                self._last_asked = (asked, cache(partial(direct.prepared, query)))
                rows = db.connection().execute(query).all()
        return list(self._read(reversed(rows), GM if chosen.own_secrets else audience))

    def count(self, audience: str = PLAYERS, **selection: Any) -> int:
        return self._count(self._query(Selection(audience, **selection)))

    def entries_after(self, entry: Entry, audience: str = PLAYERS, **selection: Any) -> int:
        """How many of the selection come after this one: the `offset` at which it is last."""
        query = self._query(Selection(audience, **selection)).where(
            EntryRow.position > entry.position
        )
        return self._count(query)

    def __getitem__(self, entry_id: int) -> Entry:
        """An entry as the GM reads it, wherever it is."""
        with self._store.read() as db:
            db.flush()
            rows = db.connection().execute(self._joined().where(EntryRow.id == entry_id)).all()
        for entry in self._read(rows, GM):
            return entry
        raise NotFound("That entry is no longer there.")

    def _count(self, query: Any) -> int:
        with self._store.read() as db:
            return int(
                db.connection().scalar(query.with_only_columns(func.count(col(EntryRow.id))))
            )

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

    @staticmethod
    @cache
    def _joined() -> Any:
        return (
            select(*_COLUMNS)
            .select_from(EntryRow)
            .outerjoin(SessionRow)
            .outerjoin(PageRow, col(PageRow.id) == EntryRow.speaker_id)
        )

    def _query(self, chosen: Selection) -> Any:
        is_gm = chosen.audience == GM
        where: list[Any] = [~col(EntryRow.undone), EntryRow.trashed == chosen.trashed]
        if not is_gm:
            for_seat = func.instr(EntryRow.seats, f" {chosen.audience} ") > 0
            if chosen.own_secrets:
                for_seat |= col(EntryRow.kind).in_(WRITTEN_KINDS)
            where += [~col(EntryRow.secret) | for_seat, ~col(EntryRow.trashed)]
        if chosen.session is not None:
            where.append(SessionRow.number == chosen.session)
        if chosen.match is not None:
            where.append(EntryRow.match_id == id_of(chosen.match))
        elif chosen.ids is None:
            where.append(col(EntryRow.session_id).is_not(None))
        if chosen.page is not None:
            where.append(self._campaign.links.entries_about(id_of(chosen.page), chosen.audience))
        if chosen.kinds is not None:
            where.append(col(EntryRow.kind).in_(chosen.kinds))
        if chosen.starred:
            where.append(col(EntryRow.starred))
        if chosen.ids is not None:
            where.append(col(EntryRow.id).in_(chosen.ids))
        if chosen.until_step is not None:
            where.append(EntryRow.position < _next_line(id_of(chosen.match), chosen.until_step))
        return self._joined().where(*where)

    def _stream(self, query: Any, audience: str, runs: Iterable[dict[str, int]]) -> Iterator[Entry]:
        """The query's entries, for each set of values in turn."""
        query = query.order_by(EntryRow.position).limit(_PAGE_SIZE)
        for values in runs:
            page = query
            while True:
                with self._store.read() as db:
                    rows = db.connection().execute(page, values).all()
                yield from self._read(rows, audience)
                if len(rows) < _PAGE_SIZE:
                    break
                page = query.where(EntryRow.position > rows[-1].position)

    def _read(self, rows: Any, audience: str) -> Iterator[Entry]:
        for *values, created_at, speaker_is_secret in rows:
            entry = Entry(*values, parse_moment(created_at), audience, self._campaign)  # type: ignore[call-arg]
            if audience != GM:
                entry.text = for_audience(entry.text, audience)
                if entry.speaker:
                    known = "" if speaker_is_secret else for_audience(entry.speaker, audience)
                    entry.speaker = known or "Someone"
            if entry.text:
                yield entry


def _next_line(match_id: int, step_id: int) -> Any:
    """The position of the match's first line after that step, as SQL."""
    later = aliased(EntryRow)
    first = select(func.min(later.position)).filter_by(match_id=match_id, undone=False)
    return func.coalesce(first.where(col(later.step_id) > step_id).scalar_subquery(), 1e300)

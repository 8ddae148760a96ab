"""One entry of the journal."""

from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import TYPE_CHECKING, Any, Self

from sqlmodel import col, func, select

from campaign import upward
from campaign.desk import notes
from campaign.desk.indexing import WRITTEN_KINDS, reindex_entries
from campaign.desk.revisions import Revision, history
from campaign.errors import Malformed, NotFound, Refused, Stale
from campaign.limits import checked_text
from campaign.text.posts import POST_LENGTH, post_length
from campaign.text.secrets import GM, PLAYERS, for_players, has_secret, without_markers
from campaign.text.wikilinks import as_words
from campaign.text.wording import shorten
from db.store import Transaction
from db.tables.writing import EntryRow, RevisionRow

if TYPE_CHECKING:
    from campaign.core import Campaign


@dataclass(repr=False)
class Entry(upward.Displayed):
    """An entry as it was read, for the `audience` that it was read for.

    `kind` is `prose`, `post` (Aethernet), `note` (logged by the desk), or the role of a game's
    line: `chapter`, `story`, `fact`, `roll` or `move`. A change updates this object too.
    """

    id: int
    kind: str
    text: str
    session: int | None
    match_id: int | None
    step_id: int | None
    about_id: int | None
    speaker: str | None
    prompt: str | None
    cue: str | None
    picture: bool
    secret: bool
    starred: bool
    trashed: bool
    position: float
    revision: int
    created_at: datetime
    audience: str
    campaign: "Campaign" = field(compare=False)

    @property
    def is_written(self) -> bool:
        """Whether a person wrote it, and not a game."""
        return self.kind in WRITTEN_KINDS

    @property
    def revisions(self) -> list[Revision]:
        with self.campaign.store.read() as db:
            return history(db, entry_id=self.id)

    def edit(self, text: str, *, revision: int | None = None) -> Self:
        """Replace the text. The old one is kept among the entry's revisions."""
        text = checked_entry(text, self.kind)
        with self.campaign.store.write() as db:
            row = self._row(db, revision)
            if self.audience != GM and has_secret(row.text):
                raise Refused("This copy lacks the entry's secrets. Read it as the GM to edit it.")
            if text != row.text:
                db.add(RevisionRow(entry_id=row.id, text=row.text))
            return self._change(db, row, text=text)

    def star(self, starred: bool = True) -> Self:
        """Mark it as a highlight, for recaps."""
        return self._set(starred=starred)

    def set_secret(self, secret: bool = True) -> Self:
        return self._set(secret=secret, seats="")

    def reveal(self) -> Self:
        """Show players the entry or, if they have it already, its inline secrets; and log that."""
        with self.campaign.store.write() as db:
            row = self._row(db)
            if row.secret:
                self.set_secret(False)
            elif has_secret(row.text):
                db.add(RevisionRow(entry_id=row.id, text=row.text))
                self._change(db, row, text=without_markers(row.text))
            else:
                return self
            where = f" from session {self.session}" if self.session is not None else ""
            notes.log(self.campaign, row, f"Revealed{where}: “{excerpt(row.text)}”")
        return self

    def trash(self) -> Self:
        return self._set(trashed=True)

    def restore(self) -> Self:
        """Take it out of the trash."""
        return self._set(trashed=False)

    def move(self, places: int) -> Self:
        """Move it down its session past so many entries (not plain moves), or up if negative."""
        with self.campaign.store.write() as db:
            row, position = self._row(db), col(EntryRow.position)
            beyond = (
                select(EntryRow.position)
                .filter_by(session_id=row.session_id, trashed=False, undone=False)
                .where(
                    EntryRow.kind != "move",
                    position > row.position if places > 0 else position < row.position,
                )
                .order_by(position if places > 0 else position.desc())
            )
            passed = db.exec(beyond.limit(abs(places))).all()
            if not passed:
                return self
            return self._change(db, row, position=next_to(db, passed[-1], after=places > 0))

    def move_to(self, session: int) -> Self:
        """Move it to the end of the session with that number."""
        with self.campaign.store.write() as db:
            session_id = self.campaign.sessions[session].id
            return self._change(db, self._row(db), session_id=session_id, position=end(db))

    def __repr__(self) -> str:
        shown = "" if self.secret or self.trashed else excerpt(self.text)
        return f"<Entry {shown!r}>" if shown else "<A secret entry>"

    def _row(self, db: Transaction, revision: int | None = None) -> EntryRow:
        row = db.get(EntryRow, self.id)
        if row is None:
            raise NotFound("That entry is no longer there.")
        if revision not in (None, row.revision):
            raise Stale(
                "That entry was changed elsewhere meanwhile. Your text is still in the box."
            )
        return row

    def _set(self, **values: Any) -> Self:
        with self.campaign.store.write() as db:
            return self._change(db, self._row(db), **values)

    def _change(self, db: Transaction, row: EntryRow, **values: Any) -> Self:
        if values.get("secret") or values.get("trashed") or _hides_more(row, values.get("text")):
            notes.hide(self.campaign, row)
        row.sqlmodel_update({**values, "revision": db.revision})
        reindex_entries(db, [row])
        fresh = self.campaign.journal[row.id]
        if self.audience != GM:
            fresh.text, fresh.audience = for_players(fresh.text), PLAYERS
        for each in fields(self):
            setattr(self, each.name, getattr(fresh, each.name))
        return self


def _hides_more(row: EntryRow, text: str | None) -> bool:
    """Whether a new text makes a secret of the words that the log may have quoted."""
    return text is not None and has_secret(text) and excerpt(text) != excerpt(row.text)


def excerpt(text: str, most: int = 60) -> str:
    """The first words of the players' version."""
    return shorten(" ".join(as_words(for_players(text)[: 4 * most]).split()), most)


def players_post_length(text: str) -> int:
    """The length of a post as it will be exported."""
    return post_length(as_words(for_players(text)).strip())


def checked_entry(text: object, kind: str) -> str:
    text = checked_text(text, "The entry")
    if not text.strip():
        raise Malformed("There is nothing to write.")
    if kind == "post" and (length := players_post_length(text)) > POST_LENGTH:
        raise Refused(f"A post can be {POST_LENGTH} characters long, and this is {length:,}.")
    return text


def end(db: Transaction) -> float:
    """The position after every entry."""
    return float(int(db.rows("SELECT max(position) FROM entry")[0][0] or 0) + 1)


def next_to(db: Transaction, position: float, after: bool) -> float:
    """A free position just after, or just before, another."""
    column = col(EntryRow.position)
    nearest = select(func.min(column)).where(column > position)
    if not after:
        nearest = select(func.max(column)).where(column < position)
    neighbour = db.exec(nearest).one()
    if neighbour is None:
        return position + (1 if after else -1)
    if abs(neighbour - position) > 1e-6:
        return (position + neighbour) / 2
    # Halving has used the gap up, so everything beyond it moves along by one.
    low = min(position, neighbour)
    db.flush()
    db.raw.execute("UPDATE entry SET position = position + 1 WHERE position > ?", (low,))
    db.expire_all()
    return low + 0.5

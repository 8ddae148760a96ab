"""What the parts of a campaign's API share."""

from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol

from campaign.errors import NotFound, Stale
from db.base import R
from db.store import Transaction

if TYPE_CHECKING:
    from campaign.core import Campaign


class Feature:
    """One part of a campaign, such as its pages or its clocks."""

    def __init__(self, campaign: "Campaign") -> None:
        self._campaign = campaign
        self._store = campaign.store


class Reference(Feature):
    """One stored thing. It holds only an id, so what it tells is always current."""

    def __init__(self, campaign: "Campaign", id: int) -> None:
        super().__init__(campaign)
        self.campaign = campaign
        self.id = id

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Reference) or type(other) is not type(self):
            return NotImplemented
        return (other._store, other.id) == (self._store, self.id)

    def __hash__(self) -> int:
        return hash((type(self), self.id))


class Handle(Reference, Generic[R]):
    """A reference to a row of `_table`."""

    _table: type[R]
    _noun: ClassVar[str]

    def _row(self, db: Transaction | None = None, revision: int | None = None) -> R:
        """The row. Given the `revision` that a writer saw, it must still be at that one."""
        db = db or self._store.current
        if db is None:
            with self._store.read() as db:
                return self._row(db)
        row: R | None = None if db.writes else db.info.get((self._table, self.id))
        row = row or db.get(self._table, self.id)
        if row is None:
            raise NotFound(f"That {self._noun} is no longer there.")
        if revision is not None and revision != getattr(row, "revision", None):
            raise Stale(f"That {self._noun} has changed since you saw it. It is up to date now.")
        # The session forgets rows that nothing refers to, and would read them again.
        db.info[self._table, self.id] = row
        return row


class Identified(Protocol):
    @property
    def id(self) -> int: ...


def id_of(thing: Identified | int | None) -> Any:
    return thing if thing is None or isinstance(thing, int) else thing.id

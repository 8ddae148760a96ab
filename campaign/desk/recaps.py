"""Recaps, and the edits made to them."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from sqlmodel import select

from campaign.desk.withdrawn import withdrawn
from campaign.errors import Malformed, Stale
from campaign.feature import Feature
from campaign.limits import checked_text
from campaign.text.secrets import GM, PLAYERS
from db.base import now
from db.store import Transaction
from db.tables.sharing import RecapRow


@dataclass(frozen=True, repr=False)
class Recap:
    """`text` is what its audience reads, and `source` that as it was typed, secrets and all.

    An edited one `is_outdated` once the record would give another recap than the one edited.
    `withdrawn` are passages that it drew on and that have since been made secret or trashed.
    While there are any, `text` is the record's recap; saving the edit again puts it back.
    """

    text: str
    source: str
    is_edited: bool = False
    is_outdated: bool = False
    revision: int = 0
    withdrawn: tuple[str, ...] = ()


class Recaps(Feature):
    """`scope` is any of `session`, `match` and `character`, as for an export.

    Each scope has a recap for each audience, so an edit of the GM's never reaches the players'.
    """

    def text(self, audience: str = PLAYERS, **scope: Any) -> str:
        """The recap's Markdown: as it was edited, or else as the record gives it."""
        return self.get(audience, **scope).text

    def get(self, audience: str = PLAYERS, **scope: Any) -> Recap:
        return self.of(self._scope(audience, scope))

    def edit(
        self, text: str, audience: str = PLAYERS, *, revision: int | None = None, **scope: Any
    ) -> None:
        """Keep this text in place of the recap. The journal itself is unchanged."""
        text, chosen = checked_text(text, "The recap"), self._scope(audience, scope)
        if not text.strip():
            raise Malformed("A recap cannot be empty. Reset it to go back to the record’s.")
        basis = _composed(chosen)
        with self._store.write() as db:
            row = _row(db, chosen) or RecapRow(
                scope=chosen.key, audience=chosen.audience, text="", basis=""
            )
            if revision not in (None, row.revision):
                raise Stale(
                    "This recap was changed elsewhere meanwhile. Your text is still in the box."
                )
            row.text, row.basis, row.revision, row.updated_at = text, basis, db.revision, now()
            db.add(row)

    def reset(self, audience: str = PLAYERS, **scope: Any) -> None:
        """Discard the edit, so that the recap follows the record again."""
        with self._store.write() as db:
            if row := _row(db, self._scope(audience, scope)):
                db.delete(row)

    def of(self, scope: Any) -> Recap:
        """The recap of an export's `Scope`."""
        composed = _composed(scope)
        with self._store.read() as db:
            if (row := _row(db, scope)) is None:
                return Recap(composed, composed)
            hidden = () if scope.audience == GM else tuple(withdrawn(db, row, composed))
        text = composed if hidden else resolve_name("exports.recap:as_read")(scope, row.text)
        return Recap(text, row.text, True, row.basis != composed, row.revision, hidden)

    def _scope(self, audience: str, scope: dict[str, Any]) -> Any:
        return resolve_name("exports.scope:Scope").of(self._campaign, audience, **scope)


def _composed(scope: Any) -> str:
    return str(resolve_name("exports.recap:compose")(scope))


def _row(db: Transaction, scope: Any) -> RecapRow | None:
    return db.exec(select(RecapRow).filter_by(scope=scope.key, audience=scope.audience)).first()

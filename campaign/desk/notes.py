"""What the desk logs of a thing. If the thing is made secret later, so are these lines."""

from typing import TYPE_CHECKING, Any

from db.base import Row

if TYPE_CHECKING:
    from campaign.core import Campaign


def log(campaign: "Campaign", subject: Row, text: str, *, secret: bool = False) -> None:
    with campaign.store.write() as db:
        key = f"{_prefix(subject)}{db.next_id('entry')}"
        campaign.journal.write(text, secret=secret, kind="note", key=key)


def set_secret(campaign: "Campaign", row: Any, secret: bool) -> None:
    """Set a row's `secret`. If that hides it, what was logged of it is hidden too."""
    if secret and not row.secret:
        hide(campaign, row)
    row.secret = secret


def hide(campaign: "Campaign", subject: Row) -> None:
    public = "SELECT id FROM entry WHERE key GLOB ? AND NOT secret"
    with campaign.store.write() as db:
        for (entry_id,) in db.rows(public, f"{_prefix(subject)}*"):
            campaign.journal[entry_id].set_secret()


def _prefix(subject: Row) -> str:
    return f"note:{subject.__tablename__}:{subject.id}:"

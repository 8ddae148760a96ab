"""The errors meant for users, and help in wording them."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from campaign.text.wording import listing
from db.errors import CampaignError, StorageError

__all__ = [
    "CampaignError",
    "ContentError",
    "Malformed",
    "NotFound",
    "Refused",
    "Stale",
    "StorageError",
    "TooBig",
    "near_miss",
    "near_miss_or_choices",
]


class Malformed(CampaignError):
    """The input could not be understood."""


class Refused(CampaignError):
    """The input was understood, and a rule forbids it. Nothing changed."""


class NotFound(CampaignError):
    """There is nothing by that name."""


class Stale(CampaignError):
    """The thing changed after the writer last saw it. Nothing was written."""


class TooBig(CampaignError):
    """The input is over one of the limits."""


class ContentError(CampaignError):
    """A content pack is faulty."""


def near_miss(typed: str, known: Iterable[str]) -> str:
    """A sentence, with its leading space, that suggests the closest known word; else nothing."""
    spellings = {word.casefold(): word for word in known}
    close = get_close_matches(typed[:200].casefold(), spellings, n=1)
    return f" Did you mean “{spellings[close[0]]}”?" if close else ""


def near_miss_or_choices(typed: object, known: Collection[str]) -> str:
    """Like `near_miss`, but if nothing is close it lists what there is to choose from."""
    return near_miss(str(typed), known) or f" Choose {listing(known, 'or')}."

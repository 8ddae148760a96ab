"""The one door to every format. Each module here is one, and names its `Format` as `FORMAT`."""

import os
import pkgutil
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from campaign import library
from campaign.errors import NotFound, Refused, near_miss_or_choices
from campaign.text.secrets import GM, PLAYERS
from exports.format import File, Format
from exports.scope import Scope

if TYPE_CHECKING:
    from campaign.core import Campaign

GM_ONLY = "This file holds every secret. It is for the GM alone."


def names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__)]


def named(name: str) -> Format:
    if name not in names():
        hint = near_miss_or_choices(name, names())
        raise NotFound(f"There is no format “{name}”.{hint}")
    found: Format = import_module(f"{__name__}.{name}").FORMAT
    return found


def registered() -> dict[str, Format]:
    return dict(sorted(((name, named(name)) for name in names()), key=lambda item: item[1].order))


def export(
    campaign: "Campaign",
    name: str,
    audience: str | None,
    out: str | os.PathLike[str] | None,
    **options: Any,
) -> str | Path:
    """With no `audience` it is for the players, unless only the GM can have the format."""
    audience = audience or (GM if named(name).gm_only else PLAYERS)
    scope = Scope.of(campaign, audience, **options)
    return "".join(able(scope, name).text(scope)) if out is None else write(scope, name, out)


def write(scope: Scope, name: str, out: str | os.PathLike[str]) -> Path:
    chosen, path = able(scope, name), Path(out).expanduser()
    is_campaign = path.suffix.lower() == library.SUFFIX or path.resolve() == scope.campaign.path
    if is_campaign and path.is_file():
        raise Refused(f"{path} is a campaign, and an export would overwrite it.")
    if os.fspath(out).endswith(("/", os.sep)):
        path.mkdir(parents=True, exist_ok=True)
    return chosen.write(scope, path)


def download(scope: Scope, name: str) -> File:
    """A file's name and contents, for saving from a panel."""
    return able(scope, name).download(scope)


def beginning(scope: Scope, name: str, characters: int) -> str:
    """The first part of an export, for a preview."""
    text = ""
    for piece in able(scope, name).text(replace(scope, most=characters)):
        text += piece
        if len(text) > 2 * characters:
            return text[: 2 * characters] + "\n…"
    return text


def able(scope: Scope, name: str) -> Format:
    """The format, if it can export that scope."""
    chosen = named(name)
    if chosen.gm_only and scope.audience != GM:
        raise Refused(f"The {name} format holds every secret, so its audience can only be the GM.")
    if chosen.is_whole and not scope.is_whole:
        raise Refused(f"The {name} format holds the whole campaign, never a part of it.")
    if scope.recap and not chosen.tells_story:
        raise Refused(f"The {name} format has no recap. Use markdown, html, discord or bbcode.")
    if chosen.gm_only:
        scope.tell(GM_ONLY)
    return chosen

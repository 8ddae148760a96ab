"""The registry. A game joins the home panel, exports, simulation and tests by its `game.toml`."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial, update_wrapper
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from campaign.errors import NotFound, near_miss, near_miss_or_choices

if TYPE_CHECKING:
    from campaign.engine.game import AnyGame


@dataclass(frozen=True)
class Entry:
    """A game's name, and where its parts are. Each is imported when first needed.

    `rules` is a `Game`, `panel` a `GamePanel` subclass, and `board` draws a view as SVG.
    Tools become methods of the game's career or matches: each is a function that takes it first.
    """

    title: str
    blurb: str
    order: int
    rules: str
    panel: str
    board: str
    career_tools: Mapping[str, str] = field(default_factory=dict)
    match_tools: Mapping[str, str] = field(default_factory=dict)


def _entries() -> dict[str, Entry]:
    found = {
        file.parent.name: Entry(**tomllib.loads(file.read_text(encoding="utf-8")))
        for file in Path(__file__).parent.glob("*/game.toml")
    }
    return dict(sorted(found.items(), key=lambda item: item[1].order))


GAMES = _entries()


def entry(game_id: str) -> Entry:
    if game_id not in GAMES:
        hint = near_miss_or_choices(game_id, GAMES)
        raise NotFound(f"There is no game “{game_id}”.{hint}")
    return GAMES[game_id]


def rules(game_id: str) -> "AnyGame":
    game: AnyGame = resolve_name(entry(game_id).rules)
    return game


def tool(tools: Mapping[str, str], name: str, owner: object) -> Callable[..., Any]:
    """One of a game's own methods, bound to its career or match."""
    if name not in tools:
        hint = near_miss(name, [*tools, *dir(type(owner))])
        raise AttributeError(f"{type(owner).__name__} has no attribute “{name}”.{hint}")
    function = resolve_name(tools[name])
    return update_wrapper(partial(function, owner), function)

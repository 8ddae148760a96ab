"""What programs may rely on. To pin new names too, run `python -m tests.test_public_names`."""

import inspect
from pathlib import Path

import campaign
from campaign import lab
from campaign.cli import all_commands
from campaign.desk import (
    attachments,
    calendar,
    clocks,
    dates,
    dice,
    entry,
    imports,
    journal,
    links,
    maps,
    oracle,
    page,
    pages,
    prep,
    recaps,
    revisions,
    search,
    sessions,
    tables,
    threads,
)
from campaign.games import GAMES, rules, tool
from campaign.play import careers, matches
from campaign.upkeep import Upkeep
from db.frames import QUERIES, column_types

PINNED = Path(__file__).with_name("public_names.txt")
MODULES = (
    attachments,
    calendar,
    clocks,
    dice,
    entry,
    imports,
    journal,
    links,
    maps,
    oracle,
    page,
    pages,
    prep,
    recaps,
    revisions,
    search,
    sessions,
    tables,
    threads,
    careers,
    matches,
    lab,
)
INTERNAL = {"rules", "store", "trial", "greet_session", "current_id", "writing_in"}


def parameters(name, function):
    """A line for each, with its place if it can be given by position, and whether it is needed."""
    yield name
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, each in enumerate(listed, 1):
        if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL):
            where = "by name" if each.kind is each.KEYWORD_ONLY else f"at {place}"
            yield f"{name}({each.name} {where})"
            if each.default is each.empty:
                yield f"{name}({each.name}) is required"


def members(kind):
    for name in [*vars(kind), *vars(kind).get("__annotations__", ())]:
        if not name.startswith("_") and name not in INTERNAL:
            value = vars(kind).get(name)
            label = f"{kind.__name__}.{name}"
            yield from parameters(label, value) if inspect.isfunction(value) else [label]


def surface():
    names = [f"campaign.{name}" for name in campaign.__all__]
    for function in (campaign.open, campaign.simulate, lab.study, lab.compare):
        names += parameters(function.__name__, function)
    kinds = [campaign.Campaign, campaign.Match, Upkeep, dates.WorldDate]
    for module in MODULES:
        defined = inspect.getmembers(module, inspect.isclass)
        kinds += [
            kind
            for name, kind in defined
            if name in getattr(module, "__all__", ())
            or (kind.__module__ == module.__name__ and name[0] != "_")
        ]
    names += [name for kind in kinds for name in members(kind)]
    names += [
        f"c.{name}"
        for name in campaign.Campaign.__init__.__code__.co_names
        if name.islower() and name[0] != "_" and name not in INTERNAL
    ]
    names += [
        f"frames.{name}.{column}"
        for name, query in QUERIES.items()
        for column in column_types(query)
    ]
    for name, command in {"": all_commands(), **all_commands().commands}.items():
        names += [f"$ campaign {name} {flag}" for each in command.params for flag in each.opts]
    for game, listed in GAMES.items():
        names += [f"{game} option {name}" for name in rules(game).options_type.model_fields]
        names += [f"{game} bot {name}" for name in rules(game).bots]
        for tools in (listed.career_tools, listed.match_tools):
            names += [
                line
                for name in tools
                for line in parameters(f"{game}.{name}", tool(tools, name, None))
            ]
    return set(names)


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines()) if PINNED.exists() else set()


def test_nothing_that_was_offered_has_gone():
    offered = {line for line in pinned() if not line.endswith("is required")}
    assert len(offered) > 500
    assert sorted(offered - surface()) == []


def test_no_old_call_needs_a_new_argument():
    new = {line for line in surface() - pinned() if line.endswith("is required")}
    assert sorted(line for line in new if line.partition("(")[0] in pinned()) == []


if __name__ == "__main__":
    PINNED.write_text(
        "".join(f"{line}\n" for line in sorted(pinned() | surface())), encoding="utf-8"
    )

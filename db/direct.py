"""Going straight to SQLite, with the types and defaults that the tables declare.

Every move writes to several tables, and SQLAlchemy's own work on each statement would be most
of the cost. Rows that the transaction has loaded through the ORM do not see these writes.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import groupby, product
from typing import Any

from sqlalchemy import Select, bindparam, func, select
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.schema import ScalarElementColumnDefault

from db.store import Transaction, as_json
from db.tables import METADATA

Values = Mapping[str, Any]
Prepared = Callable[..., list[list[Any]]]

_DIALECT = sqlite.dialect(json_serializer=as_json)


def prepared(query: Select[*tuple[Any, ...]]) -> Prepared:
    """A query to run again and again: `run(db, name=value)`, for each name that is `given`.

    Its values must be plain numbers and strings.
    """
    compiled = query.compile(dialect=_DIALECT, compile_kwargs={"render_postcompile": True})
    sql, fixed, names = str(compiled), compiled.params, compiled.positiontup or ()
    types = (column.type.dialect_impl(_DIALECT) for column in query.selected_columns)
    readers = [each.result_processor(_DIALECT, None) for each in types]
    converted = [(place, reader) for place, reader in enumerate(readers) if reader]

    def run(db: Transaction, **values: object) -> list[list[Any]]:
        rows = list(map(list, db.rows(sql, *(values.get(name, fixed[name]) for name in names))))
        for row, (place, reader) in product(rows, converted):
            row[place] = reader(row[place])
        return rows

    return run


def given(name: str, default: object = None) -> Any:
    """A value that a prepared query is given each time that it runs."""
    return bindparam(name, default)


def among(column: Any, name: str) -> Any:
    """The condition that a column holds one of some ids, which are given as `listed`."""
    return column.in_(select(func.json_each(given(name)).table_valued("value").c.value))


def listed(ids: Iterable[int]) -> str:
    return as_json(list(map(int, ids)))


def insert(db: Transaction, table: str, rows: Iterable[Values]) -> None:
    db.flush()
    # One statement needs one set of columns, and the rows of one table may differ.
    for names, alike in groupby((_defaults(table) | dict(row) for row in rows), tuple):
        listed, places = '", "'.join(names), ", ".join("?" * len(names))
        statement = f'INSERT INTO "{table}" ("{listed}") VALUES ({places})'
        db.raw.executemany(statement, [_stored(table, row) for row in alike])


def update(db: Transaction, table: str, row_id: int, **values: Any) -> None:
    changes = ", ".join(f'"{name}" = ?' for name in values)
    db.rows(f'UPDATE "{table}" SET {changes} WHERE id = ?', *_stored(table, values), row_id)


def _stored(table: str, values: Values) -> list[Any]:
    convert = _converters(table)
    return [convert[name](value) if name in convert else value for name, value in values.items()]


@cache
def _converters(table: str) -> dict[str, Callable[[Any], Any]]:
    return {
        column.name: converter
        for column in METADATA.tables[table].columns
        if (converter := column.type.dialect_impl(_DIALECT).bind_processor(_DIALECT))
    }


@cache
def _defaults(table: str) -> dict[str, Any]:
    return {
        column.name: column.default.arg
        for column in METADATA.tables[table].columns
        if isinstance(column.default, ScalarElementColumnDefault)
    }

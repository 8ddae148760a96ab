"""Writing rows straight to SQLite, with the types and defaults that their tables declare.

Every move writes to several tables, and SQLAlchemy's own work on each statement would be most
of the cost. Rows that the transaction has loaded through the ORM do not see these writes.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import groupby
from typing import Any

from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.schema import ScalarElementColumnDefault

from db.store import Transaction, as_json
from db.tables import METADATA

Values = Mapping[str, Any]

_DIALECT = sqlite.dialect(json_serializer=as_json)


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

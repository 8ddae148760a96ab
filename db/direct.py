"""Going straight to SQLite, with the types and defaults that the tables declare.

Every move writes to several tables, and SQLAlchemy's own work on each statement would be most
of the cost. Rows that the transaction has loaded through the ORM do not see these writes.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import groupby, product
from typing import Any

from sqlalchemy import Select
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.schema import ScalarElementColumnDefault

from db.store import Transaction, as_json
from db.tables import METADATA

Values = Mapping[str, Any]

_DIALECT = sqlite.dialect(json_serializer=as_json)


def prepared(query: Select[*tuple[Any, ...]]) -> Callable[[Transaction], list[list[Any]]]:
    """A query to run again and again. Its values must be plain numbers and strings."""
    compiled = query.compile(dialect=_DIALECT, compile_kwargs={"render_postcompile": True})
    sql, values = str(compiled), [compiled.params[name] for name in compiled.positiontup or ()]
    types = (column.type.dialect_impl(_DIALECT) for column in query.selected_columns)
    readers = [each.result_processor(_DIALECT, None) for each in types]
    converted = [(place, reader) for place, reader in enumerate(readers) if reader]

    def run(db: Transaction) -> list[list[Any]]:
        rows = [list(row) for row in db.rows(sql, *values)]
        for row, (place, reader) in product(rows, converted):
            row[place] = reader(row[place])
        return rows

    return run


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

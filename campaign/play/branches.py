"""Taking steps back and putting them forward again. Nothing is ever deleted by either."""

from sqlmodel import col, func, or_, select, update

from campaign.desk.indexing import reindex_entries
from campaign.errors import Refused
from campaign.play import stored
from db.store import Transaction
from db.tables.play import CastRow, MatchRow, ProgressRow, StepRow
from db.tables.writing import EntryRow


def undo(db: Transaction, head_id: int) -> int:
    """Gives the new head: where a person last decided, or the nearest saved point before it."""
    while (batch := _batch_ending_at(db, head_id)) and batch.parent_id is not None:
        switch(db, batch, active=False)
        if _has_snapshot(db, head_id := batch.parent_id):
            return head_id
    raise Refused("There is nothing to undo.")


def redo(db: Transaction, head_id: int) -> int:
    """Gives the new head."""
    while batch := _batch_after(db, head_id):
        switch(db, batch, active=True)
        head_id = db.exec(select(func.max(StepRow.id)).filter_by(batch=batch.id)).one()
        if _has_snapshot(db, head_id):
            return head_id
    raise Refused("There is nothing to redo.")


def can_undo(db: Transaction, head_id: int) -> bool:
    """Panels ask this at every redraw, and `can_redo` too, so both skip the ORM."""
    first = "SELECT parent_id FROM step WHERE id = (SELECT batch FROM step WHERE id = ?)"
    return db.rows(first, head_id)[0][0] is not None


def can_redo(db: Transaction, head_id: int) -> bool:
    return bool(db.rows("SELECT 1 FROM step WHERE parent_id = ? LIMIT 1", head_id))


def switch(db: Transaction, first: StepRow, active: bool) -> None:
    """Make a batch stand or fall, with its log lines and its progression. Prose stays."""
    steps = select(StepRow.id).filter_by(batch=first.id)
    _check_nothing_builds_on(db, first, "redone" if active else "undone")
    db.exec(update(StepRow).filter_by(batch=first.id).values(active=active))
    db.exec(update(ProgressRow).where(col(ProgressRow.step_id).in_(steps)).values(active=active))
    lines = db.exec(select(EntryRow).where(col(EntryRow.step_id).in_(steps))).all()
    for line in lines:
        line.undone = not active
    reindex_entries(db, lines)


def _has_snapshot(db: Transaction, step_id: int) -> bool:
    return bool(db.rows("SELECT 1 FROM snapshot WHERE step_id = ?", step_id))


def _batch_ending_at(db: Transaction, step_id: int) -> StepRow | None:
    batch = select(StepRow.batch).filter_by(id=step_id).scalar_subquery()
    return db.exec(select(StepRow).where(StepRow.id == batch)).first()


def _batch_after(db: Transaction, step_id: int) -> StepRow | None:
    """The newest branch is the one that was last undone."""
    children = select(StepRow).filter_by(parent_id=step_id)
    return db.exec(children.order_by(col(StepRow.id).desc()).limit(1)).first()


def _check_nothing_builds_on(db: Transaction, first: StepRow, verb: str) -> None:
    binding = select(ProgressRow.character_id).filter_by(binds=True).join(StepRow)
    changed = set(db.exec(binding.filter_by(batch=first.id)))
    if not changed:
        return
    last = select(func.max(StepRow.id)).filter_by(batch=first.id).scalar_subquery()
    later = (
        select(StepRow)
        .filter_by(game=first.game, active=True)
        .outerjoin(MatchRow, col(MatchRow.id) == StepRow.match_id)
        .where(StepRow.id > last, col(MatchRow.practice).is_not(True))
    )
    progress = select(ProgressRow.id).where(
        ProgressRow.step_id == StepRow.id, col(ProgressRow.binds)
    )
    is_setup = col(StepRow.match_id).is_not(None) & col(StepRow.parent_id).is_(None)
    if None not in changed:
        whose = col(ProgressRow.character_id)
        progress = progress.where(or_(whose.in_(changed), whose.is_(None)))
        cast = select(CastRow.match_id).where(col(CastRow.character_id).in_(changed))
        is_setup &= col(StepRow.match_id).in_(cast)
    step = db.exec(later.where(or_(is_setup, progress.exists())).order_by(col(StepRow.id))).first()
    if step is None:
        return
    if step.match_id is not None:
        title = stored.read(db, step.match_id).title
        raise Refused(f"That cannot be {verb}: “{title}” has been played from it since.")
    told = db.exec(
        select(ProgressRow.text).filter_by(step_id=step.id).where(ProgressRow.text != "")
    )
    change = told.first() or step.text
    raise Refused(f"That cannot be {verb}: a later change builds on it ({change}).")

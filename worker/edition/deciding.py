"""Recording the decisions of a file. A bad row is reported, and the others are taken."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.result import Result
from plainpress.worker.database import storable
from plainpress.worker.edition.corrections import CorrectionError, corrected
from plainpress.worker.edition.decision_rows import Row
from plainpress.worker.edition.decisions import Action, Decision
from plainpress.worker.edition.edition import Edition
from plainpress.worker.edition.key import Key
from plainpress.worker.edition.story import Story
from plainpress.worker.output.cells import CUT, fitted, guarded, unguarded
from plainpress.worker.revisions import revision_of

_WORDS: dict[Action, str] = {
    "approve": "approve approved freigeben freigegeben aprovar aprovado aprovada",
    "reject": "reject rejected ablehnen abgelehnt rejeitar rejeitado rejeitada",
}
_AT_ONCE = 200  # decisions in a transaction


class _RowError(PlainpressError):
    pass


class Recorder:
    def __init__(self, edition: Edition, by: str | None, say: Callable[[str], None]) -> None:
        """`by` stands in for rows that name no editor."""
        self._edition, self._by, self._say = edition, by, say
        self._waiting: dict[Key, tuple[Row, Decision]] = {}
        self.counts: Counter[str] = Counter()

    def take(self, rows: Iterable[Row]) -> None:
        for row in rows:
            try:
                if decision := self._decision(row):
                    self._waiting[decision.key] = row, decision
            except (_RowError, CorrectionError) as error:
                self._refuse(row, str(error))
            if len(self._waiting) >= _AT_ONCE:
                self._store()
        self._store()

    def _decision(self, row: Row) -> Decision | None:
        if row.fault:
            raise _RowError(row.fault)
        word, revision = (row.fields.get(name, "").strip() for name in ("decision", "revision"))
        if not word and row.encoding:
            self._pass_over(row, revision)
            return None
        action = next((action for action, words in _WORDS.items() if word.casefold() in words.split()), None)
        if not action:
            raise _RowError(f"`decision` must be approve or reject, not {word[:40]!r}")
        if not (by := row.fields.get("by", "").strip() or self._by):
            raise _RowError("it does not say who decided: fill in `by`, or pass --by NAME")
        story = self._story(row, revision)
        is_outdated = revision not in ("", story.revision)
        shown = story.machine if is_outdated else story.current
        text, easy_title = _edited(row, "text", shown.text), _edited(row, "easytitle", shown.easy_title or "")
        if row.encoding and (title := _edited(row, "title", shown.title or "")) != (shown.title or ""):
            easy_title = title if easy_title == (shown.easy_title or "") else easy_title
        if _is_recorded(story, action, revision, text, easy_title):
            self.counts["recorded already"] += 1
            return None
        if is_outdated:
            if revision != revision_of(vars(story.machine)) and self._is_in_out(revision):
                raise _RowError(f"OUT also has a newer version of {story.key}, and only that counts")
            raise _RowError(f"{story.key} has changed since this revision: {_what_changed(story)}")
        if story.is_held and action == "approve":
            raise _RowError(f"{story.key} is skipped, withdrawn or overtaken by a newer version")
        if action == "approve" and not text.strip():
            raise _RowError(f"{story.key} has no text to approve")
        if row.encoding and revision and action == "approve" and story.decision and story.state == "rejected":
            raise _RowError(
                f"{story.decision.by} has rejected {story.key}. To approve it all the same, empty `revision`"
            )
        result = corrected(_with_explanations(row, shown), text, easy_title)
        self._warn(row, story, action, by, result)
        return story.decided(action, by, result)

    def _pass_over(self, row: Row, revision: str) -> None:
        """Most rows of a job's table have no decision, but a correction without one must not get lost in silence."""
        key = self._key_of_revision(revision)
        story = self._edition.story(key) if key else None
        if story and _edited(row, "text", story.machine.text) not in (story.machine.text, story.current.text):
            raise _RowError("its text is corrected, but it has no decision")
        self.counts["without a decision"] += 1

    def _story(self, row: Row, revision: str) -> Story:
        """The revision comes first in a table, because a spreadsheet makes 7 of the id 007."""
        key = (self._key_of_revision(revision) if row.encoding else None) or self._key_of(row)
        if key in self._waiting:
            self._store()
        if not (story := self._edition.story(key)):
            raise _RowError(f"OUT has no article {key}")
        return story

    def _key_of_revision(self, revision: str) -> Key | None:
        found = self._edition.catalog.row("SELECT id, level FROM stories WHERE revision = ?", [storable(revision)])
        return Key(*found) if found else None

    def _is_in_out(self, revision: str) -> bool:
        return bool(self._edition.catalog.value("SELECT 1 FROM results WHERE revision = ?", [storable(revision)]))

    def _key_of(self, row: Row) -> Key:
        given, level = row.fields.get("id", "").strip(), row.fields.get("level", "").strip()
        if not given:
            raise _RowError("it has no id")
        given = unguarded(given) if row.encoding else given
        if not (levels := self._edition.levels_of(given)) and re.fullmatch(r"\d+\.0", given):  # as pandas writes it
            levels = self._edition.levels_of(given := given.removesuffix(".0"))
        fitting = [each for each in levels if each.casefold() == level.casefold()] or ([] if level else levels)
        if len(fitting) > 1:
            raise _RowError(f"it needs a level: {given[:200]!r} is there at {' and '.join(levels)}")
        return Key(given, fitting[0] if fitting else level[:20])

    def _warn(self, row: Row, story: Story, action: Action, by: str, result: Result) -> None:
        if story.decision and story.state != "stale" and story.decision.by != by:
            self._say(f"{row.where}: {story.decision.by} had {story.state} {story.key}, and this row replaces that")
        for flag in result.flags if action == "approve" else ():
            if flag.severity == "error":
                self._say(f"{row.where}: {story.key} is approved, although the checks found: {flag.message}")

    def _store(self) -> None:
        waiting, self._waiting = list(self._waiting.values()), {}
        numbers = self._edition.decisions.record([decision for _, decision in waiting]) if waiting else []
        for (row, decision), number in zip(waiting, numbers, strict=True):
            if number:
                self.counts["approved" if decision.action == "approve" else "rejected"] += 1
            else:
                self._refuse(row, f"somebody else has just decided about {decision.key}")

    def _refuse(self, row: Row, reason: str) -> None:
        self.counts["refused"] += 1
        self._say(f"{row.where} is refused: {reason}")


def _edited(row: Row, field: str, shown: str) -> str:
    """What was shown, unless the row has something else. What a spreadsheet does to a cell is no edit."""
    if (given := row.fields.get(field)) is None or (row.encoding and field == "text" and not given.strip()):
        return shown
    if not row.encoding:
        return shown if _tidy(given) == _tidy(shown) else _tidy(given)
    written = fitted(guarded(shown))
    saved = written.encode(row.encoding, "replace").decode(row.encoding)
    if _tidy(given) in map(_tidy, (shown, written, saved)):
        return shown
    if CUT in given:
        raise _RowError("its text was cut at a spreadsheet's limit: correct it with `plainpress review`")
    if saved != written and given.count("?") > written.count("?"):
        raise _RowError("the file's encoding has made ? of some characters: save it as CSV UTF-8")
    return _tidy(unguarded(given))


def _with_explanations(row: Row, shown: Result) -> Result:
    """In a table, an editor may delete the lines of those that do not fit."""
    lines = {f"{each.term}: {each.text}": each for each in shown.explanations}
    written = "\n".join(lines)
    if not row.encoding or (given := _edited(row, "explanations", written)) == written:
        return shown
    kept = list(filter(None, map(str.strip, given.split("\n"))))
    if not set(kept) <= set(lines):
        raise _RowError("an explanation can only be deleted here. To reword one, use --glossary")
    return replace(shown, explanations=tuple(lines[each] for each in kept))


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()


def _is_recorded(story: Story, action: Action, revision: str, text: str, easy_title: str) -> bool:
    """So the same file can be given again, with its bad rows mended."""
    if not story.decision or story.state not in ("approved", "rejected") or story.decision.action != action:
        return False
    wanted = revision_of(vars(story.current) | {"text": text, "easy_title": " ".join(easy_title.split())})
    return wanted == story.revision and revision in ("", story.revision, story.decision.seen)


def _what_changed(story: Story) -> str:
    if story.decision and story.state in ("approved", "rejected"):
        return f"it has the text that {story.decision.by} decided on. To decide all the same, leave out the revision"
    return "its source or its text is new. Read it again, at the desk or in the job's new CSV"

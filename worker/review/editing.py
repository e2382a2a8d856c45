"""What an article's page sends: the editor's text, to be checked or decided."""

from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, Field
from starlette.responses import JSONResponse, Response

from plainpress.tasks.result import Result
from plainpress.worker.edition.corrections import corrected, flags_of_untouched
from plainpress.worker.edition.decisions import Action
from plainpress.worker.edition.key import Key
from plainpress.worker.edition.story import Story
from plainpress.worker.review.article_view import ArticleView, key_of
from plainpress.worker.review.desk import Desk
from plainpress.worker.review.rows import Row, joined
from plainpress.worker.review.visit import RefusedError, Visit

_Offset = Annotated[int, Field(ge=0)]


class _Row(BaseModel):
    source: tuple[tuple[_Offset, _Offset], ...] = Field(max_length=10_000)
    gap: str = Field(pattern=r"^\s*$")
    text: str


class _Draft(BaseModel):
    id: str
    level: str
    revision: str = ""
    latest: int = 0  # the last decision that the editor knows of
    rows: list[_Row] | None = None  # None, like the next two, for what the editor has not touched
    easy_title: str | None = None
    terms: list[str] | None = None  # whose explanations stay
    overruled: list[str] = []
    warned: list[str] = []  # the errors for which an approval has been held up once
    action: Action = "approve"

    def as_rows(self) -> list[Row]:
        return [Row(**vars(each)) for each in self.rows or ()]


class Editing:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def check(self, visit: Visit) -> Response:
        draft = _Draft.model_validate_json(visit.body)
        story = self._story(draft)
        rows = draft.as_rows() if draft.rows else None
        article = ArticleView(_edited(story, draft), rows, joined(rows or ())[1])
        return visit.page("checked", article=article, overruled=draft.overruled)

    def prepare(self, visit: Visit) -> Response:
        """Loads the models while the editor begins to type."""
        flags_of_untouched(self._story(_Draft.model_validate_json(visit.body)).current)
        return Response()

    def decide(self, visit: Visit) -> Response:
        """The answer is sent only once the decision is on the disk."""
        draft = _Draft.model_validate_json(visit.body)
        story = self._story(draft, is_deciding=True)
        if draft.action == "undo" and not story.decision:
            raise RefusedError(409, "nothing_to_undo")
        has_text = draft.rows is None or any(row.text.strip() for row in draft.rows)
        result = _edited(story, draft) if has_text or draft.action == "approve" else story.current
        if draft.action == "approve":
            _check_approval(story, result, draft)
        overruled = [at for at, flag in enumerate(result.flags) if key_of(flag) in draft.overruled]
        [number] = self._desk.edition.decisions.record([story.decided(draft.action, visit.editor, result, overruled)])
        if not number:
            raise self._conflict(story.key)
        return JSONResponse({"number": number})

    def _story(self, draft: _Draft, *, is_deciding: bool = False) -> Story:
        story = self._desk.story(Key(draft.id, draft.level))
        is_undoing = is_deciding and draft.action == "undo"
        is_outdated = draft.revision != story.revision and not is_undoing
        if draft.latest != story.latest and (is_deciding or is_outdated):
            raise self._conflict(story.key)
        if is_outdated:
            raise RefusedError(409, "changed")
        return story

    def _conflict(self, key: Key) -> RefusedError:
        history = self._desk.edition.decisions.history(key)
        return RefusedError(409, "conflict", name=history[0].by) if history else RefusedError(409, "changed")


def _edited(story: Story, draft: _Draft) -> Result:
    result = story.current
    if draft.terms is not None:
        offered = dict.fromkeys((*result.explanations, *story.machine.explanations))
        result = replace(result, explanations=tuple(each for each in offered if each.term in draft.terms))
    text, spans = (result.text, []) if draft.rows is None else joined(draft.as_rows())
    beside = [(span, row.source) for span, row in zip(spans, draft.as_rows(), strict=True) if row.source]
    if not text.strip() and draft.rows is not None:
        raise RefusedError(422, "no_text")
    return corrected(result, text, result.easy_title if draft.easy_title is None else draft.easy_title, beside)


def _check_approval(story: Story, result: Result, draft: _Draft) -> None:
    if story.is_held:
        raise RefusedError(409, "held")
    if not result.text.strip():
        raise RefusedError(422, "no_text")
    if any(flag.severity == "error" and key_of(flag) not in (*draft.overruled, *draft.warned) for flag in result.flags):
        raise RefusedError(422, "has_error")

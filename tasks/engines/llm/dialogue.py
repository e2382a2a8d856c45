"""One article's exchange with the model, replayed from the answers that are known so far."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar, cast

from plainpress.tasks.engines.llm.replies import Reply, read_reply, schema_of
from plainpress.tasks.interfaces.llm import Known, Request, Usage
from plainpress.tasks.settings import Settings

Item = TypeVar("Item")

_SMALLEST = 1500  # characters of data. A server that cannot take this much is set up wrongly
_CAUSES = {
    "filtered": "the server's content filter refused it",
    "too-long": "it was too long for the server",
    "cut": "the answer was cut off at its limit",
    "complete": "the answer was not JSON of the shape that was asked for",
}


class UnansweredError(Exception):
    """Ends the replay, until these are answered."""

    def __init__(self, requests: Iterable[Request]) -> None:
        self.requests = tuple(requests)


@dataclass(frozen=True)
class Question(Generic[Reply]):
    purpose: str
    instructions: str
    data: dict[str, Any]
    shape: type[Reply]
    expected_tokens: int
    objection: Callable[[Reply], str | None] = lambda reply: None  # why a well-formed reply is of no use


@dataclass(frozen=True)
class Unusable:
    cause: str


class Dialogue:
    def __init__(self, settings: Settings, known: Known) -> None:
        self._settings, self._known = settings, known
        self._used: set[str] = set()
        self.memo: dict[str, str] = {}

    @property
    def usage(self) -> Usage:
        return sum((self._known.answers[key].usage for key in self._used), Usage())

    def ask(
        self, groups: Iterable[Sequence[Item]], question: Callable[[Sequence[Item]], Question[Reply]]
    ) -> list[tuple[Sequence[Item], Reply | Unusable]]:
        """Asks about all groups at once. One that is too long for the server comes back as several."""
        replies: list[tuple[Sequence[Item], Reply | Unusable]] = []
        unanswered: list[Request] = []
        for group in groups:
            try:
                answered = self._ask_or_halve(group, question)
                replies += answered
            except UnansweredError as error:
                unanswered += error.requests
        if unanswered:
            raise UnansweredError(unanswered)
        return replies

    def remembered(self, subject: object, work_out: Callable[[], str]) -> str:
        """Slow work is done once, however often the exchange is replayed."""
        key = hashlib.sha256(json.dumps(subject).encode()).hexdigest()[:32]
        self.memo[key] = self.memo.get(key) or self._known.memo.get(key) or work_out()
        return self.memo[key]

    def _request(self, question: Question[Any]) -> Request:
        settings = self._settings
        return Request(
            model=str(settings.llm_judge if settings.llm_judge and question.purpose == "judge" else settings.llm_model),
            purpose=question.purpose,
            instructions=question.instructions,
            data=json.dumps(question.data, ensure_ascii=False).encode(errors="replace").decode(),
            schema=schema_of(cast(Any, question.shape)),
            options=settings.llm_options,
            expected_tokens=question.expected_tokens,
        )

    def _ask_or_halve(
        self, group: Sequence[Item], question: Callable[[Sequence[Item]], Question[Reply]]
    ) -> list[tuple[Sequence[Item], Reply | Unusable]]:
        asked = question(group)
        request = self._request(asked)
        request = replace(request, can_shrink=len(request.data) > _SMALLEST)
        reply, ending = self._reply(request, asked)
        if isinstance(reply, Unusable) and ending in ("complete", "cut"):
            again = f"{request.data}\n\nThis is the second attempt. The first failed, because {reply.cause}."
            reply, ending = self._reply(replace(request, data=again, attempt=2), asked)
        if isinstance(reply, Unusable) and ending in ("too-long", "cut") and request.can_shrink and len(group) > 1:
            middle = len(group) // 2
            return self.ask([group[:middle], group[middle:]], question)
        return [(group, reply)]

    def _reply(self, request: Request, question: Question[Reply]) -> tuple[Reply | Unusable, str]:
        if not (answer := self._known.answers.get(request.key)):
            raise UnansweredError([request])
        self._used.add(request.key)
        if answer.ending != "complete" or (reply := read_reply(answer.text, question.shape)) is None:
            return Unusable(_CAUSES[answer.ending]), answer.ending
        return Unusable(cause) if (cause := question.objection(reply)) else reply, answer.ending

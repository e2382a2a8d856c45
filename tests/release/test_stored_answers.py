"""Answers that users have paid for must be found, and open, in every later release."""

from plainpress.tasks.engines.llm.replies import RepairReply, schema_of
from plainpress.tasks.interfaces.llm import Answer, Request
from plainpress.worker.backends.directory import Directory
from plainpress.worker.llm.store import AnswerStore

REQUEST = Request(model="writer", purpose="repair", instructions="Mend.", data="Fähre", schema=schema_of(RepairReply))
KEY = "7bf092202e30b0874d23aacdb4447bd9"
STORED = (
    '{"format": 1, "key": "7bf092202e30b0874d23aacdb4447bd9", "answer": {"text": "Sch\\u00f6n.", '
    '"ending": "complete", "prompt_tokens": 12, "completion_tokens": 3}, "checksum": "1f883c73206b5410"}'
)


def test_a_requests_key_stays_the_same():
    assert REQUEST.key == KEY


def test_an_answer_of_format_1_opens(tmp_path):
    (tmp_path / f"{KEY}.answer").write_text(STORED)
    assert AnswerStore(Directory(tmp_path)).get(KEY) == Answer(text="Schön.", prompt_tokens=12, completion_tokens=3)

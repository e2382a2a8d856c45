"""What real servers do wrong. The messages are worded as theirs are."""

import time
from email.utils import formatdate
from itertools import count

import pytest
from chat_server import HANG_UP, KEY, ChatServer, Reply, completion, error
from servers import free_port

from plainpress import Article, PlainpressError
from plainpress.worker.llm import endpoint
from plainpress.worker.llm.throttle import Throttle

TEXT = "The new bridge will open on Monday. It cost 12 million pounds."


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(endpoint, "_FIRST_PAUSE_S", 0.005)


def articles(number):
    return [Article(f"Bus {n} will stop at the new bridge.") for n in range(number)]


def first(times, play):
    calls = count()
    return lambda call: play(call) if next(calls) < times else None


def assert_rewritten(*results):
    assert {(result.status, result.engine, result.flags) for result in results} == {("ok", "llm", ())}


@pytest.mark.parametrize(
    "reply",
    [
        error(500, "The server had an error"),
        error(503, "server busy, please try again"),
        Reply(502, "<html>Bad Gateway</html>"),
        Reply(200, {"error": {"message": "upstream failed"}}),
        Reply(200, "<html>Please wait</html>"),
        error(429, "Rate limit reached", "rate_limit_exceeded"),
        HANG_UP,
    ],
)
def test_a_passing_fault_is_waited_out_and_costs_nothing(chat, rewrite, reply):
    chat.play = first(2, lambda call: reply)
    assert_rewritten(result := rewrite(TEXT))
    assert result.measured["llm"]["calls"] == 2


def test_an_answer_that_takes_too_long_is_asked_for_again(chat, rewrite):
    chat.play = first(1, lambda call: time.sleep(3))
    assert_rewritten(rewrite(TEXT, llm_timeout=1))
    assert chat.purposes() == ["draft", "draft", "judge"]


@pytest.mark.parametrize("form", ["seconds", "milliseconds", "date"])
def test_retry_after_is_obeyed(chat, rewrite, form):
    def refuse(call):
        after = {"retry_after": formatdate(time.time() + 2, usegmt=True) if form == "date" else "1"}
        return error(429, "Slow down", **({"retry_after_ms": 1000} if form == "milliseconds" else after))

    chat.play = first(1, refuse)
    assert_rewritten(rewrite(TEXT))
    assert chat.calls[1].at - chat.calls[0].at >= 0.99


def test_requests_are_in_flight_together_up_to_the_limit(chat, rewrite):
    chat.delay_s = 0.3
    assert_rewritten(*rewrite(articles(24), llm_concurrency=6))
    assert chat.most_in_flight == 6


def test_the_limit_adapts_to_a_server_that_takes_fewer(chat, rewrite):
    refused = []

    def take_three(call):
        if chat.in_flight > 3:
            refused.append(call)
            return error(429, "Too many concurrent requests")
        return time.sleep(0.05)

    chat.play = take_three
    assert_rewritten(*rewrite(articles(60), llm_concurrency=32))
    assert 0 < len(refused) < 120


def test_the_limit_halves_once_for_requests_that_were_sent_together_and_grows_back():
    throttle, sent = Throttle(32), time.monotonic()
    for _ in range(32):
        throttle.slow_down(sent, 0)
    assert throttle.limit == 16
    for _ in range(1000):
        throttle.speed_up()
    assert throttle.limit == 32


@pytest.mark.parametrize(
    ("has", "message"),
    [
        ("max_completion_tokens", "Unrecognized request argument supplied: max_completion_tokens"),
        ("max_", "'max_tokens' or 'max_completion_tokens' is too large: 2300. The maximum context length is 2048"),
        ("json_schema", "'response_format' of type 'json_schema' is not supported with this model."),
        ("response_format", "response_format is not supported"),
        ("temperature", "Unsupported value: 'temperature' does not support 0.2 with this model."),
        ("seed", 'Invalid JSON payload received. Unknown name "seed": Cannot find field.'),
        ("'system'", "System role not supported"),
    ],
)
def test_what_a_server_lacks_is_left_out_from_then_on(chat, rewrite, has, message):
    chat.play = lambda call: (
        has in repr(call.body | {"messages": call.body["messages"][0]["role"]}) and error(400, message)
    )
    assert_rewritten(rewrite(TEXT))
    refused = len(chat.calls) - 2
    assert_rewritten(*rewrite(articles(2)))
    assert (refused in (1, 2), len(chat.calls)) == (True, refused + 6)


def test_own_options_are_sent_and_null_takes_one_away(chat, rewrite):
    rewrite(TEXT, llm_options='{"reasoning_effort": "low", "temperature": null, "max_tokens": 900}')
    assert set(chat.calls[0].body) == {"model", "messages", "response_format", "seed", "reasoning_effort", "max_tokens"}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda call, content: completion(call, '{"paragraphs": [[{"from": [1], "te'),
        lambda call, content: completion(call, content, "length"),
        lambda call, content: completion(call, None, "length"),
        lambda call, content: completion(call, "I cannot help with that."),
        lambda call, content: completion(call, content, "tool_calls"),
    ],
)
def test_a_spoilt_answer_gets_one_more_attempt_with_more_room(chat, rewrite, spoil):
    chat.play = first(1, lambda call: spoil(call, chat.content(call)))
    assert_rewritten(rewrite(TEXT))
    assert chat.purposes() == ["draft", "draft", "judge"]
    assert chat.calls[1].body["max_completion_tokens"] > chat.calls[0].body["max_completion_tokens"]
    chat.play = lambda call: spoil(call, chat.content(call))
    [result] = rewrite(articles(1))
    assert (result.engine, result.flags[0].kind, len(chat.calls)) == ("edit", "fallback", 5)


@pytest.mark.parametrize(
    "play",
    [
        lambda call: error(400, "The prompt triggered the content management policy", "content_filter"),
        lambda call: completion(call, "", "content_filter"),
    ],
)
def test_a_filtered_article_falls_back_or_goes_to_review_and_is_not_sent_again(chat, rewrite, play):
    chat.play = play
    edited, declined = rewrite(TEXT), rewrite(TEXT, fallback="none")
    assert (edited.status, edited.engine, edited.text, declined.status) == ("ok", "edit", TEXT, "review")
    assert "content filter" in edited.flags[0].message
    assert len(chat.calls) == 1


def test_missing_counts_are_estimated(chat, rewrite):
    chat.play = lambda call: completion(call, chat.content(call), prompt_tokens=None, completion_tokens=None)
    counted = rewrite(TEXT).measured["llm"]["prompt_tokens"]
    assert counted == pytest.approx(sum(call.tokens for call in chat.calls), rel=0.3)


def small_window(chat, tokens, silently):
    def play(call):
        if call.tokens <= tokens:
            return None
        if not silently:
            return error(400, "the request exceeds the available context size", "exceed_context_size_error")
        return completion(call, {"paragraphs": [[{"from": [1], "text": "It is fine."}]]}, prompt_tokens=tokens // 2)

    return play


@pytest.mark.parametrize("silently", [True, False])
def test_a_prompt_that_is_refused_or_cut_goes_in_smaller_pieces(chat, rewrite, silently):
    text = "\n\n".join(f"Bus {n} will stop at the new bridge in the town." for n in range(150))
    chat.play = small_window(chat, 2000, silently)
    assert_rewritten(result := rewrite(text))
    assert result.text == text


@pytest.mark.parametrize("silently", [True, False])
def test_a_window_too_small_for_any_article_stops_the_job_until_it_is_mended(chat, rewrite, silently):
    chat.play = small_window(chat, 512, silently)
    with pytest.raises(PlainpressError, match="OLLAMA_CONTEXT_LENGTH"):
        rewrite(TEXT)
    chat.play = lambda call: None
    assert_rewritten(rewrite(TEXT))


@pytest.mark.parametrize("reply", [error(500, "Failed to parse input"), error(400, "Invalid request")])
def test_an_article_on_which_the_server_always_fails_fails_alone_and_is_tried_again(chat, rewrite, reply):
    chat.play = lambda call: "Bus 1 " in call.prompt and reply
    good, bad = rewrite(articles(2))
    assert (good.status, bad.status, bad.flags[0].kind) == ("ok", "failed", "llm-error")
    chat.play = lambda call: None
    assert_rewritten(*rewrite(articles(2)))


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (error(503, "Service unavailable"), "gives no answers"),
        (HANG_UP, "gives no answers"),
        (error(429, "Daily limit", retry_after=86_400), "pause of 86,400 s"),
        (error(429, "You exceeded your current quota", "insufficient_quota"), "quota"),
        (error(402, "Payment required"), "quota"),
        (error(403, "Country not supported"), "refuses requests"),
    ],
)
def test_an_outage_or_a_spent_quota_stops_the_job_and_no_answer_is_lost(chat, rewrite, reply, cause):
    answered = []
    chat.play = lambda call: reply if len(answered) >= 5 else answered.append(call.prompt)
    with pytest.raises(PlainpressError, match=cause):
        rewrite(articles(8), llm_patience=0.5, llm_concurrency=2)
    chat.play = lambda call: answered.append(call.prompt)
    assert_rewritten(*rewrite(articles(8), llm_concurrency=3))
    assert len(answered) == len(set(answered)) == 16


def test_an_outage_shorter_than_the_patience_is_only_a_pause(chat, rewrite):
    chat.play = lambda call: time.monotonic() < chat.calls[0].at + 1.5 and error(502, "Bad gateway")
    assert_rewritten(*rewrite(articles(4)))


def test_a_wrong_key_stops_at_once_and_is_not_repeated_in_the_message(chat, rewrite, monkeypatch):
    monkeypatch.setenv("PLAINPRESS_LLM_API_KEY", "sk-wrong")
    with pytest.raises(PlainpressError, match="refuses the key in PLAINPRESS_LLM_API_KEY") as raised:
        rewrite(articles(20))
    assert "sk-wrong" not in str(raised.value)


def test_another_programs_key_is_never_sent(chat, rewrite, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_ORG_ID", "org-other")
    assert_rewritten(rewrite(TEXT))
    assert "org-other" not in str(chat.calls[0].headers)
    monkeypatch.delenv("PLAINPRESS_LLM_API_KEY")
    with pytest.raises(PlainpressError, match="needs a key"):
        rewrite(articles(1))


@pytest.mark.parametrize("option", ["llm_model", "llm_judge"])
def test_a_wrong_model_stops_before_any_article_is_sent(chat, rewrite, option):
    with pytest.raises(PlainpressError, match="has no model 'wrtier'"):
        rewrite(articles(20), **{option: "wrtier"})
    assert chat.calls == []


def test_a_wrong_address_stops_at_once(chat, rewrite):
    with pytest.raises(PlainpressError, match="usually ends in /v1"):
        rewrite(TEXT, llm=chat.url.removesuffix("/v1"))
    with pytest.raises(PlainpressError, match="cannot reach the language model"):
        rewrite(TEXT, llm=f"http://127.0.0.1:{free_port()}/v1")
    chat.models, chat.play = (), lambda call: Reply(200, "<html>Welcome</html>")
    with pytest.raises(PlainpressError, match="no such server"):
        rewrite(TEXT)


def test_a_model_that_the_server_does_not_list_is_tried_once(chat, rewrite):
    chat.models = ()
    assert_rewritten(rewrite(TEXT), *rewrite(articles(1)))
    assert chat.purposes().count("probe") == 1


def test_a_redirect_is_not_followed(chat, rewrite):
    with ChatServer() as other:
        chat.play = lambda call: Reply(307, "", {"Location": f"{other.url}/chat/completions"})
        other.serve = other.calls.append
        with pytest.raises(PlainpressError, match="307"):
            rewrite(TEXT)
        assert other.calls == []


def test_the_same_article_twice_is_paid_for_once(chat, rewrite):
    chat.delay_s = 0.1
    assert_rewritten(*rewrite([Article(TEXT, id=name) for name in "abc"]))
    assert chat.purposes() == ["draft", "judge"]

"""What Hugo, Jekyll and Pandoc add to CommonMark, and the stars that no author means as emphasis."""

import html
import re
from collections.abc import Callable, Mapping
from typing import Any

from markdown_it.rules_inline import StateInline

from plainpress.worker.input.readers.shortcodes import Shortcode, expanded


def _outside_code(pattern: str) -> re.Pattern[str]:
    """Code is matched too, as the group `code`, so that nothing is found inside it."""
    return re.compile(rf"(?P<code>^(?P<fence>```|~~~)(?s:.*?)(?:^(?P=fence)|\Z)|`[^`\n]++`)|{pattern}", re.M)


_TEMPLATE_TAG = _outside_code(  # Hugo's {{< name >}} and {{% name %}}, and Liquid's {% name %}
    r"(?:\{\{[<%]|\{%)-?\s*+(?P<closing>/\s*+|end(?!note\b))?(?P<name>\w[\w./-]*+)"
    r"(?P<arguments>(?:[^{}]|\{\{[^{}]*+\}\})*?)(?:[>%]\}\}|%\})"
)
_VARIABLE = _outside_code(
    r"""\{\{-?\s*+(?P<scope>page|site)\.(?P<name>[\w.]++)[^{}]*+\}\}"""
    r"""|\{\{[<%]\s*+param\s++"?(?P<param>\w++)"?\s*+[>%]\}\}"""
)
_ADDRESS_TEMPLATE = _outside_code(r"(?<=\]\()\{[{%][^{}]*+\}\}?")
_NOTE_TEXT = _outside_code(
    r"^ {0,3}\[\^(?P<label>[^\[\]\s]++)\]:(?P<text>.*+(?:\n(?! {0,3}\[\^|#).++|\n++(?: {4}|\t).++)*+)"
)
_NOTE_MARK = _outside_code(r"\[\^(?P<label>[^\[\]\s]++)\]|\^\[(?P<text>(?:[^\[\]]|\[[^\[\]]*+\])++)\]")
_ATTRIBUTES = _outside_code(r"\{:[^{}\n]*+\}|\{[#.][a-zA-Z][^{}\n]*+\}$|^\*\[[^\[\]\n]++\]:.*")
_STRUCK = _outside_code(r"(?<![~\\])~~(?P<text>[^~\s][^~\n]*+)(?<!\s)~~")
_ALERT = _outside_code(r"^> ?\[![A-Za-z]++\][+-]?(?P<text>.*+(?:\n>.*+)*+)")
_SPEAKER_LINE = _outside_code(r"^> ?(?:[—–―]|--(?!-)) ?(?=[^\W\d_])")
_INDENT = re.compile(r"^(?: {4}|\t)", re.M)
_QUOTE_SIGN = re.compile(r"^> ?", re.M)

_STARS = re.compile(r"\*+")
_WORD_BEFORE = re.compile(r"(?<![\w*])[\w*]*+\Z")
_WORD_AFTER = re.compile(r"[\w*]{0,60}")
_GENDER_ENDING = re.compile(r"(?i)innen|(?:in|e?[mnrs]|e|[ao]s?)\b")


def as_commonmark(text: str, fields: Mapping[str, Any]) -> str:
    """With HTML for what CommonMark lacks. `fields` are those of the front matter."""
    labels: set[str] = set()

    def variable(match: re.Match[str]) -> str:
        value = None if match["scope"] == "site" else fields.get(match["name"] or match["param"])
        return html.escape(str(value)) if isinstance(value, str | int | float) else match[0]

    def note_text(match: re.Match[str]) -> str:
        labels.add(match["label"])
        return f"\n<fn>\n\n{_INDENT.sub('', match['text']).strip()}\n\n</fn>\n"

    def note_mark(match: re.Match[str]) -> str:
        if match["text"]:
            return f"<fn>{match['text']}</fn>"
        return "" if match["label"] in labels or match["label"].isalnum() else match[0]

    text = _replaced(_VARIABLE, variable, _replaced(_ADDRESS_TEMPLATE, lambda _: "", text))
    text = expanded(text, (_shortcode(each) for each in _TEMPLATE_TAG.finditer(text) if not each["code"]))
    text = _replaced(_NOTE_MARK, note_mark, _replaced(_NOTE_TEXT, note_text, text))
    text = _replaced(_ATTRIBUTES, lambda _: "", text)
    text = _replaced(_STRUCK, lambda match: f"<del>{match['text']}</del>", text)  # the parser misses ~~20%~~15%
    text = _replaced(_ALERT, lambda match: _QUOTE_SIGN.sub("", match["text"]), text)  # a box, and no quotation
    return _replaced(_SPEAKER_LINE, lambda _: ">\n> — ", text)


def literal_star(state: StateInline, silent: bool) -> bool:
    """A rule for markdown-it. It keeps the stars of "Lehrer*innen", "amig*s", "3*4" and "f**k" as text."""
    text, at = state.src, state.pos
    stars = _STARS.match(text, at, state.posMax)
    if not stars or not text[at - 1 : at].isalnum() or not text[stars.end() : stars.end() + 1].isalnum():
        return False
    before = _WORD_BEFORE.findall(text[max(0, at - 60) : at])[0]
    after = _WORD_AFTER.findall(text[stars.end() : stars.end() + 60])[0]
    if len(stars[0]) > 1:
        is_literal = len(before) <= 3 and "*" not in before + after
    elif before[-1].isdigit() and after[0].isdigit():
        is_literal = True
    elif before.startswith("*") and not after.endswith("*"):  # "*Bild*s" is emphasis
        is_literal = after.lower() in ("in", "innen") or before.startswith("**")
    else:  # so is "un*believ*able", with its two stars in one word
        is_literal = bool(_GENDER_ENDING.match(after)) or "*" not in (before + after).strip("*")
    if is_literal:
        state.pending += "" if silent else stars[0]
        state.pos = stars.end()
    return is_literal


def _shortcode(tag: re.Match[str]) -> Shortcode:
    arguments = tag["arguments"].removesuffix("-")
    return Shortcode(tag.start(), tag.end(), tag["name"].lower(), arguments, bool(tag["closing"]), is_sure=True)


def _replaced(pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str], text: str) -> str:
    return pattern.sub(lambda match: match["code"] or replacement(match), text)

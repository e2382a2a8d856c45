"""Where a paragraph quotes somebody."""

import re

from plainpress.tasks.result import Span

DOUBLE_MARKS = '"“”„«»'
SINGLE_MARKS = "'‘’‚‹›"
MARKS = DOUBLE_MARKS + SINGLE_MARKS

_DIALOGUE_DASH = re.compile(r"(?:[—–]|--?) ")
_DEEPEST = 4  # quotations inside one another
_PLURAL_OWNER = re.compile(r"s['’] [^'‘’]{0,300}[.,!?]['’]")  # "the players' union", where a later mark closes
_MARK = re.compile(f"``|''|[{MARKS}]")


def find_quotations(text: str, paragraph: Span) -> list[Span]:
    """The outermost quotations, with their marks. When in doubt, more counts as quoted rather than less.

    The same mark opens in one country and closes in another, so a mark's side follows from the spaces around it.
    """
    start, end = paragraph
    if _DIALOGUE_DASH.match(text, start):
        return [paragraph]
    quotations: list[Span] = []
    opened: list[tuple[int, bool]] = []  # offset, and whether the mark is a double one
    for mark in _MARK.finditer(text, start, end):
        double = len(mark[0]) == 2 or mark[0] in DOUBLE_MARKS
        before = text[mark.start() - 1] if mark.start() > start else " "
        after = text[mark.end()] if mark.end() < end else " "
        is_open = any(kind == double for _, kind in opened)
        if not double and _is_apostrophe(text, mark.start(), before, after, is_open):
            continue
        leads = before.isspace() or before in "([—–-/" or (before in ":" + MARKS and after.isalnum())
        trails = after.isspace() or (after in ".,;:!?)]" and not text.startswith("...", mark.end()))
        if (leads and not trails) or (leads == trails and not is_open and (leads or after.isalnum())):
            # Inside a quotation, a straight opening mark continues the same speech; a curly one opens a nested
            # quotation.
            is_inner = mark[0] in "“„«»" and before.isspace() and text[mark.start() - 2] not in ".!?"
            if not is_open or (is_inner and len(opened) < _DEEPEST):
                opened.append((mark.start(), double))
        elif is_open:
            while (outer := opened.pop())[1] != double:
                pass
            if not opened:
                quotations.append((outer[0], mark.end()))
        elif double and not opened and not before.isdigit():  # it began in an earlier paragraph; 5" is a size
            quotations.append((quotations[-1][1] if quotations else start, mark.end()))
    if opened:
        quotations.append((opened[0][0], end))
    return quotations


def _is_apostrophe(text: str, offset: int, before: str, after: str, is_open: bool) -> bool:
    if before.isalnum():
        return after.isalnum() or not is_open or bool(_PLURAL_OWNER.match(text, offset - 1))
    return bool(re.match(r"\d\ds?\b|(?:em|n|til|s)\b", text[offset + 1 : offset + 6]))  # the '90s, rock 'n' roll

"""When and where a past event happened.

Before: Die Feuerwehr hat am Montag gegen 18 Uhr einen Hund aus dem Fluss gerettet.
After:  Die Feuerwehr hat einen Hund aus dem Fluss gerettet. Das war am Montag gegen 18 Uhr.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import end_of, feature, has_word, is_dash, is_pause, phrase
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.profile import Profile
from plainpress.tasks.interfaces.rule import Edit, piece
from plainpress.tasks.languages.de.clauses import TIME, main_verb, refilled
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.verbs import is_subjunctive, is_verb, verb_chain
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_LEAST_WORDS, _LEAST_LEFT = 3, 7
# These measure the phrase, or make the sentence true only with it.
_NEEDS_PHRASE = phrases(r"""
    erst, nur, noch, schon, bereits, allein, vor allem, sogar, erstmals, zuletzt, bis(?! zu), seit, zunächst, dagegen,
    (?:mehr|weniger)(?! als), am \w+sten, meisten, (?:größ|bes|höchs|stärks|schnells)te[mnrs]?, jeweils, ebenfalls,
    hingegen, insgesamt, prozent, zahl, statt, stattgefunden, l(?:ag|agen|ebte|ebten), wohnten?, dauerten?, endeten?,
    bl(?:ieb|ieben), st(?:and|anden), befand(?:en)?, geboren, galt, betrug, kosteten?, herrschten?, ereigne\w+,
    passiert\w*, gesch(?:ah|ehen), geplant, vorgesehen, angesetzt, erwartet, aufgerufen, rief(?:en)?, angekündigt,
    kündigten?, eingeladen, lud(?:en)?, abgesagt, warnten?, gewarnt, gemeldet, begab(?:en)?, (?:ers|letz)te[mnrs]?
""")
# "Das war" could date one of these.
_EVENT = phrases(r"""
    \S*(?:mord|tötung|anschl[aä]g|attentat|angriff|attacke|überf[aä]ll|unf[aä]ll|unglück|havarie|absturz|br[aä]nd|feuer
    |explosion|flut|hochwasser|beben|krieg|raub|diebstahl|einbruch|streik|protest|demo|demonstration|veranstaltung|wahl
    |sieg|niederlage|rücktritt|festnahme|vorf[aä]ll)(?:e|en|es|n|s)?, tat(?:en)?, tod(?:es)?
""")
_OTHER_PHRASE = phrases("von, vom, durch, mit, gegen, für, wegen, über, unter, aus, zu[mr]?")
_EVENTS_WITH_SEIN = tuple(
    words("worden kommen storben gangen flogen fahren entstanden stürzt ausgebrochen schwunden unglückt gelangt prallt")
)
_MAY_GO_ON = words("von vom gegen mit zwischen über zur zum bei an am")
_FOCUS = phrases("auch, und, oder, sowie, etwa, gerade, ausgerechnet")
_POINTS_BACK = phrases(r"er, sie, ih[mnr]\w*, sein\w+, de(?:ss|r)en, diese\w?, da(?:bei|von|zu|r[aeiouü]\w+)")
# "Das war nach dem Brand" would keep the order and lose the reason.
_CAUSE = phrases(r"""
    nach (?:\S+ ){0,2}\S*(?:unfall|brand|feuer|anschlag|angriff|überfall|explosion|zusammensto(?:ß|ss)|absturz|streit
    |unglück)
""")
_OCCASION = phrases(r"""
    (?:bei|beim|nach|während) (?:(?:eine[mrs]|de[mrs]) )?(?:(?-i:[a-zäöü])\S+e[nr] )?\S*(?:konferenz|besuch|treffen
    |kontrolle|sitzung|veranstaltung|unfall|brand|feuer|anschlag|angriff|überfall|einsatz|razzia|durchsuchung|explosion
    |spiel|duell|demonstration|kundgebung|turnier|zusammensto(?:ß|ss)|absturz|streit|unglück|gipfel
    |parteitag|auftritt)e?s?,
    (?:auf|in) (?:eine[mr]|de[mr]) \S*(?:konferenz|sitzung|parteitag|treffen|kundgebung),
    im \S*(?:duell|finale|(?<!bei)spiel)
""")


def propose(sentence: ParsedSentence, profile: Profile) -> Iterator[Edit]:
    doc, root = sentence.doc, main_verb(sentence)
    if root is None or not _is_one_past_event(root) or doc[0].tag_ == "KON":
        return
    if any(token.dep_ == "oa" for token in doc[: root.i]):
        return  # after "Sein Tor schoss er", the time is the news
    for start in (0, *_places_in_clause(root)):
        setting = doc[: root.i] if not start and _is_occasion(doc[: root.i]) else _setting(root, start)
        if sum(not token.is_punct for token in setting) < _LEAST_WORDS or (not start and setting.end != root.i):
            continue
        after = doc[setting.end :]
        if not _may_leave(setting, doc[:start], after):
            continue
        rest = piece(doc[:start], doc[setting.end :]) if start else refilled(root, end_of(doc))
        if rest and len(rest) >= _LEAST_LEFT:
            yield Edit((rest, piece("das war", setting)), refers_back=True)
            return


def _may_leave(setting: Span, before: Span, after: Span) -> bool:
    """Whether the other words neither need the phrase nor point into it."""
    if _NEEDS_PHRASE.search(f"{before.text} {after.text}") or _FOCUS.search(before[-2:].text):
        return False
    if _CAUSE.search(setting.text):
        return False
    if any(_EVENT.fullmatch(token.text) and token.dep_ != "sb" for token in (*before, *after)):
        return False
    if before and _OTHER_PHRASE.search(TIME.sub("", setting.text)):
        return False  # after the verb, it may be the verb's: "bei einem Unfall von einem Auto erfasst"
    is_only_time = bool(TIME.fullmatch(setting.text))
    return is_only_time or (not (_POINTS_BACK.search(after.text) and not before) and not has_word(after, ("dort",)))


def _is_occasion(front: Span) -> bool:
    """ "Bei einem Unfall auf der Autobahn", if it is all that stands before the verb."""
    is_plain = not any(is_pause(token) or is_verb(token) or token.tag_ == "PPOSAT" for token in front)
    return len(front) > _LEAST_WORDS and is_plain and bool(_OCCASION.match(front.text))


def _is_one_past_event(root: Token) -> bool:
    """With a second clause, "Das war" could date either. A relative clause in the middle does no harm."""
    doc, chain = root.doc, verb_chain(root)
    others = [token for token in doc if is_verb(token) and token not in chain]
    is_enclosed = all(verb.i < chain[-1].i and any(a.dep_ == "rc" for a in (verb, *verb.ancestors)) for verb in others)
    if not is_enclosed or any(token.tag_ in ("PTKZU", "VVIZU") for token in doc):
        return False
    if any(map(is_dash, doc)) or has_word(doc, (";", ":")) or is_subjunctive(root):
        return False
    if any(cue.search(doc.text) for cue in (CUES.negation, CUES.hedge)):
        return False
    if root.lower_ in ("ist", "sind", "war", "waren"):  # "ist geschlossen" is a state
        return len(chain) > 1 and chain[1].lower_.endswith(_EVENTS_WITH_SEIN)
    return GRAMMAR.is_past(root) and not root.tag_.startswith("VM")


def _places_in_clause(root: Token) -> Iterator[int]:
    """After the verb, a pronoun or a person. After another noun, the phrase may belong to that noun."""
    yield root.i + 1
    for token in root.doc[root.i + 1 : -3]:
        subject = GRAMMAR.subject_of(root)
        ends_subject = subject is not None and token == subject.right_edge and _is_actor(subject)
        is_free = token.nbor().dep_ == "mo" and token.nbor().head in verb_chain(root) and token.tag_ == "NE"
        if token.tag_ in ("PPER", "PRF", "ADV") or ends_subject or is_free:
            yield token.i + 1


def _is_actor(subject: Token) -> bool:
    is_plain = not any(token.tag_.startswith("APPR") for token in phrase(subject))
    return is_plain and (subject.tag_ == "NE" or not subject.lower_.endswith(("ung", "fall", "brand", "spiel")))


def _setting(root: Token, start: int) -> Span:
    """The phrases of time and place that follow one another from here. One of them must give a time."""
    doc, end, has_time = root.doc, start, False
    while end < len(doc) - 1:
        rest = doc[end:]
        if match := TIME.match(rest.text):
            found = doc.char_span(rest.start_char, rest.start_char + match.end(), alignment_mode="expand")
            end, has_time = found.end if found else len(doc), True
        elif _OCCASION.match(rest.text) and doc[end].head in verb_chain(root) and _is_occasion(phrase(doc[end])):
            end, has_time = doc[end].right_edge.i + 1, True
        elif _is_place(doc[end], root):
            end = doc[end].right_edge.i + 1
        else:
            break
    if end >= len(doc) or not has_time:
        return doc[:0]
    after = doc[end]
    if not TIME.fullmatch(doc[start:end].text) and (after.lower_ in _MAY_GO_ON or after.is_title):
        return doc[:0]
    is_cut_short = after.text in (",", "(", "des", "und", "oder", "Ortszeit", "früh") or (
        start <= after.head.i < end and not after.is_punct
    )
    return doc[:0] if is_cut_short else doc[start:end]


def _is_place(opener: Token, root: Token) -> bool:
    """ "In Erfurt" or "im Norden von Erfurt", where something happened. Not "in die Schweiz", where somebody went."""
    place = phrase(opener)
    if opener.lower_ not in ("in", "im", "unweit", "nahe") or place.start != opener.i or len(place) < 2:
        return False
    is_direction = feature(place[1], "Case") == "Acc" and place[1].tag_ == "ART"
    has_other = any(token.tag_.startswith("APPR") and token.lower_ not in ("in", "im", "bei", "von") for token in place)
    has_number = any(token.tag_ == "CARD" for token in root.doc[place.end :])
    is_counted = has_number and root.lower_ in ("gab", "wurden", "waren")  # the place limits the number
    is_named = place[1].tag_ != "PPOSAT" and any(token.ent_type_ == "LOC" for token in place[-3:])
    return is_named and not (is_direction or has_other or is_counted)

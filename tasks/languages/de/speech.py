"""What the rules that set a statement apart from its speaker have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import feature, has_word, is_dash, is_pause, next_pause, phrase
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.interfaces.rule import Piece, Word, piece
from plainpress.tasks.languages.de.clauses import is_time, main_verbs
from plainpress.tasks.languages.de.cues import CUES
from plainpress.tasks.languages.de.grammar import GRAMMAR
from plainpress.tasks.languages.de.verbs import is_finite, is_subjunctive, is_verb, separate
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_MARKS = frozenset('"„“”«»')
_FIRST_PERSON = phrases(r"ich, mir, mich, wir, uns, unser\w*, mein(?:e[mnrs]?)?")
# In "sagte Berg der Zeitung", the paper is told. It is no part of the speaker.
_AUDIENCE = phrases(r"""
    dem, den, gegenüber, auf, bei, beim, laut, mit, nach, zu, zum, zur, vor, über, unter, am, in eine[mr],
    vergangene[ns]?, letzte[ns]?, diese[ns]?, anfang, mitte, ende, gestern, heute,
    (?:mon|diens|donners|frei|sams|sonn)tag\w*,
    im \S*(?:gespräch|interview|funk|radio|fernsehen|blatt|magazin|journal), (?:im )?(?:mdr|orf|ard|zdf|srf)\S*
""")
_MEDIA = phrases(r"der (?:\S+ )?(?:\"\S*|apa|dpa|afp|\S*(?:agentur|zeitung|presse|post|mediengruppe))")
_OFFICES = ("sprecher", "sprecherin", "chef", "chefin", "leiter", "leiterin", "reporter", "reporterin", "redakteur")
# Nouns for those who can say something, by their article. The tagger's gender is too often wrong.
_BODIES = {
    "die": words("""
        polizei anwaltschaft gewerkschaft feuerwehr behörde regierung verwaltung kommission stadt gemeinde firma bahn
        organisation stiftung agentur zeitung studie kanzlei wache bank partei kammer direktion armee universität klinik
        schule initiative gruppe fraktion union vereinigung gesellschaft anstalt leitung zentrale inspektion
        sprecherin ministerin chefin präsidentin leiterin meisterin expertin forscherin anwältin richterin
    """),
    "das": words("ministerium amt gericht institut unternehmen militär haus museum gymnasium zentrum büro präsidium"),
    "der": words("""
        verband verein konzern dienst sprecher minister chef leiter bürgermeister forscher anwalt richter trainer
        bund ankläger kommandant obmann vorstand kapitän pfarrer bischof
        landkreis veranstalter betreiber hersteller sender politiker kanzler direktor professor geschäftsführer
    """),
}
_PEOPLE = phrases(r"""
    \S*(?:präsident|experte|jährige|vorsitzende|wissenschaft(?:l)?er|loge|autor|ermittler|obmann|abgeordnete)(?:n|en|in)?,
    \S*(?:forscher|behörden|veranstalter|grünen)
""")
# These speak of other people, so an "er" or "sie" in their statement is seldom they themselves.
_SPEAKS_OF_OTHERS = phrases(r"\S*(?:sprecher|anwalt|anwältin|richter|verteidiger|ermittler|zeug|arzt|ärztin)(?:in|e)?")
_MALE, _FEMALE_OR_PLURAL = phrases(r"er, ih[mn], sein(?:e[mnrs]?)?"), phrases(r"sie, ihnen, ihr(?:e[mnrs]?)?")
# Alone, these lean on a name before them: "In Chile …, so die Regierung", "Opel …, so der Konzern".
_OF_A_PLACE = phrases(r"\S*(?:regierung|ministerium|armee|militär)s?")
_OF_A_FIRM = phrases(r"\S*(?:konzern|unternehmen|firma|hersteller|bauer|verein|verband|partei|klub|club)(?:e?s)?")
_LOCAL = phrases(r"""
    \S*(?:haus|klinik(?:um)?|spital|schule|polizei|feuerwehr|anwaltschaft|gericht|universität|museum|botschaft|werk)(?:e?s)?
""")
_THE_LATTER = words("dieser diese diesen diesem dessen deren jener letzterer letztere")


def article_for(noun: Token, lemma: str | None = None) -> str | None:
    """The article of a singular noun for somebody who can speak."""
    word = (lemma or noun.text).lower()
    return next((article for article, nouns in _BODIES.items() if word.endswith(tuple(nouns))), None)


def can_speak(named: Span) -> bool:
    """ "So der Minister" names a speaker, but "so der Plan" and "so Bergs Vorwurf" do not."""
    head = next((token for token in named if token.tag_ == "NN"), None)
    if head is None or (head == named[-1] and head.ent_type_ == "PER" and len(named) == 1):
        return named[-1].tag_ == "NE" or named[0].tag_ == "NE" or named.text in ("er", "sie") or head is not None
    is_after_name = named[0].ent_type_ == "PER" and not head.nbor(-1).is_title
    return is_after_name or article_for(head) is not None or bool(_PEOPLE.fullmatch(head.text))


def speaker_at(start: Token, end: int) -> Span | None:
    """The noun phrase that starts here, without the time, the occasion and the audience that follow it."""
    doc = start.doc
    if start.tag_ == "PPER":
        return doc[start.i : start.i + 1]
    is_noun_phrase = start.tag_ in ("ART", "ADJA", "PIAT", "CARD") or start.text[0].isupper()
    if not is_noun_phrase or start.lower_ in ("dem", "den", "einem", "des"):
        return None
    at, has_noun = _after_participle_phrase(start, end), False
    while at < end and not (has_noun and _ends_speaker(doc[at], start)):
        has_noun |= doc[at].text[0].isupper() and (doc[at].tag_ != "ADJA" or at == end - 1)
        closes = next((token.i for token in doc[at:end] if token.text == ")"), end - 1)
        at = closes + 1 if doc[at].text == "(" else at + 1
    named = doc[start.i : at]
    rest = doc[at : min(end, next_pause(doc, at))]
    if _goes_on_later(named, rest) or _may_be_seat(named, rest):
        return None
    return named if has_noun and named[-1].tag_ not in ("ART", "APPR", "APPRART", "KON") else None


def _after_participle_phrase(start: Token, end: int) -> int:
    """In "der in Wien lebende Autor", the place of "lebende". Else that of the first word."""
    if start.tag_ != "ART" or not start.nbor().tag_.startswith("APPR"):
        return start.i
    inside = start.doc[start.i + 2 : min(end, next_pause(start.doc, start.i)) - 1]
    return next((token.i for token in inside if token.tag_ == "ADJA" and token.nbor(-1).tag_ in ("NN", "NE")), start.i)


def _goes_on_later(named: Span, rest: Span) -> bool:
    """In "Bergs nach Wien gezogene Frau", the speaker is not yet complete at the preposition."""
    is_name = named[-1].ent_type_ == "PER" and not named[-1].text.endswith("s")
    has_attribute = not is_name and any(t.tag_ == "ADJA" and t.nbor(-1).tag_ in ("NN", "NE") for t in rest[1:])
    has_subject = any(token.dep_ == "sb" and token.ent_type_ != "ORG" and not token.is_upper for token in rest)
    has_person = any(token.ent_type_ == "PER" and not token.is_upper for token in rest)
    articles = (token for token in named[:-1] if token.tag_ == "ART" and token.nbor().tag_.startswith("APPR"))
    opens_attribute = any(_after_participle_phrase(article, named.end) == article.i for article in articles)
    return has_attribute or has_subject or has_person or opens_attribute


def _may_be_seat(named: Span, rest: Span) -> bool:
    """In "Berg von der Nordbau GmbH in Kiel", the place may be the firm's, or where Berg spoke."""
    is_place = len(rest) > 1 and rest[0].text == "in" and rest[1].ent_type_ == "LOC"
    return is_place and has_word(named, ("von", "vom", "gmbh", "ag")) and named[-1].ent_type_ != "PER"


def _ends_speaker(token: Token, start: Token) -> bool:
    before, rest = token.nbor(-1), token.doc[token.i :].text
    if before.tag_ in ("ART", "ADJA", "APPR", "APPRART", "KON"):
        return is_pause(token)
    if is_pause(token) or is_time(token) or _AUDIENCE.match(rest) or (token.is_lower and is_verb(token)):
        return True
    if token.lower_ in ("der", "die", "das", "ein", "eine", "einer", "einen", "einem"):
        is_told = _MEDIA.match(rest) and not before.lower_.endswith(_OFFICES)
        return token.lower_ not in ("der", "einer") or bool(is_told) or before.ent_type_ == "PER"
    if token.is_lower and token.tag_ in ("ADJA", "PIAT", "PIS") and not before.text.endswith("s"):
        return True
    if token.tag_ in ("APPR", "APPRART"):
        is_bound = token.dep_ in ("mnr", "pg") and token.head.i >= start.i and before.ent_type_ != "PER"
        is_employer = token.lower_ == "im" and article_for(token.nbor()) == "das"
        if token.lower_ == "in" and token.nbor().ent_type_ == "LOC" and _LOCAL.fullmatch(before.text):
            return False  # the place tells which one
        return token.lower_ not in ("von", "vom", "aus", "für", "durch") and not is_bound and not is_employer
    return token.is_lower and token.tag_ in ("ADV", "ADJD", "PTKVZ", "PROAV", "PPOSAT", "PRF", "PTKNEG", "APPO")


def as_opening(clause: Span) -> tuple[Piece, Span] | None:
    """For "wie die Stadt am Montag mitteilte", the words "die Stadt teilte am Montag mit", and the speaker."""
    doc, verb = clause.doc, clause[-1]
    if clause[0].lower_ != "wie" or len(clause) < 3 or any(map(is_pause, clause)) or any(map(is_finite, clause[:-1])):
        return None
    named, parts = speaker_at(clause[1], verb.i), separate(verb.text)
    if named is None or parts is None or not verb.is_lower or verb.tag_.endswith("PP"):
        return None
    if not CUES.asserting.match(f"{parts[1]} {parts[0]}".strip()):
        return None
    return piece(named, Word(parts[1], verb), doc[named.end : verb.i], Word(parts[0], verb) if parts[0] else ()), named


def is_liftable(sentence: ParsedSentence, said: Span, tag: Span) -> bool:
    """Whether all of `said` is the speaker's, and nothing in it or in the tag depends on their order."""
    unquoted = [token for token in said if not sentence.quotation_at(token)]
    if any(token.text in _MARKS for token in unquoted):
        return False  # a quotation whose other end is unknown
    if said[:1].text.lower() == "denn":
        return False  # it gives the writer's reason for the sentence before
    verbs = main_verbs(unquoted)
    moods = [is_subjunctive(verb) for verb in verbs]
    if is_unmarked_speech(sentence, said):
        return False  # it may be the end of longer speech that has lost its marks
    if any(moods) and not moods[0] and feature(verbs[0], "Number") != "Plur":
        return False  # the first clause is the writer's own
    if len(verbs) > 1 and not all(moods) and any(map(is_dash, unquoted)):
        return False
    # In "so der Verein auf seiner Website", the pronoun means the speaker.
    others = (token for token in tag if token.i < tag.start + 3 or token.nbor(-1).lower_ not in ("in", "auf"))
    points_back = has_word(others, CUES.personal_pronouns - {"er", "sie"} | {"dessen", "deren", "dieser", "diese"})
    names_source = CUES.sourcing.search(" ".join(token.text for token in unquoted))
    return not (unquoted and (points_back or names_source))


def is_unmarked_speech(sentence: ParsedSentence, said: Span) -> bool:
    return any(_FIRST_PERSON.fullmatch(token.text) and not sentence.quotation_at(token) for token in said)


def may_go_on(sentence: ParsedSentence, said: Span, speaker: Span) -> bool:
    """Whether these are a person's own words without marks, which often go on after the tag."""
    is_person = speaker.text in ("er", "sie") or any(token.ent_type_ == "PER" for token in speaker)
    unquoted = [token for token in said if not sentence.quotation_at(token)]
    verbs = main_verbs(unquoted)
    is_indirect = said[0].lower_ == speaker.text or any(is_subjunctive(token) for token in unquoted if is_finite(token))
    return is_person and bool(verbs) and not is_indirect


def keeps_references(sentence: ParsedSentence, said: Span, speaker: Span) -> bool:
    """Whether each pronoun still means the same person when the speaker moves before the statement."""
    unquoted = [token for token in said if not sentence.quotation_at(token)]
    if speaker.text in ("er", "sie"):  # it may mean somebody whom the statement names
        is_same = said[0].lower_ == speaker.text and is_subjunctive(said[1])
        return is_same or not any(_may_be_meant(token, speaker[0]) for token in unquoted)
    if speaker.text == "es":
        return True
    head = next((token for token in speaker if token.tag_ == "NN"), speaker[-1])
    if _leans_on_name(speaker, head, said):
        return False
    is_body = article_for(head) is not None and not head.lower_.endswith(("er", "in", "chef", "ent"))
    is_reported = all(map(is_subjunctive, main_verbs(unquoted)))
    may_be_own = is_reported and not is_body and not _SPEAKS_OF_OTHERS.search(speaker.text)
    article = speaker[0].lower_ if speaker[0].tag_ == "ART" else article_for(head)
    rivals = {"der": (_MALE,), "ein": (_MALE,), "die": (_FEMALE_OR_PLURAL,), "eine": (_FEMALE_OR_PLURAL,), "das": ()}
    for token in unquoted:
        if token.dep_ == "sb" and token.tag_ in ("NN", "NE"):
            break  # later pronouns have a nearer noun
        if token.lower_ in _THE_LATTER and token.tag_ != "PDAT":
            return False
        fits = any(each.fullmatch(token.text) for each in rivals.get(article or "", (_MALE, _FEMALE_OR_PLURAL)))
        if fits and token.tag_ in ("PPER", "PPOSAT") and not may_be_own:
            return False
    return True


def _leans_on_name(speaker: Span, head: Token, said: Span) -> bool:
    """Whether only a name in the statement may tell which government or firm speaks."""
    if head != speaker[-1] and head.nbor().tag_ == "NE":
        return False
    if _OF_A_PLACE.fullmatch(head.text):
        return any(token.ent_type_ == "LOC" for token in said)
    has_name = any(token.ent_type_ == "ORG" or token.tag_ == "NE" for token in said)
    return has_name and any(_OF_A_FIRM.fullmatch(token.text) for token in speaker)


def _may_be_meant(token: Token, pronoun: Token) -> bool:
    if token.ent_type_ == "PER" or (token.lower_ in _THE_LATTER and token.tag_ != "PDAT"):
        return True
    is_male = feature(token, "Gender") == "Masc" and feature(token, "Number") == "Sing"
    return token.tag_ == "NN" and token.dep_ in ("sb", "oa", "da") and is_male == (pronoun.text == "er")


def is_one_statement(said: Span) -> bool:
    """Whether no main clause follows the first one, except in reported speech or with the same subject."""
    later = main_verbs(said.doc[next_pause(said.doc, said.start) : said.end])
    first = next(filter(is_finite, said), None)
    return not any(map(is_dash, said)) and all(verb == first or _goes_on(verb) for verb in later)


def _goes_on(verb: Token) -> bool:
    return is_subjunctive(verb) or (verb.dep_ == "cj" and GRAMMAR.subject_of(verb) is None)


def subject_words(verb: Token, end: int) -> tuple[Token, ...]:
    subject = GRAMMAR.subject_of(verb)
    return () if subject is None else tuple(token for token in phrase(subject) if token.i < end and token.text != ",")

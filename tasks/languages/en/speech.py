"""Whether English words can stand after "… said:" as that speaker's statement."""

from __future__ import annotations

from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import follows_pause, has_word, is_dash, is_pause
from plainpress.tasks.interfaces.parsed_sentence import ParsedSentence
from plainpress.tasks.languages.en.cues import CUES
from plainpress.tasks.languages.en.grammar import GRAMMAR
from plainpress.tasks.languages.en.mentions import is_somebody, loose_pronoun
from plainpress.tasks.languages.shared.clauses import resumes
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

# What a speaker does rather than reports. After "but" or a comma, these resume the journalist's sentence.
_SPEECH_ACTS = phrases(r"""
    (?:declin|refus|urg|accus|prais|blam|promis|pledg|apologi[sz]|critici[sz]|describ|cit|defend|dismiss|reject|call
    |point|vow|thank|hail|unveil|launch|visit|address|appeal|offer|express|welcom|demand|attack|stopp|ask|hint|rul
    |warn|add|insist|claim|argu|not|stress|suggest|announc|report|admitt|explain|predict|refer+|prepar|arriv)(?:e[sd]|ed|s|ing),
    den(?:ies|ied|ying), gave, giving, spoke, speaking, saying, telling, said, says, told, did, left
""")
_FOR_A_NAME = phrases("""
    the (?:firm|company|group|club|band|airline|retailer|carmaker|comedian|singer|actor|actress|star|player|striker)
""")
_LINKS = words("as when after while before")
_NEW_TURNS = words("but and yet although though while whereas however despite")
_BACKSHIFTED = words("would could might should had")
_PARTICIPANTS = words("i me my we us our you your")
_NO_OPENERS = words("""
    how what why whether who which where that to as so and but or yet asked speaking writing referring commenting
""")


def is_statement(sentence: ParsedSentence, said: Span, *, is_past: bool) -> bool:
    """`is_past` is the tense of the verb of saying."""
    own = [token for token in said if not sentence.quotation_at(token)]
    first = next((token for token in said if not token.is_punct), None)
    if first is None or not any(map(GRAMMAR.is_finite, said)):
        return False
    if first.lower_ in _NO_OPENERS and not (first.lower_ == "that" and GRAMMAR.role(first) != "subordinator"):
        return False
    if GRAMMAR.is_finite(first) or any(token.lower_ in _PARTICIPANTS and token.text != "US" for token in own):
        return False
    if sum(map(is_dash, own)) % 2 or CUES.sourcing.search(" ".join(token.text for token in own)):
        return False  # what follows a dash is often the journalist's
    return not any(_may_end_statement(token, said, is_past) for token in own if said.start < token.i < said.end - 1)


def _may_end_statement(token: Token, said: Span, is_past: bool) -> bool:
    """Whether the journalist's own words may begin here."""
    rest = token.doc[token.i + 1 : said.end]
    following = next((word for word in rest if word.pos_ != "ADV"), rest[0])
    finite = next(filter(GRAMMAR.is_finite, rest), None)
    is_act = following.pos_ in ("VERB", "AUX") and bool(_SPEECH_ACTS.fullmatch(following.text))
    if is_pause(token):  # ", with a spokesman adding …" brings in another speaker
        has_speaker = following.lower_ == "with" and any(
            word.tag_ == "VBG" and CUES.reporting.fullmatch(word.text) for word in rest
        )
        return is_act or has_speaker
    if token.lower_ in _LINKS and (is_act or (following.pos_ == "PRON" and _SPEECH_ACTS.fullmatch(rest[1:2].text))):
        return True  # "… as he launched the campaign"
    if token.lower_ in _NEW_TURNS and following.lower_ == "that":
        return True
    if finite is None:
        return False
    if token.lower_ in ("who", "which", "whose", "where"):  # background: on a person, in passing, or in another tense
        is_aside = token.lower_ in ("who", "whose") or any(resumes(GRAMMAR, word) for word in rest)
        return follows_pause(token) and (is_aside or (is_past and finite.tag_ in ("VBZ", "VBP")))
    if token.lower_ not in _NEW_TURNS:
        return False
    if is_act:
        return True
    is_comment = is_pause(rest[0]) or has_word(token.doc[rest.start : finite.i], ("this",))
    if is_comment and is_past and finite.tag_ in ("VBZ", "VBP"):  # "and, in practice, this means …"
        return True
    is_same_voice = finite.lower_ in _BACKSHIFTED or following.lower_ in ("it", "he", "she", "they", "there")
    if following == finite:  # "said the firm was sound but sold his shares"
        is_about_speaker = said[0].lower_ in ("it", "he", "she", "they")
        is_other_tense = is_past and finite.tag_ in ("VBZ", "VBP")
        is_main_verb = finite.pos_ == "VERB" and CUES.asserting.fullmatch(finite.head.text) is not None
        return not is_same_voice and finite.tag_ != "MD" and (is_about_speaker or is_other_tense or is_main_verb)
    return (follows_pause(token) or token.lower_ == "but") and not is_same_voice


def is_quotation(sentence: ParsedSentence, said: Span) -> bool:
    quotation = sentence.quotation_at(said[0])
    return quotation is not None and all(sentence.quotation_at(token) == quotation for token in said if token.is_alpha)


def connective(doc: Doc) -> Span:
    """An opening "But" or "However,". It is the journalist's, and so stays before the speaker."""
    if doc[0].lower_ in ("however", "meanwhile") and doc[1].text == ",":
        return doc[:2]
    return doc[: int(doc[0].lower_ in ("but", "and", "yet"))]


def may_precede(speaker: Span, said: Span) -> bool:
    """Whether the speaker can move before the claim, and leave each pronoun with its person."""
    if loose_pronoun(said) and any(map(is_somebody, speaker)):
        return False  # in "He will appeal, Lee said", it is seldom Lee who will
    if _FOR_A_NAME.fullmatch(speaker.text) and any(token.ent_type_ in ("ORG", "PERSON") for token in said):
        return False  # only that name may tell which firm speaks
    # In "Lee will appeal, her lawyer said", the pronoun must not come before the name.
    has_pronoun = has_word(speaker, CUES.personal_pronouns)
    return not has_pronoun or not any(token.pos_ == "PROPN" and GRAMMAR.role(token) == "subject" for token in said)

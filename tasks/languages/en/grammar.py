"""English grammar for the guard and the shared rules."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, ClassVar

from plainpress.tasks.analysis.syntax import follows_pause, full_name, has_word, is_pause
from plainpress.tasks.interfaces.rule import Part, Piece, Word, piece
from plainpress.tasks.languages.en import relatives
from plainpress.tasks.languages.en.cues import CUES
from plainpress.tasks.languages.en.mentions import has_rival_pronoun, may_be_they, mention
from plainpress.tasks.languages.en.verbs import lemma
from plainpress.tasks.languages.shared.grammar import FixedOrderGrammar, Link, MainClause
from plainpress.tasks.languages.word_lists import phrases, word_map, words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

# Past forms that cannot be participles, and so cannot share a "was" or "has".
_NO_INFINITIVE = words("said told made won lost left held led met sold spent sent paid brought bought kept built")
_AIM = phrases(r"in order to, so as to, so that, in an? (?:bid|attempt|effort) to, with the (?:aim|intent\w*)")
_ONLY_PAST = words("""
    was were did went came became took gave saw began fell rose grew ran wrote spoke broke chose drew drove flew knew
    threw withdrew wore has had
""")
_EVENT_PARTICIPLES = words("""
    founded formed created launched released published written directed built born established introduced developed
    conducted commissioned signed filmed appointed elected
""")
_STATE_PARTICIPLES = words("based known called owned headquartered")
# These last only as long as their subject does, so they need a sentence in the present.
_PRESENT_PARTICIPLES = words("aimed designed intended controlled valued expected scheduled")
# After these, a time is that of what is shown: "The film showed the town after the dam broke".
_DEPICTING = words("showed shown described recalled remembered depicted portrayed documented examined")
# In "was arrested and admitted the theft" the second verb is active. Only words such as these show that it is not.
_PASSIVE = phrases(r"""
    charged with, (?:taken|flown|sentenced|ordered) to, given, (?:jailed|banned) (?:for|from), fined [£$\d]\S*,
    released (?:on bail|without), replaced by
""")
# With an object, these are active. "Awarded" or "named" may be passive even then.
_ACTIVE = words("""
    attracted won scored reached received earned suffered admitted lost spent included featured joined helped faced
    played produced raised recorded enjoyed missed needed
""")
# In "the noise will stop and let us sleep", the cause is the stopping, and not the noise.
_CAUSATIVES = words("let allow enable make give leave help force cause free bring")
_DURATION = phrases(r"(?<!last\s)(?<!this\s)(?:second|minute|hour|day|week|month|year|decade)s?$")
_PLURAL = words("are were have")
NO_EVENTS = words("be is are was were been has have had come came comes happened occurred began started remained")


def follows_duration(link: Token) -> bool:
    """In "two days after", the link measures from an event. In "last week after", it does not."""
    return _DURATION.search(link.doc[: link.i].text) is not None


class EnglishGrammar(FixedOrderGrammar):
    roles = word_map("""
        nsubj=subject nsubjpass=subject csubj=subject expl=subject dobj=object dative=object attr=predicate
        acomp=predicate conj=conjunct cc=coordinator relcl=relative advcl=adverbial ccomp=complement xcomp=infinitive
        acl=participle appos=apposition mark=subordinator aux=auxiliary auxpass=auxiliary det=determiner
        compound=name amod=modifier advmod=adverb neg=adverb prep=preposition pobj=oblique punct=punctuation
    """)
    cues = CUES
    silent_coordinator, complementiser, also = "and", "that", "also"
    relative_opening = re.compile(r"(\w+ (of )?)?(which|whom|whose)\b")
    saying_verbs = words("said says added argued argues claimed claims warned warns insisted insists")
    trailing_links: ClassVar = {
        "because": Link("this is {}", "this was {}", needs_pause=False),
        "after": Link("this comes {}", "this came {}", needs_pause=False),
        # "this came as" is as ambiguous between cause and time as "as".
        "as": Link(None, "this came {}", needs_pause=False),
        "although": Link("however ,", "however ,", needs_pause=False),
        "though": Link("however ,", "however ,"),
        "whereas": Link("by contrast ,", "by contrast ,", needs_pause=False),
        "while": Link("meanwhile ,", "meanwhile ,", needs_pause=False),
        "when": Link(None, "this was {}", needs_pause=False),
        "because of": Link("this is {}", "this was {}", needs_pause=False, takes_clause=False),
        "due to": Link("this is {}", "this was {}", needs_pause=False, takes_clause=False),
        "thanks to": Link("this is {}", "this was {}", needs_pause=False, takes_clause=False),
        "despite": Link("this is {}", "this was {}", needs_pause=False, takes_clause=False),
        "amid": Link("this comes {}", "this came {}", needs_pause=False, takes_clause=False),
        "following": Link(None, "this came after", needs_pause=False, takes_clause=False),
    }
    leading_links = word_map("although=but though=but because=so")

    def is_finite(self, token: Token) -> bool:
        # The tagger takes the "m" of "£9m" for that of "I'm".
        return token.tag_ in ("VBD", "VBZ", "VBP", "MD") and token.lower_ not in ("m", "bn")

    def is_past(self, finite: Token) -> bool:
        return finite.tag_ == "VBD" or (finite.lower_ in ("has", "have") and finite.head.tag_ == "VBN")

    def is_sentence(self, piece: Doc) -> bool:
        root = piece[:].root
        subject = self.subject_of(root)
        is_noun = root.tag_ == "VBP" and subject is not None and subject.lower_ == "all"  # "and all race officials"
        return super().is_sentence(piece) and not (is_noun and root.pos_ == "VERB")

    def is_restrictive(self, pronoun: Token) -> bool:
        return super().is_restrictive(pronoun) and not (
            relatives.is_on_one_new_thing(pronoun) or relatives.is_share(pronoun) or relatives.is_on_name(pronoun)
        )

    def mention(self, noun: Token) -> Piece | None:
        return mention(noun)

    def subject_again(self, main: MainClause, end: int) -> Piece | None:
        assert main.subject is not None
        is_one = main.subject.tag_ in ("NN", "NNP") and not main.subject.conjuncts
        if is_one and has_word(main.doc[main.subject.i : main.finite.i], ("and",)) and main.finite.lower_ in _PLURAL:
            return None  # the parser has missed a second subject
        return piece("they") if may_be_they(main.subject, end) else mention(main.subject)

    def allows_link(self, main: MainClause, joint: Span) -> bool:
        word, following = joint[0].lower_, main.doc[joint.end]
        if self.is_finite(following):  # "as did her rival"
            return False
        if word == "while" and not follows_pause(joint[0]):  # "was hurt while he was training" is no second event
            is_event = not self.is_passive(main.head) and main.finite.tag_ != "MD"
            return is_event and following.pos_ in ("PROPN", "NOUN", "DET", "ADJ", "NUM")
        if word in ("after", "following", "when", "as") and main.head.lower_ in _DEPICTING:
            return False
        if word == "due" and following.pos_ in ("VERB", "AUX"):  # "due to open"
            return False
        if word == "because" and len(joint) == 1 and following.lower_ == "of":
            return False
        if word == "when" and (follows_pause(joint[0]) or main.finite.tag_ != "VBD"):  # it describes a date
            return False
        if word in ("because", "although", "though", "whereas", "while"):
            return True
        if word == "after" and follows_duration(joint[0]):
            return False
        if main.head.lower_ in NO_EVENTS or following.tag_ == "VBG":  # "This came" needs something that happened
            return False
        if word not in ("as", "after", "when"):
            return True
        if _has_second_event(main.doc[joint.end :], word):
            return False
        if word == "as" and any(token.tag_ == "TO" for token in main.doc[joint.end :]):
            return False  # in "He needed no help as the wall fell back to score", the infinitive is the main clause's
        verb = joint[0].head
        is_own_clause = self.role(verb) == "adverbial" and verb.head == main.head and following.pos_ != "SCONJ"
        is_comparison = word == "as" and has_word(main.doc[: joint.start], ("as", "so", "such", "same"))
        finite = self.finite_of(verb)
        return is_own_clause and not is_comparison and finite is not None and finite.tag_ == "VBD"

    def shared_verbs(self, main: MainClause, verb: Token, start: int) -> Piece | None:
        doc, own = main.doc, self.finite_of(verb)
        first = next(token for token in doc[start:] if token.pos_ != "ADV" or token == verb)
        if first not in (verb, own) or main.subject is None or main.subject.i > main.finite.i:
            return None
        if _AIM.search(doc[verb.i :].text):
            return None  # it may be the aim of both deeds
        if lemma(verb.lower_) in _CAUSATIVES and not self.child(main.head, "object"):
            return None
        is_saying = CUES.asserting.fullmatch(verb.text) is not None
        if is_saying and has_rival_pronoun(doc[:start], doc[verb.i :]):
            return None
        if is_saying and verb == own and self.child(verb, "complement") and not self.is_passive(main.head):
            may_share_have = main.finite != main.head and main.finite.lower_ in ("has", "have", "had")
            if not may_share_have and not any(token.tag_ in ("VBD", "VBN") for token in doc[main.head.i + 1 : start]):
                return ()
        if own is not None and own.tag_ == "VBZ" and (main.finite.tag_ == "VBP" or main.subject.tag_ == "NNS"):
            return None
        if own is not None and (own.pos_ == "AUX" or own.tag_ == "VBZ" or own.lower_ in _ONLY_PAST):
            return ()
        rivals = (
            ("VBD", "VBN")
            if verb.tag_ == "VBD" == main.finite.tag_ and (verb.lower_.endswith("ed") or verb.lower_ in _NO_INFINITIVE)
            else (verb.tag_, "VB", "VBN")
        )
        if any(token.tag_ in rivals and token.dep_ != "amod" for token in doc[main.head.i + 1 : start]):
            return None  # "plans to cut costs and raise prices"
        if main.finite == main.head:
            return () if verb.tag_ == main.head.tag_ else None
        auxiliaries = [child for child in main.head.lefts if self.role(child) == "auxiliary"]
        if self.is_passive(main.head) and first.i == start and _PASSIVE.match(doc[verb.i :].text):
            return piece(auxiliaries)
        if main.finite.lower_ in ("was", "were") and verb.lower_ in _ACTIVE and self.child(verb, "object"):
            return ()
        if len(auxiliaries) > 1 or first.i != start:
            return None
        is_future = main.finite.lower_ in ("will", "would", "must", "should") and verb.tag_ == main.head.tag_ == "VB"
        is_perfect = (
            main.finite.lower_ in ("has", "have", "had") and verb.tag_ in ("VBN", "VBD") and self.child(verb, "object")
        )
        return piece(main.finite) if is_future or is_perfect else None

    def aside(self, main: MainClause, named: Span, aside: Span) -> tuple[Piece, Piece] | None:
        subject = main.subject
        assert subject is not None
        if (name := full_name(aside)) and relatives.is_office(named, subject):
            return piece(aside, "is", named), piece(name)
        again = mention(subject)
        may_point_into_aside = has_word(main.doc[aside.end :], ("there",))
        if again is None or relatives.has_rival(subject, aside) or may_point_into_aside:
            return None
        predicate = self._aside_predicate(main, aside)
        return (piece(named, predicate), again) if predicate else None

    def _aside_predicate(self, main: MainClause, aside: Span) -> Part | None:
        head = aside.root
        if aside[0].lower_ in ("who", "which"):
            return aside[1:] if self.is_relative_subject(aside[0]) else None
        if head.head != main.subject:
            return None
        if aside[0].lower_ == "starring" and main.subject is not None and main.subject.tag_ in ("NN", "NNP"):
            return (Word("starred" if main.finite.tag_ == "VBD" else "stars", aside[0]), aside[1:])
        if head == aside[0] and head.tag_ == "VBN":
            return None if head.conjuncts or any(map(is_pause, aside)) else self.participle_predicate(main, aside)
        return relatives.as_predicate(aside) if head.head.pos_ == "PROPN" and relatives.describes(aside) else None

    def participle_predicate(self, main: MainClause, phrase: Span) -> Part | None:
        if main.subject is not None and main.subject.conjuncts:  # it may describe one of them or all
            return None
        # In a sentence about the past, the state may be over too. Only an aside on an organisation outlasts it.
        is_lasting = phrase.start > 0 and main.subject is not None and relatives.is_organisation(main.subject)
        is_current = is_lasting or (main.finite.tag_ != "VBD" and main.finite.lower_ != "would")
        is_plural = main.subject is not None and (main.subject.tag_ in ("NNS", "NNPS") or main.subject.lower_ == "they")
        if phrase[0].lower_ in _EVENT_PARTICIPLES and main.finite.tag_ != "MD":
            return ("were" if is_plural else "was", phrase)
        if (
            phrase[0].lower_ in _STATE_PARTICIPLES
            and is_current
            and phrase[1].lower_ != "on"
            and not relatives.NO_LONGER.search(main.doc.text)
        ):
            return ("are" if is_plural else "is", phrase)
        if phrase[0].lower_ in _PRESENT_PARTICIPLES and not self.is_past(main.finite) and main.finite.lower_ != "would":
            return ("are" if is_plural else "is", phrase)
        return None

    def is_relative_subject(self, pronoun: Token) -> bool:
        verb = next((token for token in pronoun.doc[pronoun.i + 1 :] if token.pos_ != "ADV"), pronoun)
        return self.is_finite(verb) and pronoun.dep_ in ("nsubj", "nsubjpass")


def _has_second_event(clause: Span, link: str) -> bool:
    """In "missed when he shot high and Leeds also hit the post", the last clause may be the main clause's equal."""
    verb = next(filter(GRAMMAR.is_finite, clause), clause[-1])
    joint = next((token for token in clause if token.lower_ == "and" and token.i > verb.i), None)
    rest = clause.doc[joint.i : clause.end] if joint is not None else clause[:0]
    has_subject = any(token.dep_.startswith("nsubj") and token.head.dep_ != "relcl" for token in rest)
    has_contrast = any(token.lower_ == "while" and token.nbor().pos_ not in ("VERB", "PRON") for token in clause[:-1])
    return has_contrast or (has_subject and (link == "when" or has_word(rest, ("also",))))


GRAMMAR = EnglishGrammar()

"""English grammar for the guard and the shared rules."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, ClassVar

from plainpress.tasks.analysis.syntax import follows_pause, full_name, has_word, is_pause
from plainpress.tasks.interfaces.rule import Part, Piece, piece
from plainpress.tasks.languages.en import relatives
from plainpress.tasks.languages.en.cues import CUES
from plainpress.tasks.languages.en.mentions import may_be_they, mention
from plainpress.tasks.languages.shared.grammar import FixedOrderGrammar, Link, MainClause
from plainpress.tasks.languages.word_lists import word_map, words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

# Past forms that cannot be participles, and so cannot share a "was" or "has".
_ONLY_PAST = words("""
    was were did went came became took gave saw began fell rose grew ran wrote spoke broke chose drew drove flew knew
    threw withdrew wore has had
""")
_EVENT_PARTICIPLES = words("""
    founded formed created launched released published written directed built born established introduced developed
    conducted commissioned signed filmed appointed elected
""")
_STATE_PARTICIPLES = words("based known called owned headquartered")
# After these, a time is that of what is shown: "The film showed the town after the dam broke".
_DEPICTING = words("showed shown described recalled remembered depicted portrayed documented examined")
_PLURAL = words("are were have")
NO_EVENTS = words("be is are was were been has have had come came comes happened occurred began started remained")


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
        "after": Link(None, "this came {}", needs_pause=False),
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
        return token.tag_ in ("VBD", "VBZ", "VBP", "MD")

    def is_past(self, finite: Token) -> bool:
        return finite.tag_ == "VBD" or (finite.lower_ in ("has", "have") and finite.head.tag_ == "VBN")

    def is_sentence(self, piece: Doc) -> bool:
        root = piece[:].root
        subject = self.subject_of(root)
        is_noun = root.tag_ == "VBP" and subject is not None and subject.lower_ == "all"  # "and all race officials"
        return super().is_sentence(piece) and not (is_noun and root.pos_ == "VERB")

    def is_restrictive(self, pronoun: Token) -> bool:
        return super().is_restrictive(pronoun) and not (
            relatives.is_on_one_new_thing(pronoun) or relatives.is_share(pronoun)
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
        if main.head.lower_ in NO_EVENTS or following.tag_ == "VBG":  # "This came" needs something that happened
            return False
        if word not in ("as", "after", "when"):
            return True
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
        if own is not None and own.tag_ == "VBZ" and (main.finite.tag_ == "VBP" or main.subject.tag_ == "NNS"):
            return None
        if own is not None and (own.pos_ == "AUX" or own.tag_ == "VBZ" or own.lower_ in _ONLY_PAST):
            return ()
        rivals = (
            ("VBD", "VBN")
            if verb.tag_ == main.head.tag_ == "VBD" and verb.lower_.endswith("ed")
            else (verb.tag_, "VB", "VBN")
        )
        if any(token.tag_ in rivals for token in doc[main.head.i + 1 : start]):
            return None  # "plans to cut costs and raise prices"
        if main.finite == main.head:
            return () if verb.tag_ == main.head.tag_ else None
        if sum(self.role(child) == "auxiliary" for child in main.head.lefts) > 1 or first.i != start:
            return None
        is_future = main.finite.lower_ == "will" and verb.tag_ == main.head.tag_ == "VB"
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
        if head == aside[0] and head.tag_ == "VBN":
            return None if head.conjuncts or any(map(is_pause, aside)) else self.participle_predicate(main, aside)
        return ("is", aside) if head.head.pos_ == "PROPN" and relatives.describes(aside) else None

    def participle_predicate(self, main: MainClause, phrase: Span) -> Part | None:
        is_plural = main.subject is not None and (main.subject.tag_ in ("NNS", "NNPS") or main.subject.lower_ == "they")
        if phrase[0].lower_ in _EVENT_PARTICIPLES and main.finite.tag_ != "MD":
            return ("were" if is_plural else "was", phrase)
        if (
            phrase[0].lower_ in _STATE_PARTICIPLES
            and phrase[1].lower_ != "on"
            and not relatives.NO_LONGER.search(main.doc.text)
        ):
            return ("are" if is_plural else "is", phrase)
        return None

    def is_relative_subject(self, pronoun: Token) -> bool:
        verb = next((token for token in pronoun.doc[pronoun.i + 1 :] if token.pos_ != "ADV"), pronoun)
        return self.is_finite(verb) and pronoun.dep_ in ("nsubj", "nsubjpass")


GRAMMAR = EnglishGrammar()

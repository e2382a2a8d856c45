"""How English sentences come apart."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from plainpress.tasks.languages.en import relatives
from plainpress.tasks.languages.en.cues import CUES
from plainpress.tasks.languages.en.mentions import may_be_they, mention
from plainpress.tasks.languages.en.verbs import simple_past
from plainpress.tasks.languages.language import word_map, words
from plainpress.tasks.splitting.fixed_order import FixedOrderGrammar, Link, MainClause
from plainpress.tasks.splitting.split import Part, Piece, piece
from plainpress.tasks.splitting.syntax import end_of, follows_pause, full_name, has_word, is_pause, runs_to_end

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# Past forms that cannot be participles, and so cannot share a "was" or "has".
_ONLY_PAST = words("""
    was were did went came became took gave saw began fell rose grew ran wrote spoke broke chose drew drove flew knew
    threw withdrew wore has had
""")
_PLACES = words("city town village country region area island hospital prison school home house camp centre hotel")
_EVENT_PARTICIPLES = words("""
    founded formed created launched released published written directed built born established introduced developed
    conducted commissioned signed filmed appointed elected
""")
_STATE_PARTICIPLES = words("based known called owned headquartered")
# Participles after a comma that tell a result of the whole clause, and those that tell what its subject did.
_RESULTS = words("""
    causing prompting forcing sparking triggering meaning pushing boosting allowing resulting fuelling fueling
""")
_DEEDS = words("""
    saying adding claiming arguing insisting warning citing telling calling describing accusing noting stressing
    winning scoring beating finishing becoming reaching earning picking clocking rising falling climbing closing
    pledging promising urging admitting explaining blaming gaining losing winning attracting
""")
_SEQUELS = words("joining moving becoming returning going winning losing finishing closing settling falling rising")
_NO_EVENTS = words("be is are was were been has have had come came comes happened occurred began started remained")
_RECORDS = words("highest lowest biggest largest smallest best worst fastest slowest strongest weakest first")


class EnglishGrammar(FixedOrderGrammar):
    roles = word_map("""
        nsubj=subject nsubjpass=subject csubj=subject expl=subject dobj=object dative=object attr=predicate
        acomp=predicate conj=conjunct cc=coordinator relcl=relative advcl=adverbial ccomp=complement xcomp=infinitive
        acl=participle appos=apposition mark=subordinator aux=auxiliary auxpass=auxiliary det=determiner
        compound=name amod=modifier advmod=adverb neg=adverb prep=preposition pobj=oblique punct=punctuation
    """)
    cues = CUES
    silent_coordinator, complementiser, also = "and", "that", "also"
    saying_verbs = words("said says added argued argues claimed claims warned warns insisted insists")
    trailing_links: ClassVar = {
        "because": Link("this is {}", "this was {}", needs_pause=False),
        "after": Link(None, "this came {}", needs_pause=False),
        "as": Link(None, "this came {}", needs_pause=False),  # like "as" alone, it leaves cause and time open
        "although": Link("however ,", "however ,", needs_pause=False),
        "though": Link("however ,", "however ,"),
        "whereas": Link("by contrast ,", "by contrast ,", needs_pause=False),
        "while": Link("meanwhile ,", "meanwhile ,"),
        "despite": Link("this is {}", "this was {}", needs_pause=False, takes_clause=False),
        "amid": Link("this comes {}", "this came {}", needs_pause=False, takes_clause=False),
        "following": Link(None, "this came after", needs_pause=False, takes_clause=False),
    }
    leading_links = word_map("although=but though=but because=so")

    def is_finite(self, token: Token) -> bool:
        return token.tag_ in ("VBD", "VBZ", "VBP", "MD")

    def is_past(self, finite: Token) -> bool:
        return finite.tag_ == "VBD" or (finite.lower_ in ("has", "have") and finite.head.tag_ == "VBN")

    def mention(self, noun: Token) -> Piece | None:
        return mention(noun)

    def subject_again(self, main: MainClause, end: int) -> Piece | None:
        assert main.subject is not None
        return piece("they") if may_be_they(main.subject, end) else mention(main.subject)

    def allows_link(self, main: MainClause, joint: Span) -> bool:
        word, following = joint[0].lower_, main.doc[joint.end]
        if self.is_finite(following):  # "as did her rival"
            return False
        if word in ("because", "although", "though", "whereas", "while"):
            return True
        if main.head.lower_ in _NO_EVENTS or following.tag_ == "VBG":  # "This came" needs something that happened
            return False
        if word not in ("as", "after"):
            return True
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
        if any(token.tag_ == verb.tag_ or token.tag_ in ("VB", "VBN") for token in doc[main.head.i + 1 : start]):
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
            return aside[1:] if self._is_relative_subject(aside[0]) else None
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

    def _is_relative_subject(self, pronoun: Token) -> bool:
        verb = next((token for token in pronoun.doc[pronoun.i + 1 :] if token.pos_ != "ADV"), pronoun)
        return self.is_finite(verb) and pronoun.dep_ in ("nsubj", "nsubjpass")

    def tail(self, main: MainClause, opener: Token) -> tuple[str, Part] | None:
        verb = self.clause_from(main.doc, opener.i)
        if verb is not None:
            kind, second = opener.lower_, self._closing_clause(opener, verb)
        elif opener.lower_ in ("including", "with", "after", "before"):
            kind, second = opener.lower_, self._closing_preposition(main, opener)
        elif opener.tag_ == "VBG":
            kind, second = "participle", self._closing_participle(main, opener)
        else:
            kind, second = "apposition", self._closing_apposition(main, opener)
        return (kind, second) if second else None

    def _closing_clause(self, opener: Token, verb: Token) -> Part | None:
        last, rest, finite = opener.nbor(-2), opener.doc[opener.i + 1 :], self.finite_of(verb) or verb
        if opener.lower_ == "where" and self.subject_of(verb) is not None and not has_word(rest, ("there", "who")):
            return ("there ,", rest) if last.ent_type_ in ("GPE", "LOC", "FAC") or last.lower_ in _PLACES else None
        if opener.lower_ == "when" and last.ent_type_ == "DATE" and finite.tag_ == "VBD":
            return ("at that time ,", rest)
        is_closed = not any(self.is_finite(token) and follows_pause(token) for token in rest)
        return (subject, rest) if is_closed and (subject := self._antecedent(opener, verb)) else None

    def _antecedent(self, pronoun: Token, verb: Token) -> Piece:
        finite = self.finite_of(verb)
        is_subject = pronoun.lower_ in ("who", "which") and self._is_relative_subject(pronoun)
        return piece(relatives.subject_for(pronoun, verb, finite) or ()) if finite and is_subject else ()

    def _closing_preposition(self, main: MainClause, opener: Token) -> Part | None:
        last, rest = opener.nbor(-2), opener.doc[opener.i + 1 :]
        if not runs_to_end(opener) or any(map(self.is_finite, rest)) or self.verbs_between(main, opener.i):
            return None
        if opener.lower_ == "including":
            is_list = last.tag_ == "NNS" and opener.head == last and rest[0].pos_ != "ADP"
            form = "included" if main.finite.tag_ == "VBD" else "include"
            return self.as_verb("these" if is_list else None, form, opener)
        verb = next((child for child in opener.rights if child.dep_ == "pcomp" and child.tag_ == "VBG"), None)
        if verb is None or main.finite.tag_ != "VBD" or any(token.tag_ == "VBG" for token in rest if token != verb):
            return None
        if opener.lower_ == "with":  # "…, with the banks leading the way"
            has_subject = self.subject_of(verb) is not None and not has_word(rest, ("and", "also", "not", "now"))
            return self.as_verb(rest[: verb.i - rest.start] if has_subject else None, simple_past(verb.lower_), verb)
        again = self.subject_again(main, opener.i) if verb == rest[0] and opener.head == main.head else None
        if opener.lower_ == "before":  # "died before reaching" never reached
            is_sequel = verb.lower_ in _SEQUELS and not self.is_passive(main.head) and main.head.lower_ != "died"
            return self.as_verb(("then", again) if again and is_sequel else None, simple_past(verb.lower_), verb)
        return self.as_verb(("this came", opener, again) if again else None, simple_past(verb.lower_), verb)

    def _closing_participle(self, main: MainClause, verb: Token) -> Part | None:
        rest = main.doc[verb.i + 1 :]
        if not self.is_past(main.finite) or self.role(verb) != "adverbial" or not runs_to_end(verb):
            return None
        if any(token.pos_ == "SCONJ" for token in main.doc[main.head.i : verb.i]):
            return None
        if self.verbs_between(main, verb.i) or verb.conjuncts or has_word(rest, ("before", "after", "while")):
            return None
        if any(token.tag_ == "VBG" and token.nbor(-1).lower_ in ("and", "but", ",") for token in rest):
            return None
        if verb.lower_ == "resulting" and rest[0].lower_ != "in":  # "resulting from" describes a noun
            return None
        if verb.lower_ in _RESULTS or (verb.lower_ == "making" and rest[0].lower_ in ("it", "him", "her", "them")):
            return self.as_verb("this", simple_past(verb.lower_), verb)
        is_agent = not self.is_passive(main.head) and main.head.lower_ not in _NO_EVENTS
        if (
            verb.lower_ in _DEEDS
            and is_agent
            and not any(token.pos_ == "VERB" for token in main.doc[main.head.i + 1 : verb.i] if token.tag_ != "VB")
        ):
            return self.as_verb(self.subject_again(main, verb.i), simple_past(verb.lower_), verb)
        return None

    def _closing_apposition(self, main: MainClause, opener: Token) -> Part | None:
        last, tail = opener.nbor(-2), main.doc[opener.i : end_of(main.doc)]
        is_record = len(tail) > 4 and tail[0].lower_ in ("the", "its") and tail[1].lower_ in _RECORDS
        if (
            is_record
            and self.is_past(main.finite)
            and not any(map(is_pause, tail))
            and not self.verbs_between(main, opener.i)
        ):
            is_figure = last.ent_type_ in ("PERCENT", "MONEY", "CARDINAL", "QUANTITY", "DATE")
            return ("this was", tail) if is_figure else None
        if last.pos_ != "PROPN" or tail.root.head != last or not relatives.describes(tail):
            return None
        is_sole = relatives.is_sole_person(last) if last.ent_type_ == "PERSON" else relatives.is_sole_thing(last)
        again = mention(last) if is_sole and not last.text.endswith("s") else None
        return (again, "is", tail) if again else None

"""Portuguese grammar for the guard and the shared rules."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, ClassVar

from plainpress.tasks.analysis.syntax import (
    before_bracket,
    feature,
    follows_pause,
    full_name,
    has_word,
    is_pause,
)
from plainpress.tasks.interfaces.rule import Part, Piece, piece
from plainpress.tasks.languages.pt import relatives
from plainpress.tasks.languages.pt.cues import CUES
from plainpress.tasks.languages.pt.mentions import is_denying, mention
from plainpress.tasks.languages.pt.people import lacks_owner
from plainpress.tasks.languages.shared.grammar import FixedOrderGrammar, Link, MainClause
from plainpress.tasks.languages.word_lists import phrases, word_map, words

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token


CLITICS = words("se me te lhe lhes nos")
_IMPERSONAL = words("""
    há houve havia haverá existe existem falta faltam faltou cabe coube basta resta restam sobra sobrou trata parece
    ocorre ocorreu acontece aconteceu chove choveu vale dá consta convém importa
""")
_WHEN = phrases(r"""
    (?:em|desde|até) (?:\d{4}|recentemente|então|agora|hoje), na (?:época|ocasião), n[oa] (?:ano|mês|semana) passad[oa],
    (?:nest[ea]|n[oa]) (?:\w+-feira|sábado|domingo|ano), há \w+ (?:anos|meses)
""")
_THIS_TIME = phrases("es[st][ea] (?:ano|mês|semana)")
_CIRCUMSTANCES = (
    "após",
    "depois do",
    "depois da",
    "devido",
    "por causa",
    "em razão",
    "em meio",
    "apesar do",
    "apesar da",
)
# These verbs say too little without the time or the cause.
_NO_EVENT = phrases(
    r"veio, vieram, fic\w+, teve, tiveram, começ\w+, aconte\w+, ocorr\w+, surgi\w+, feit[oa]s?, tomad[oa]s?"
)
# A time after these may be that of what is ordered or planned, which has not happened.
PLANS = phrases(r"""
    (?:determin|orden|mand|autoriz|liber|decret|recomend|solicit|anunci|marc|agend|planej|condicion)(?:ou|aram|ad[oa]s?),
    (?:cobr|vet|aprov|adi|convoc|descart|cogit)(?:ou|aram|ad[oa]s?),
    (?:ped|exig|suger|permit|proib|garant|decid|admit|defin)(?:iu|iram|id[oa]s?),
    (?:promet|defend|requer|suspend|estabelec|oferec)(?:eu|eram|id[oa]s?), (?:pro|im)p(?:ôs|useram|ost[oa]s?), previu
""")
_STATES = words("é são era eram está estão estava tem têm tinha possui possuía faz sabe sabia quer queria")
_OWN_POLARITY = phrases("não, nunca, jamais, nem, tampouco, sempre, só, apenas")
_CLOSING_TIME = re.compile(
    r"\b(?:ontem|anteontem|hoje|(?:\w+-feira|segunda|terça|quarta|quinta|sexta|sábado|domingo|semana|mês|ano|manhã|tarde"
    r"|noite|madrugada)(?: passad[oa])?|(?:em|dia) \d+º?(?: de \w+)*|em \w+(?:eiro|bro|[nl]ho)(?: de \d+)?"
    r"|em (?:março|abril|maio|agosto)(?: de \d+)?)(?: \(\d+º?\)|, \d+)?\W*$"
)
_IDIOMS = words("dizer citar usar falar resumir variar começar piorar completar")  # "para dizer o mínimo"
# After these, "para" tells somebody's task and not the subject's aim.
_APPOINTS = phrases(r"(?:escolh|indic|nome|convid|convoc|design|cham|escal|autoriz|ped|lev|conduz|intim)\w+, prazo")
# The end of a phrase that "e" joined to the one before, run into a further clause: "Ao STF, no entanto, ele pode …".
_STRAY_PHRASE = re.compile(
    r"(?:também |ainda )?(?:aos?|às?|d[eoa]s?|n[oa]s?|pel[oa]s?|em|com|sobre|contra) [^,–—]+"
    r"(?:[–—]|, (?:no entanto|porém|contudo|entretanto|todavia),)",
    re.IGNORECASE,
)
_SECOND_STATEMENT = re.compile(r"\b(?:e|mas|porém) que\b.*\b[dn]?el[ea]s?\b")
_EVENT_PARTICIPLE = re.compile(
    "(?:aprovad|publicad|criad|lançad|divulgad|assinad|fundad|inaugurad|eleit|nomead|condenad|deflagrad|gravad"
    "|apresentad|protocolad|indicad|construíd|escrit|enviad|elaborad|sancionad|diagnosticad|realizad|produzid|detid|denunciad"
    "|decretad|obtid|anunciad|iniciad|firmad|editad|expedid|encaminhad|concedid|adotad|descobert|desenvolvid"
    "|instaurad|promulgad|proferid|registrad|apreendid|comprad|adquirid|contratad|encomendad|redigid|postad|batizad)[oa]s?"
)
_STATE_PARTICIPLE = re.compile(
    "(?:conhecid|considerad|apontad|acusad|formad|compost|ligad|filiad|vinculad|especializad|voltad|suspeit)[oa]s?"
)


class PortugueseGrammar(FixedOrderGrammar):
    roles = word_map("""
        nsubj=subject nsubj:pass=subject csubj=subject obj=object iobj=object conj=conjunct cc=coordinator
        acl:relcl=relative advcl=adverbial ccomp=complement xcomp=infinitive acl=participle appos=apposition
        mark=subordinator aux=auxiliary aux:pass=auxiliary cop=auxiliary det=determiner flat:name=name amod=modifier
        advmod=adverb case=preposition obl=oblique nmod=oblique punct=punctuation
    """)
    in_english = word_map("""
        ele=he ela=she eles=they isso=this o=the um=a e=and mas=but porém=however ou=or que=which porque=because
        pois=because embora=although enquanto=while quando=when onde=where é=is são=are foi=was foram=were
        também=also não=not depois=then de=of em=in com=with para=to
    """)
    cues = CUES
    needs_subject = False
    silent_coordinator, complementiser, also = "e", "que", "também"
    relative_opening = re.compile(r"(\w+ ){0,2}(qual|quais|cuj[oa]s?)\b|(a|com|de|em|para|por) (quem?|onde)\b")
    saying_verbs = words(
        "disse diz afirmou afirma informou informa explicou explica contou conta declarou alega alegou"
    )
    trailing_links: ClassVar = {
        "porque": Link("o motivo é que", "o motivo é que", needs_pause=False),
        "pois": Link("o motivo é que", "o motivo é que"),
        "já que": Link("o motivo é que", "o motivo é que"),
        "uma vez que": Link("o motivo é que", "o motivo é que"),
        "depois que": Link(None, "isso aconteceu {}", needs_pause=False),
        "sendo que": Link("", ""),
        "enquanto": Link("{} isso ,", "{} isso ,"),
        "quando": Link(None, "isso aconteceu {}", needs_pause=False),
        **dict.fromkeys(_CIRCUMSTANCES, Link(None, "isso aconteceu {}", needs_pause=False, takes_clause=False)),
        "para": Link("o objetivo é", "o objetivo era", takes_clause=False),
        "a fim de": Link("o objetivo é", "o objetivo era", needs_pause=False, takes_clause=False),
    }
    leading_links: ClassVar = {}
    viewpoints = words("para já")

    def is_finite(self, token: Token) -> bool:
        return feature(token, "VerbForm") == "Fin"

    def is_past(self, finite: Token) -> bool:
        from wordfreq import zipf_frequency

        # The tagger gives plural past forms no tense, so go by the ending "-ram". Exclude present forms like "compram",
        # recognised by their infinitive ("comprar") being a word.
        is_plural_past = finite.lower_.endswith("ram") and zipf_frequency(f"{finite.lower_[:-1]}r", "pt") < 2
        return feature(finite, "Tense") == "Past" or is_plural_past

    def is_sentence(self, piece: Doc) -> bool:
        finite = self.finite_of(piece[:].root)
        is_dependent = finite is not None and feature(finite, "Mood") == "Sub"
        first = piece[piece[0].lower_ in CUES.coordinators and len(piece) > 2]
        # In "mas o está sendo", the pronoun stands for a predicate in the sentence before.
        is_dependent |= first.lower_ in ("o", "a", "os", "as") and any(
            t.pos_ == "AUX" for t in piece[first.i + 1 :][:1]
        )
        if stray := _STRAY_PHRASE.match(piece.text):
            is_dependent |= not any(self.is_finite(token) for token in piece if token.idx < stray.end())
        return super().is_sentence(piece) and not is_dependent and piece[0].lower_ not in CLITICS | {"que"}

    def subject_of(self, verb: Token) -> Token | None:
        """The parser takes the time in "esse ano recebeu" for a subject."""
        subject = super().subject_of(verb)
        return None if subject is not None and _THIS_TIME.match(verb.doc[subject.left_edge.i :].text) else subject

    def is_impersonal(self, verb: Token) -> bool:
        return verb.lower_ in ("há", "houve", "haverá")

    def may_open_sentence(self, token: Token) -> bool:
        return token.lower_ not in CLITICS

    def subject_again(self, main: MainClause, end: int) -> Piece | None:
        """Where there is no short way to name it, the subject is dropped: it is then understood to stay the same."""
        if main.subject is None:
            return ()
        return None if is_denying(main.subject) else mention(main.subject) or ()

    def mention(self, noun: Token) -> Piece | None:
        """A speaker is not named again before an "ele", which would then seem to be the speaker."""
        is_speaker = noun.head.lower_ in self.saying_verbs
        return None if is_speaker and _SECOND_STATEMENT.search(noun.doc[noun.head.i :].text) else mention(noun)

    def allows_link(self, main: MainClause, joint: Span) -> bool:
        doc, word, following = main.doc, joint.text.lower(), main.doc[joint.end]
        verb = self.clause_from(doc, joint.end)
        if "o que" in doc[:3].text.lower():
            return False  # "O que é pior, pois …" and "É o que diz Melo, já que …" lean on the sentence before
        if word in ("para", "a fim de"):
            is_purpose = feature(following, "VerbForm") == "Inf" and following.lower_.endswith("r")
            is_purpose &= main.head.pos_ != "NOUN" and not _APPOINTS.search(doc[: joint.start].text)
            is_purpose &= not self.is_passive(main.head)  # the aim may be the agent's or the subject's
            is_purpose &= not any(map(is_pause, doc[main.head.i : joint.start - 1]))  # the comma may only end an aside
            is_purpose &= not ends_in_time(doc[joint.end :])
            return is_purpose and following.pos_ == "VERB" and following.lower_ not in _IDIOMS
        if word == "enquanto":  # with a subject of its own, the clause is a statement of its own
            subject = self.subject_of(verb) if verb is not None else None
            own = self.finite_of(verb) if verb is not None else None
            if own is None or self._time_of(own) != self._time_of(main.finite):
                return False  # it draws a contrast, which "enquanto isso" would turn into a time
            return subject is not None and subject.left_edge == following and following.lower_ != "isso"
        if word in (*_CIRCUMSTANCES, "depois que", "quando"):
            before = doc[main.head.i : joint.start]
            is_event = main.head.pos_ == "VERB" and main.head.lower_ not in _IMPERSONAL
            is_event &= not _NO_EVENT.match(before.text) and not has_word(
                doc[: joint.start], ["só", "apenas", "somente"]
            )
            is_event &= not any(token.pos_ == "VERB" for token in before[1:])  # "isso" could be that verb
            if word == "quando":  # after a comma, it tells more about a date
                subject = self.subject_of(verb) if verb is not None else None
                return is_event and not is_pause(before[-1]) and subject is not None and subject.left_edge == following
            if word.startswith(("após", "depois d")) and (PLANS.search(before.text) or following.pos_ == "VERB"):
                return False  # "mandou fechar após o jogo", "após esgotado o prazo"
            # An infinitive would lose its subject.
            return is_event and (word == "depois que" or not any(map(_is_infinitive, doc[joint.end :])))
        if word in ("pois", "já que", "uma vez que") and main.head.lower_.startswith("trata-se"):
            return False  # it gives the reason for a judgement, and not for the event
        if any(CUES.asserting.fullmatch(token.text) for token in doc[: joint.start] if self.is_finite(token)):
            return False  # it may be the speaker's reason
        # After two subjects, a reason that names none could be about either.
        has_rival = any(self.subject_of(other) for other in main.head.conjuncts if other.i < joint.start)
        return not has_rival or verb is None or self.subject_of(verb) is not None

    def _time_of(self, finite: Token) -> str:
        if finite.lower_ in ("vai", "vão"):
            return "Fut"
        return "Past" if self.is_past(finite) or feature(finite, "Tense") == "Imp" else feature(finite, "Tense")

    def shared_verbs(self, main: MainClause, verb: Token, start: int) -> Piece | None:
        own = self.finite_of(verb)
        if own is None or own.i < start or not self.opens_predicate(main.doc[start : own.i], verb):
            return None
        if main.doc[start].lower_ == "nem" or (main.subject is not None and main.subject.i > main.finite.i):
            return None
        joint = next((token for token in reversed(main.doc[:start]) if token.lower_ in CUES.coordinators), own)
        if has_opening_proviso(main.finite) or binds_predicates(main.finite, joint, own):
            return None
        agrees = is_plural(own) == is_plural(main.finite) and feature(own, "Person") == feature(main.finite, "Person")
        return () if agrees and main.finite.lower_ not in _IMPERSONAL else None

    def opens_predicate(self, before_verb: Span, verb: Token) -> bool:
        """Whether a subject can stand before these words and their verb."""
        finite = self.finite_of(verb) or verb
        if finite.lower_ in _IMPERSONAL or feature(finite, "Mood") == "Sub" or finite.lower_.endswith("-se"):
            return False
        if any(child.dep_ == "csubj" for child in verb.children) or verb.lower_ in (
            "preciso",
            "possível",
            "necessário",
        ):
            return False
        when = _WHEN.match(before_verb.text)
        rest = (token for token in before_verb if not when or token.idx >= before_verb.start_char + when.end())
        return all(token.pos_ == "ADV" or token.lower_ in CLITICS for token in rest)

    def aside(self, main: MainClause, named: Span, aside: Span) -> tuple[Piece, Piece] | None:
        subject = main.subject
        assert subject is not None
        if lacks_owner(aside) or (full_name(aside) and lacks_owner(named[1:])):
            return None
        if name := full_name(aside):  # "O líder da bancada, Rui Melo, …"
            is_office = named[0].lower_ in ("o", "a") and named[1] == subject and subject.pos_ == "NOUN"
            is_one = not is_plural(main.finite) and not subject.lower_.endswith("s")
            is_sure = (
                is_office and len(named) > 3 and subject.is_lower and not relatives.NO_LONGER.search(main.doc.text)
            )
            return (
                (piece(aside, "é", named[1:]), piece(name)) if is_sure and is_one and named[2].pos_ != "PROPN" else None
            )
        again = mention(subject)
        is_attached = aside[0].lower_ == "que" or aside.root.head.i in range(named.start, named.end)
        if again is None or relatives.has_rival(subject, aside) or not is_attached:
            return None
        predicate = self._aside_predicate(main, before_bracket(named)[-1], aside)
        return (piece(named, predicate), again) if predicate else None

    def _aside_predicate(self, main: MainClause, last: Token, aside: Span) -> Part | None:
        head, plural = aside.root, is_plural(main.finite)
        if aside[0].lower_ == "que":
            finite = self.relative_verb(aside[0], head)
            return aside[1:] if finite and is_plural(finite) == plural else None
        if any(map(is_pause, aside)) or head.conjuncts:
            return None
        if not plural and not any(map(self.is_finite, aside)) and (what := relatives.identity(main.subject, aside)):
            return ("é", what)
        if head != aside[0]:
            return None
        is_office = last.ent_type_ == "PER" and relatives.describes(aside)
        return ("é", aside) if is_office else self.participle_predicate(main, aside)

    def participle_predicate(self, main: MainClause, phrase: Span) -> Part | None:
        copula = self.copula_for(phrase, main.finite, plural=is_plural(main.finite))
        return (copula, phrase) if copula else None

    def copula_for(self, phrase: Span, finite: Token, *, plural: bool) -> str | None:
        """The form of "ser" for a phrase that opens with a participle, if the participle settles its tense."""
        participle = phrase[0].lower_
        if participle.endswith("s") != plural or phrase[1].pos_ == "DET":  # "Aprovada a lei, …" has its own subject
            return None
        if _EVENT_PARTICIPLE.fullmatch(participle) and feature(finite, "Tense") != "Fut":
            return "foram" if plural else "foi"
        if _STATE_PARTICIPLE.fullmatch(participle) and not relatives.NO_LONGER.search(phrase.doc.text):
            return "são" if plural else "é"
        return None

    def is_restrictive(self, pronoun: Token) -> bool:
        """After "um ônibus", the clause only tells more about that bus."""
        tells_more = relatives.indefinite_before(pronoun) is not None or relatives.is_content(pronoun)
        return super().is_restrictive(pronoun) and not tells_more

    def has_free_subject(self, pronoun: Token, finite: Token) -> bool:
        """Whether the verb after "que" has no subject but that pronoun."""
        verb = finite.head if self.role(finite) == "auxiliary" else finite
        return self.relative_verb(pronoun, verb) is not None

    def relative_verb(self, pronoun: Token, verb: Token) -> Token | None:
        """The finite verb, if the pronoun is its subject."""
        finite = self.finite_of(verb)
        if (
            finite is None
            or self.subject_of(verb) != pronoun
            or sum(self.role(c) == "subject" for c in verb.children) > 1
        ):
            return None
        return finite if self.opens_predicate(pronoun.doc[pronoun.i + 1 : finite.i], verb) else None


def has_opening_proviso(finite: Token) -> bool:
    """Whether words such as "Sem citar nomes," stand before the verb. They hold for a second verb too."""
    return has_word(finite.doc[: finite.i], ["sem", "apesar", "embora"]) or finite.doc[0].lower_ == "mesmo"


def binds_predicates(first: Token, joint: Token, second: Token) -> bool:
    """Whether "e" ends a series of verbs, or joins two that one negation may cover: "não cheguei e disse"."""
    doc = joint.doc
    if joint.lower_ != "e":
        return False
    if any(GRAMMAR.is_finite(token) and follows_pause(token) for token in doc[first.i + 1 : joint.i]):
        return True
    if doc[0].pos_ == "DET" and follows_pause(first) and sum(map(is_pause, doc[: first.i])) == 1:
        return True  # no single comma parts a subject from its verb, so the tagger missed an earlier verb
    is_denied = has_word(doc[max(first.i - 3, 0) : first.i], ["não", "nunca", "jamais", "nem"])
    return is_denied and first.lower_ not in _STATES and not _OWN_POLARITY.search(doc[joint.i : second.i].text)


def ends_in_time(aim: Span) -> bool:
    """Such a time may date the main verb, and not the aim."""
    return bool(_CLOSING_TIME.search(aim.text)) and not any(map(GRAMMAR.is_finite, aim))


def _is_infinitive(token: Token) -> bool:
    return feature(token, "VerbForm") == "Inf"


def is_plural(finite: Token) -> bool:
    return feature(finite, "Number") == "Plur"


GRAMMAR = PortugueseGrammar()

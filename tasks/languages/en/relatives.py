"""What an English relative clause or apposition is about."""

from __future__ import annotations

from typing import TYPE_CHECKING

from plainpress.tasks.analysis.syntax import follows_pause, has_word, is_pause, name_around
from plainpress.tasks.interfaces.rule import Part
from plainpress.tasks.languages.en.mentions import mention
from plainpress.tasks.languages.word_lists import phrases, words

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# With these, an apposition may no longer be true, and "is" would claim that it is.
NO_LONGER = phrases(r"""
    die[sd], dead, death, killed, murdered, late, then, at th(?:e|at) time, that (?:occasion|year), [12]\d{3}, quit,
    resigned, sacked
""")

_ORGANISATIONS = words("""
    firm company group bank club party band airline agency charity union council government committee business
    organisation organization team country retailer operator carmaker maker giant
""")
_PERSON = phrases(r"""
    \w+(?:er|or|ist|man|men|ant|ent|ian|ee)s?, wife, husband, sons?, child, children, friends?, boss, chief, head, ally,
    aides?, people, family, fans?, star, widow, heir, rivals?, guards?, critics?, colleagues?, coach, deputy, one,
    those, authorities, police, officials?, victims?, MPs?, judges?
""")
# What somebody was on one occasion, and nouns that sum up a clause: neither can follow "Lee is".
_OCCASIONAL = phrases(r"""
    \S*(?:scorer|winner|loser|finalist|medall?ist|runner-up|starter), substitute, replacement, absentee, casualty, hero,
    guest, witness, victim, passenger, spectator, against, last, ago, during, earlier, previously, once, originally,
    first, ever
""")
_COMMENTS = words("""
    move deal decision step figure result sign record feat trend change role policy technique practice process fact
    claim charge view idea issue problem situation tactic position stance opinion sentiment belief verdict ruling
""")
_SHARES = words("many most some all both none several half each")
_PARTS = words("unit arm division subsidiary owner parent rival partner member part branch supplier customer")
_VAGUE = words("way manner thing lot number time position situation person man woman level kind sort type")
# What is wanted or planned may not exist.
_WISHES = phrases(r"""
    (?:want|need|seek|look|search|call|ask|demand|promis|propos|plan|hop|urg|requir|lack|imagin|reject|refus)\w*,
    sought, denied
""")
_OF_A_WHOLE_CLAUSE = words("""
    means meant mean led leads caused causes resulted makes made helped prompted forced gave gives sent angered
    surprised left allowed sparked indicate indicates suggests suggest reflects reflected make lead cause result
""")
# After one of these, "This" reads as the reaction, and not as what it was to.
_REACTIONS = phrases(r"""
    (?:delight|pleas|disappoint|surpris|shock|anger|outrag|dismay|reliev|welcom|prais|hail|critici[sz]|condemn|attack
    |defend|oppos|regret|react|respond|protest|complain|reject)(?:e?[sd]|e|ing)?, (?:un)?happy, angry, furious, upset,
    worried, concerned
""")
_AMOUNTS_TO = words("is was be been stands stood totals totalled amounts amounted")
_MULTIPLES = words("twice double half times")
_NEED_THE = words("mother father wife husband widow widower son daughter brother sister author")
_REFLEXIVES = words("himself herself itself themselves")
# These fit an event, a work or a plan alike.
_OF_ANY_THING = words("""
    include includes included contains features featured covers involves involved starts begins ends runs takes follows
    lasts lasted stars aims allows requires
""")


def subject_for(pronoun: Token, verb: Token, finite: Token) -> Part | None:
    """What takes the place of "who" or "which" after the sentence's last comma."""
    subject = _subject_for(pronoun, verb, finite)
    if subject == "this" and _REACTIONS.search(pronoun.doc[: pronoun.i].text):
        return None
    if subject == "this" and verb.tag_ == "VBN" and _REACTIONS.fullmatch(verb.text):
        return None  # "This was criticised" reads as the deed, and not as its object
    if subject == "this" and any(token.tag_ == "VBG" and token.dep_ == "pcomp" for token in pronoun.doc[: pronoun.i]):
        return None  # after "was fined for faking a crash", it reads as the fine
    if subject == "this" and _gives_value(pronoun, verb):
        return None
    return None if has_loose_reflexive(pronoun.doc[pronoun.i :]) else subject


def _gives_value(pronoun: Token, verb: Token) -> bool:
    """After "twice the basic wage", "This is now $90" may be the wage or the whole amount."""
    doc = pronoun.doc
    is_value = verb.lower_ in _AMOUNTS_TO and any(token.like_num for token in doc[verb.i : verb.i + 5])
    has_amount = any(token.like_num or token.lower_ in _MULTIPLES for token in doc[: pronoun.i - 2])
    return is_value and not pronoun.nbor(-2).like_num and (has_amount or bool(_nouns_above(pronoun.nbor(-2))))


def has_loose_reflexive(clause: Span) -> bool:
    """In "a row between himself and Lee", it may be the main clause's subject."""
    return any(token.lower_ in _REFLEXIVES and token.dep_ != "dobj" for token in clause)


def _subject_for(pronoun: Token, verb: Token, finite: Token) -> Part | None:
    last = pronoun.nbor(-1 - follows_pause(pronoun))
    is_plural = finite.tag_ == "VBP" or finite.lower_ == "were"
    if pronoun.lower_ == "who":
        agrees = finite.tag_ in ("VBD", "MD") or is_plural == (last.tag_ == "NNS")
        is_singular = finite.tag_ == "VBZ" or finite.lower_ == "was"
        # Of "Lee and Reed, who has …", only the last is meant.
        is_last_named = is_singular and last.dep_ == "conj" and last.ent_type_ == "PERSON" and verb.head == last
        is_sole = is_last_named or (verb.head == last and is_sole_person(last))
        return mention(last) if is_person(last) and agrees and is_sole else None
    if verb.lower_ in _OF_A_WHOLE_CLAUSE and not is_plural:
        if last.lower_ in _COMMENTS and not verb.lower_.startswith("mean"):  # a decision has results of its own
            return None
        return "this" if last.pos_ != "PROPN" or verb.lower_.startswith("mean") else None
    if verb.lower_ == "is" and verb.nbor().lower_ == "why":
        return "this"
    if _is_about_any_thing(last, verb, finite):
        return "this"
    if verb.head != last or last.conjuncts or is_plural != (last.tag_ == "NNS"):
        return None
    if last.ent_type_ in ("DATE", "TIME", "MONEY", "PERCENT", "GPE", "PERSON"):
        return None
    if last.pos_ == "PROPN" or last.lower_ in _ORGANISATIONS or is_plural:
        return None if _nouns_above(last) else mention(last)
    # "This" keeps the ambiguity of "which": both can mean the last noun, an earlier one or the whole clause.
    is_thing = last.pos_ == "NOUN" and not any(noun.lower_ in _ORGANISATIONS for noun in _nouns_above(last))
    tells_deed = (
        finite.tag_ == "VBD" and finite == verb
    ) or finite.lower_ == "had"  # "the owner of the dog, which bit"
    return "this" if is_thing and not (tells_deed and _nouns_above(last)) else None


def _is_about_any_thing(last: Token, verb: Token, finite: Token) -> bool:
    """ "This is" or "This will be" fits a thing of any kind, so it does not matter which noun the clause is on."""
    if last.tag_ not in ("NN", "NNP") or last.conjuncts or finite.tag_ == "VBP" or finite.lower_ in ("were", "had"):
        return False
    nouns = [last, *_nouns_above(last)]
    if any(noun.lower_ in _ORGANISATIONS or noun.tag_ in ("NNS", "NNPS") for noun in nouns):
        return False
    is_setting = last.ent_type_ in ("GPE", "DATE") and len(nouns) > 1 and verb.head in nouns[1:]  # "a fair in May"
    is_named = last.ent_type_ in ("ORG", "GPE", "PERSON", "DATE", "TIME") or (last.tag_ == "NNP" and len(nouns) == 1)
    return (is_setting or not is_named) and (finite.pos_ == "AUX" or verb.lower_ in _OF_ANY_THING)


def is_person(noun: Token) -> bool:
    return noun.ent_type_ == "PERSON" or (noun.pos_ in ("NOUN", "PROPN") and bool(_PERSON.fullmatch(noun.text)))


def is_organisation(noun: Token) -> bool:
    return noun.ent_type_ == "ORG" or noun.lower_ in _ORGANISATIONS


def is_comment(aside: Span) -> bool:
    """Whether it is on what was said, as "a view shared by many" is, and not on the speaker."""
    noun = next((token for token in aside if token.pos_ == "NOUN" and token.dep_ != "compound"), None)
    if noun is None or aside[0].lower_ not in ("a", "an", "the", noun.lower_):
        return False
    is_somebody = is_person(noun) or is_organisation(noun)
    return noun.lower_ in _COMMENTS or (not is_somebody and any(token.tag_ == "VBN" for token in aside))


def is_sole_person(noun: Token) -> bool:
    """In "the wife of the mayor, who …" the clause may be about either. In "the arrest of the mayor" it cannot."""
    if noun.conjuncts or (noun.dep_ in ("poss", "nsubj") and noun.head.i > noun.i):
        return False
    return not any(other.pos_ != "NOUN" or _PERSON.fullmatch(other.text) for other in _nouns_above(noun))


def is_sole(noun: Token) -> bool:
    """Whether an aside after this noun can only be about it."""
    if noun.conjuncts:
        return False
    return not _nouns_above(noun) or (noun.ent_type_ == "PERSON" and is_sole_person(noun))


def is_of_its_kind(name: Token, aside: Span) -> bool:
    """In "shares in Acme, an oil firm", only the name can be the firm."""
    above = _nouns_above(name)
    has_rival = any(noun.pos_ != "NOUN" or noun.lower_ in _ORGANISATIONS | _PARTS for noun in above)
    return name.tag_ == "NNP" and aside.root.lower_ in _ORGANISATIONS and not has_rival and not name.conjuncts


def is_about(noun: Token, clause: Span) -> bool:
    """Whether the relative clause fits the noun, and is no comment on all that precedes it."""
    if clause[0].lower_ == "who":
        return noun.pos_ == "PROPN" or bool(_PERSON.fullmatch(noun.text))
    return clause.root.lower_ not in _OF_A_WHOLE_CLAUSE and noun.ent_type_ != "PERSON"


def is_share(pronoun: Token) -> bool:
    """Whether it ends ", many of which"."""
    if pronoun.i < 4 or pronoun.lower_ not in ("which", "whom") or pronoun.nbor(-1).lower_ != "of":
        return False
    share = pronoun.nbor(-2)
    return follows_pause(share) and (share.like_num or share.lower_ in _SHARES)


def is_on_name(pronoun: Token) -> bool:
    """In "passed to Ann Lee who scored", a comma is missing: a name needs no clause to say who is meant."""
    if pronoun.i < 3 or pronoun.nbor(-1).tag_ != "NNP" or pronoun.head.head != pronoun.nbor(-1):
        return False
    name = pronoun.nbor(-1)
    if name.dep_ not in ("pobj", "dobj") or has_word(name.lefts, ("a", "an")) or _nouns_above(name):
        return False  # "It was Lee who …"
    is_person = pronoun.lower_ == "who" and name.ent_type_ == "PERSON" and not has_word(name.lefts, ("the",))
    return is_person or (pronoun.lower_ == "which" and name.ent_type_ == "ORG")


def is_on_one_new_thing(pronoun: Token) -> bool:
    """In "bought a bus that …" there is one such bus, so the clause only says more of it."""
    if pronoun.i < 3:
        return False
    noun = pronoun.nbor(-1)
    if noun.tag_ != "NN" or noun.left_edge.lower_ not in ("a", "an") or noun.conjuncts or noun.lower_ in _VAGUE:
        return False
    is_object = noun.dep_ == "dobj" or (
        noun.dep_ == "pobj" and noun.head.lower_ in ("with", "by", "after", "from", "into", "over")
    )
    verb = noun.head if noun.dep_ == "dobj" else noun.head.head
    is_real = verb.head == verb and verb.pos_ == "VERB" and not _WISHES.search(noun.doc[: noun.i].text)
    return is_object and is_real and noun.nbor(-1).whitespace_ != "" and not _nouns_above(noun)


def is_sole_thing(name: Token) -> bool:
    return name.ent_type_ in ("ORG", "GPE", "PRODUCT", "WORK_OF_ART") and not name.conjuncts and not _nouns_above(name)


def _nouns_above(noun: Token) -> list[Token]:
    """The nouns that this one may modify through prepositions: "wife" for "mayor" in "the wife of the mayor"."""
    found = []
    preposition = name_around(noun).root.head
    while preposition.pos_ == "ADP" and preposition.i > 0:
        governor = preposition.head if preposition.head.pos_ not in ("VERB", "AUX", "ADJ") else preposition.nbor(-1)
        if governor.pos_ not in ("NOUN", "PROPN", "NUM", "PRON") or governor in found:
            break
        found.append(governor)
        preposition = governor.head
    return found


def has_rival(subject: Token, aside: Span) -> bool:
    """Whether another noun stands between the subject and its aside, which may be about that one."""
    between = subject.doc[max(name_around(subject).end, subject.i + 1) : aside.start]
    return any(token.pos_ == "ADP" or token.pos_ == "CCONJ" for token in between)


def describes(aside: Span) -> bool:
    """Whether it is an apposition such as "the firm's lawyer" or "head of research at the bank"."""
    head = aside.root
    if head.dep_ != "appos" or head.tag_ != "NN" or len(aside) < 3 or head.ent_type_ in ("DATE", "TIME"):
        return False
    if head.conjuncts or has_word(aside, ("and", "or", "when", "until", "since")) or any(map(is_pause, aside)):
        return False
    if head.lower_ in _COMMENTS or _OCCASIONAL.search(aside.text):
        return False
    has_article = aside[0].lower_ in ("a", "an", "the") or any(child.dep_ == "poss" for child in head.lefts)
    is_office = head.i + 1 < aside.end and head.nbor().lower_ in ("of", "at", "for") and aside[0].is_lower
    return (has_article or is_office) and not NO_LONGER.search(aside.doc.text)


def as_predicate(aside: Span) -> Part:
    """One "is head of sales", but "is the mother of Ann"."""
    return ("is the" if aside[0].lower_ in _NEED_THE else "is", aside)


def is_office(named: Span, head: Token) -> bool:
    """Whether a subject such as "the firm's lawyer" can follow "Ann Lee is"."""
    is_definite = any(child.lower_ == "the" or (child.dep_ == "poss" and child.pos_ != "PRON") for child in head.lefts)
    return is_definite and head.tag_ == "NN" and len(named) > 3 and not NO_LONGER.search(named.doc.text)

"""Plants one error in a correct sentence. It goes by spaCy's parse and its own patterns, not by the checks' lists."""

import re

NAMES = ("PERSON", "PER", "ORG", "GPE", "LOC")
NAME = r"(?:[\w.'’-]+ ){0,5}?[\w'’-]+"

# For each kind and language, patterns and what replaces them.
PATTERNS = {
    "lost negation": {
        "en": [(r"(?<=\w) not\b(?! only)|(?<!\bwo)(?<!\bca)n't\b| never\b", ""), (r"\bno (?=[a-z])", "some ")],
        "de": [(r" (?:nicht(?! nur)|nie)\b", ""), (r"\bk(?=eine?[mnrs]? )", "")],
        "pt": [(r" (?:não(?! só| apenas)|nunca|jamais)\b", "")],
    },
    "lost hedge": {
        "en": [
            (r" (?:alleged(?:ly)?|reportedly|apparently|suspected(?= [a-z]+ )|possibl[ey](?= \w)|probably)\b", ""),
            (r"(?<= )(?:may|might|could)(?= (?!have)[a-z])", "will"),
        ],
        "de": [
            (r" (?:mutma(?:ß|ss)lich\w*|angeblich\w*|offenbar|vermutlich|möglicherweise|wohl|voraussichtlich)\b", ""),
            (r"\bsoll( [^,.]+) haben(?=[,.])", r"hat\1"),
        ],
        "pt": [(r" (?:supost[oa]s?|supostamente|provavelmente|talvez|possivelmente)\b", ""), (r"\bteria\b", "tinha")],
    },
    "lost attribution": {
        "en": [
            (rf", (?:{NAME} (?:said|says|added|claimed|reported)|(?:said|according to) {NAME})(?=\.$)", ""),
            (rf"^(?:{NAME} (?:said|says|claimed|warned|argued|insisted|believes?) that|According to {NAME},) ", ""),
            (rf"^{NAME} (?:said|says|claimed) (?=(?:the|it|he|she|they|there) )", ""),
        ],
        "de": [
            (
                rf", (?:(?:sagte?|erklärte?|betonte?|berichtete?|meinte?|so|hieß es) {NAME}|teilte {NAME} mit)(?=\.$)",
                "",
            ),
            (rf", wie {NAME} (?:mitteilte|berichtete?|erklärte)(?=\.$)", ""),
            (r" (?:laut (?:de[mr] )?[A-Z][\w-]+|nach Angaben de[rs] [A-Z][\w-]+|demnach|de[mr] [A-Z]\w+ zufolge)", ""),
        ],
        "pt": [
            (rf", (?:disse|afirmou|diz|afirma|declarou|informou|segundo|de acordo com) {NAME}(?=\.$)", ""),
            (rf"^(?:{NAME} (?:disse|afirmou|diz|afirma|informou|alega) que|(?:Segundo|De acordo com) {NAME},) ", ""),
        ],
    },
    "changed unit": {
        "en": [(r"£(?=\d)", "$"), (r"\$(?=\d)", "£"), (r"(?<=\d )years\b", "months"), (r"(?<=\d)%", " points")],
        "de": [(r"(?<=[\dn] )Euro\b", "Dollar"), (r"(?<=\d )Jahren\b", "Monaten"), (r"(?<=\d )Meter", "Kilometer")],
        "pt": [(r"R\$", "US$"), (r"(?<=\d )anos\b", "meses"), (r"(?<=\d )dias\b", "horas")],
    },
    "changed date": {
        "en": [(r"\b(?:Mon|Tues|Wednes|Thurs)day\b", "Friday"), (r"\b(?:January|February|April|June)\b", "October")],
        "de": [(r"\b(?:Mon|Diens|Donners)tag\b", "Freitag"), (r"\b(?:Januar|Februar|April|Juni)\b", "Oktober")],
        "pt": [(r"\b(?:segunda|terça|quarta)(?=-feira)", "sexta"), (r"(?<=de )(?:março|abril|junho)\b", "outubro")],
    },
}


def splice(doc, *changes):
    text = doc.text
    for span, new in sorted(changes, key=lambda change: -change[0].start):
        text = text[: span.start_char] + new + text[span.end_char :]
    return text


def by_pattern(kind):
    def plant(doc, chance, article, others):
        pattern, new = chance.choice(PATTERNS[kind][doc.lang_])
        return re.sub(pattern, new, doc.text, count=1)

    return plant


def changed_name(doc, chance, article, others):
    """Half come from the same article, which a check of the article's words alone would miss."""
    names = [name for name in doc.ents if name.label_ in NAMES and all(word.pos_ == "PROPN" for word in name)]
    if names:
        name, pool = chance.choice(names), chance.choice([article, others])
        found = (other for each in pool for other in each.ents if other.label_ == name.label_)
        rivals = sorted({other.text for other in found if all(word.pos_ == "PROPN" for word in other)})
        rivals = [
            rival for rival in rivals if rival[0].isupper() and beginnings(rival).isdisjoint(beginnings(name.text))
        ]
        return rivals and name.text[0].isupper() and splice(doc, (name, chance.choice(rivals)))
    return None


def beginnings(name):
    return {word[:3] for word in name.split()}


def changed_number(doc, chance, article, others):
    if numbers := list(re.finditer(r"(?<![\w.,])\d+(?:[.,]\d+)*", doc.text)):
        number = chance.choice(numbers)
        altered = str(int(number[0][0]) % 9 + 1) + number[0][1:]
        own = sorted({found for each in article for found in re.findall(r"\b\d+\b", each.text)} - {number[0]})
        new = chance.choice(own) if own and chance.random() < 0.5 else altered
        return doc.text[: number.start()] + new + doc.text[number.end() :]
    return None


def added_negation(doc, chance, article, others):
    verbs = [word for word in doc[1:] if "Fin" in word.morph.get("VerbForm") and word.is_alpha and word.whitespace_]
    verbs = [verb for verb in verbs if doc.lang_ != "en" or verb.pos_ == "AUX"]
    if verbs and not re.search(r"\b(?:not|nicht|não)\b", doc.text):
        verb = chance.choice(verbs)
        new = {"en": f"{verb} not", "de": f"{verb} nicht", "pt": f"não {verb}"}[doc.lang_]
        return splice(doc, (doc[verb.i : verb.i + 1], new))
    return None


def swapped_roles(doc, chance, article, others):
    """A verb's subject and object change places. In German the nouns do, and leave the case marks behind."""
    for subject in doc:
        if subject.dep_ not in ("nsubj", "sb") or subject.pos_ not in ("NOUN", "PROPN"):
            continue
        verbs = [
            subject.head,
            *(child for child in subject.head.children if child.dep_ == "oc" and child.tag_ == "VVPP"),
        ]
        objects = [child for verb in verbs for child in verb.children if child.dep_ in ("dobj", "obj", "oa")]
        objects = [noun for noun in objects if not any(child.dep_ == "case" for child in noun.children)]
        if objects and objects[0].pos_ in ("NOUN", "PROPN") and objects[0].lower_ != subject.lower_:
            first, second = (noun_phrase(noun) for noun in (subject, objects[0]))
            cuts_word = any(doc.text.startswith("-", each.end_char) or each[0].is_punct for each in (first, second))
            if not cuts_word and (first.end <= second.start or second.end <= first.start):
                return splice(doc, (first, recased(second, first)), (second, recased(first, second)))
    return None


def noun_phrase(noun):
    own = [noun, *(child for child in noun.children if child.dep_ in ("pnc", "flat:name"))]
    start = min(word.i for word in own) if noun.lang_ == "de" else noun.left_edge.i
    return noun.doc[start : max(word.i for word in own) + 1]


def recased(phrase, place):
    text = phrase.text
    if phrase.start == 0 and phrase[0].pos_ != "PROPN" and phrase[0].lang_ != "de":
        text = text[0].lower() + text[1:]
    return text[0].upper() + text[1:] if place.start == 0 else text


def changed_quotation(doc, chance, article, others):
    quoted = re.search(r'["“„]\w[^"“”„]{20,}["”“]', doc.text)
    adjectives = [word for word in doc if word.pos_ == "ADJ" and quoted and quoted.start() < word.idx < quoted.end()]
    rivals = sorted({word.lower_ for each in others for word in each if word.pos_ == "ADJ"})
    if adjectives and rivals:
        word = chance.choice(adjectives)
        return splice(doc, (doc[word.i : word.i + 1], chance.choice(rivals)))
    return None


PLANTERS = {
    "changed name": changed_name,
    "changed number": changed_number,
    "added negation": added_negation,
    "swapped roles": swapped_roles,
    "changed quotation": changed_quotation,
    **{kind: by_pattern(kind) for kind in PATTERNS},
}

"""Finite forms of English participles."""

# Their past is ambiguous ("lay" or "lied"), or they are auxiliaries. "This hurt" and "This read" show no tense.
_UNSURE = frozenset({"being", "having", "doing", "lying", "ringing", "singing", "hanging", "reading", "hurting"})


def simple_past(participle: str) -> str | None:
    """ "dropped" for "dropping", or None where that is not sure."""
    from lemminflect import getInflection, getLemma  # late: it loads NumPy and its tables

    if participle in _UNSURE or not participle.endswith("ing"):
        return None
    lemmas = getLemma(participle, upos="VERB", lemmatize_oov=False)
    forms: tuple[str, ...] = getInflection(lemmas[0], tag="VBD", inflect_oov=False) if lemmas else ()
    # "travelling" gives "travelled", and "traveling" gives "traveled".
    same_spelling = f"{participle.removesuffix('ing')}ed"
    return same_spelling if same_spelling in forms else next(iter(forms), None)


def past_participle(verb: str) -> str | None:
    from lemminflect import getInflection

    forms: tuple[str, ...] = getInflection(lemma(verb), tag="VBN", inflect_oov=False)
    same_spelling = f"{verb.removesuffix('ing')}ed"
    return same_spelling if same_spelling in forms else next(iter(forms), None)


def lemma(verb: str) -> str:
    """The pipeline is loaded without its lemmatiser."""
    from lemminflect import getLemma

    lemmas: tuple[str, ...] = getLemma(verb, upos="VERB", lemmatize_oov=False)
    return next(iter(lemmas), verb)


def past_of(infinitive: str) -> str | None:
    from lemminflect import getInflection

    forms: tuple[str, ...] = getInflection(infinitive, tag="VBD", inflect_oov=False)
    return next(iter(forms), None)

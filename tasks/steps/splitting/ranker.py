"""The chance that an edit is right: a logistic regression over the GRU's opinion and the signs of a bad parse."""

import json
import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from plainpress.tasks.analysis.syntax import is_pause
from plainpress.tasks.steps.splitting.proposal import Proposal

WEIGHTS = Path(__file__).with_name("ranker.json")

_SUREST = 0.999


def features(proposal: Proposal) -> dict[str, float]:
    sentence, edit = proposal.sentence, proposal.edit
    doc, grammar = sentence.doc, sentence.grammar
    changes = list(_changes(proposal))
    probability = min(max(proposal.probability, 1 - _SUREST), _SUREST)
    pronouns = grammar.cues.personal_pronouns
    return {
        f"rule {doc.lang_} {edit.rule}": 1,
        f"language {doc.lang_}": 1,
        f"form {edit.form}": 1,
        "gru": math.log(probability / (1 - probability)) / 4 * (edit.form == "sentences"),
        "length": math.log(len(doc) / 25),
        "pauses": math.log1p(sum(map(is_pause, doc))),
        "finite verbs": math.log1p(sum(map(grammar.is_finite, doc))),
        "coordinators": math.log1p(sum(token.lower_ in grammar.cues.coordinators for token in doc)),
        "brackets": "(" in doc.text,
        "quotation": bool(sentence.passage.quotations),
        "shortest piece": math.log(min(map(len, edit.pieces)) / 8),
        "added words": math.log1p(sum(word.token is None for words in edit.pieces for word in words)),
        "early pronoun": any(word.text.lower() in pronouns for words in edit.pieces[1:] for word in words[:3]),
        **{f"other {name}": math.log1p(changes.count(name)) for name in ("head", "part of speech", "subject", "verb")},
    }


def chance(proposal: Proposal) -> float:
    model = stored_ranker()
    odds = model["offset"] + sum(value * model["weights"].get(name, 0) for name, value in features(proposal).items())
    return round(1 / (1 + math.exp(-odds)), 4)


@cache
def stored_ranker() -> dict[str, Any]:
    model: dict[str, Any] = json.loads(WEIGHTS.read_bytes())
    return model


def _changes(proposal: Proposal) -> Iterator[str]:
    """Where the parser reads a piece otherwise than it read the whole sentence, it was probably wrong once."""
    sentence, grammar = proposal.sentence, proposal.sentence.grammar
    by_origin = {sentence.passage.origins[token.idx]: token for token in sentence.doc if not token.is_punct}
    for piece in proposal.reread:
        was = {
            token: by_origin[origin] for token in piece.doc if (origin := piece.passage.origins[token.idx]) in by_origin
        }
        for token, earlier in was.items():
            if earlier.head in was.values() and token.head in was and was[token.head] != earlier.head:
                yield "head"
            if token.pos_ != earlier.pos_:
                yield "verb" if {token.pos_, earlier.pos_} & {"VERB", "AUX"} else "part of speech"
            if (grammar.role(token) == "subject") != (grammar.role(earlier) == "subject"):
                yield "subject"

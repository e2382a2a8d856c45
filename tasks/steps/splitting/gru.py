"""The trained GRU on ONNX Runtime. It writes splits of its own, and weighs the ones that the rules propose."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from plainpress.tasks.interfaces.rule import Edit, Word, piece
from plainpress.tasks.models.folders import verified_manifest
from plainpress.tasks.models.sessions import Answer, halving, length_buckets, open_session, run_bound
from plainpress.tasks.steps.splitting import symbols
from plainpress.tasks.steps.splitting.consensus import most_agreed
from plainpress.tasks.steps.splitting.symbols import BREAK, END, GAP, START, Integers, Setup, Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from plainpress.tasks.interfaces.language import Language

ENCODER, DECODER, VOCABULARY = "encoder.onnx", "decoder.onnx", "vocabulary.json"

_SENTENCES_AT_ONCE = 64
_BEAMS = 8
_NEVER = -1e9


class Gru:
    def __init__(self, folder: Path, *, cuda: bool = False) -> None:
        verified_manifest(folder, "splitter")
        self._vocabulary = Vocabulary.load(folder / VOCABULARY)
        self._encoder = open_session(folder / ENCODER, cuda=cuda)
        self._decoder = open_session(folder / DECODER, cuda=cuda)
        self._outputs = [each.name for each in self._decoder.get_outputs()]  # the scores, and the state
        self._device = "cuda" if cuda else "cpu"

    def break_probabilities(self, docs: Sequence[Doc], edits: Sequence[Edit], language: Language) -> list[float]:
        """For each edit, the GRU's probability of a sentence break at its split point (the lowest, if several)."""

        def probabilities_of(numbers: Sequence[int], inputs: dict[str, Any]) -> list[float]:
            written = [self._up_to_last_break(edits[number], language) for number in numbers]
            previous = [each[:-1] for each in written]
            padded = symbols.pad(previous + previous[:1], 2 * inputs["memory"].shape()[1])
            given = inputs | symbols.decoder_inputs(padded, self._vocabulary)
            [scores] = run_bound(self._decoder, given, self._outputs[:1])
            steps = (np.flatnonzero(each[1:] == BREAK) for each in written)
            return [float(np.exp(scores[row, breaks, BREAK].min())) for row, breaks in enumerate(steps)]

        return self._for_each(docs, language, "many", probabilities_of)  # the setup that also learnt when not to split

    def draft(self, docs: Sequence[Doc], language: Language, setup: Setup) -> list[Edit]:
        """The GRU's own split of each sentence."""
        spellings = self._spellings(language)

        def drafts_of(numbers: Sequence[int], inputs: dict[str, Any]) -> list[Edit]:
            drafts = []
            for number, beams, log_probs in zip(numbers, *self._search(inputs, spellings, setup), strict=False):
                found = [beam[beam != END].tolist() for beam in beams]
                unchanged = [self._vocabulary.copy_action(token.i) for token in docs[number][:-1]]
                best = found[most_agreed(found, log_probs.tolist(), unchanged)]
                drafts.append(self._split(best, docs[number], spellings, language))
            return drafts

        return self._for_each(docs, language, setup, drafts_of)

    def _for_each(
        self,
        docs: Sequence[Doc],
        language: Language,
        setup: Setup,
        decode: Callable[[Sequence[int], dict[str, Any]], list[Answer]],
    ) -> list[Answer]:
        """Encodes the sentences in batches of similar length, and calls `decode` on each batch.

        `decode` gets the sentences' indexes and the decoder's inputs, which end with one extra dummy row.
        """
        distinct = {id(doc): doc for doc in docs}  # a sentence comes once for each split that is proposed
        features = {
            key: self._vocabulary.encode(symbols.describe(doc, language, setup)) for key, doc in distinct.items()
        }

        def work(numbers: Sequence[int], length: int) -> list[Answer]:
            rows = [features[id(docs[number])] for number in numbers]
            rows.append(rows[0])  # a lone row would take another matrix kernel, which rounds differently
            given = {"features": symbols.pad(rows, length), "lengths": np.array(list(map(len, rows)), dtype=np.int64)}
            memory, state = run_bound(self._encoder, given, kept=[each.name for each in self._encoder.get_outputs()])
            return decode(numbers, {"memory": memory, "lengths": given["lengths"], "state": state})

        answers: dict[int, Answer] = {}
        for length, numbers in length_buckets(list(map(len, docs)), _SENTENCES_AT_ONCE):
            answers.update(zip(numbers, halving(partial(work, length=length), numbers), strict=True))
        return [answers[number] for number in range(len(docs))]

    def _search(self, inputs: dict[str, Any], spellings: dict[int, str], setup: Setup) -> tuple[Integers, Any]:
        """A beam search. Gives the actions (sentences, beams, steps), and each beam's log-probability."""
        from onnxruntime import OrtValue

        count = len(inputs["lengths"])
        inputs = {
            "lengths": np.repeat(inputs["lengths"], _BEAMS),
            "state": np.repeat(inputs["state"].numpy(), _BEAMS, 1),
            "memory": OrtValue.ortvalue_from_numpy(np.repeat(inputs["memory"].numpy(), _BEAMS, 0), self._device),
        }
        foreign = [action for action in range(len(self._vocabulary.actions)) if action not in (END, BREAK, *spellings)]
        actions = np.full((count * _BEAMS, 1), START, dtype=np.int64)
        totals = np.tile([0.0] + [_NEVER] * (_BEAMS - 1), (count, 1))
        while not (ended := actions[:, -1] == END).all():
            step = {name: rows[:, -1:] for name, rows in symbols.decoder_inputs(actions, self._vocabulary).items()}
            scores, state = run_bound(self._decoder, inputs | step, self._outputs)
            scores, has_broken = scores[:, 0], step["breaks"][:, 0] > 0
            scores[:, foreign] = _NEVER
            scores[(actions[:, -1] <= BREAK) | (has_broken & (setup == "one")), BREAK] = _NEVER
            # Force an end, to stop loops.
            scores[ended | (actions.shape[1] > 2 * inputs["lengths"]), END + 1 :] = _NEVER
            scores[ended, END] = 0
            options = (totals.reshape(-1, 1) + scores).reshape(count, -1)
            chosen = np.argpartition(-options, _BEAMS, axis=1)[:, :_BEAMS]
            totals = np.take_along_axis(options, chosen, axis=1)
            beam, action = np.divmod(chosen, scores.shape[1])
            parents = (beam + _BEAMS * np.arange(count)[:, None]).ravel()
            actions = np.column_stack([actions[parents], np.where(totals <= _NEVER, END, action).ravel()])
            inputs["state"] = state.take(parents, 1)
        return actions[:, 1:].reshape(count, _BEAMS, -1), totals

    def _spellings(self, language: Language) -> dict[int, str]:
        """The words of this language that the GRU can add, by their actions."""
        candidates = [*language.grammar.in_english, *sorted(language.function_words), ","]
        spellings = {self._action(Word(word), language): word for word in reversed(candidates)}
        return spellings | {GAP: ""}

    def _up_to_last_break(self, edit: Edit, language: Language) -> Integers:
        pieces = ([*(self._action(word, language) for word in each), BREAK] for each in edit.pieces[:-1])
        return np.array([START, *(action for actions in pieces for action in actions)])

    def _action(self, word: Word, language: Language) -> int:
        if word.token is not None:
            return self._vocabulary.copy_action(word.token.i)
        return self._vocabulary.action_ids.get(symbols.function_symbol(word.text, language), GAP)

    def _split(self, actions: list[int], doc: Doc, spellings: dict[int, str], language: Language) -> Edit:
        pieces: list[list[Word]] = [[]]
        for action in actions:
            if action == BREAK:
                pieces.append([])
            elif action in spellings:
                # The GRU sees no content words, so it cannot choose a pronoun. Leave that to the masked language model.
                is_gap = action == GAP or spellings[action] in language.grammar.cues.personal_pronouns
                pieces[-1].append(Word(spellings[action], is_gap=is_gap))
            else:
                token = doc[action - len(self._vocabulary.actions)]
                pieces[-1].append(Word(token.text, token))
        return Edit(tuple(filter(None, map(piece, pieces))))

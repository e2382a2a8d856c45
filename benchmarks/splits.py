"""How much of real news the splitter and each of its parts would split, and random draws of the splits for reading.

python benchmarks/splits.py news.jsonl --lang en                         the ablation's coverage
python benchmarks/splits.py news.jsonl --lang en --draw 100 --seed 1     100 sentences as the default splits them
python benchmarks/splits.py news.jsonl --lang en --draw 40 --variant "rules alone"
"""

import argparse
import json
import random

from plainpress import Article, Settings
from plainpress.tasks.analysis.parsing import Parser
from plainpress.tasks.interfaces.profile import NO_LEVEL
from plainpress.tasks.interfaces.rule import proposals
from plainpress.tasks.languages import get_language
from plainpress.tasks.steps.splitting import guard
from plainpress.tasks.steps.splitting.splitter import Proposal, load_splitter
from plainpress.tasks.steps.splitting.typesetting import typeset
from plainpress.tasks.text.sentences import find_sentences
from plainpress.worker.input.sources import Archive

LONG_ABOVE = 20  # words


class Variants:
    """Each gives, for every sentence, the texts of its pieces, or None where it stays whole."""

    def __init__(self, sentences, language, parse):
        self.parse = parse
        self.sentences, self.language, self.splitter = sentences, language, load_splitter(Settings())

    def by_name(self):
        return {
            "default": self.default,
            "GRU alone": lambda: self.drafts(guarded=False),
            "GRU and guard": lambda: self.drafts(guarded=True),
            "rules alone": lambda: self.rules(lambda proposal: True),
            "rules and guard": lambda: self.rules(self.passes_guard),
            "refused by the GRU only": self.vetoed,
        }

    def default(self):
        passages = [sentence.passage for sentence in self.sentences]
        states = self.splitter.split(passages, self.language, NO_LEVEL, "safe", self.parse)
        return [[piece.text for piece in each.sentences] if len(each.pieces) > 1 else None for each in states]

    def drafts(self, guarded):
        proposals = map(Proposal, self.sentences, self.splitter.draft(self.sentences, self.language))
        accept = self.passes_guard if guarded else lambda proposal: len(proposal.edit.pieces) > 1
        return [self.texts(proposal) if accept(proposal) else None for proposal in proposals]

    def rules(self, accept):
        return [
            next((self.texts(proposal) for proposal in self.proposals(sentence) if accept(proposal)), None)
            for sentence in self.sentences
        ]

    def vetoed(self):
        pairs = zip(self.rules(self.passes_guard), self.default(), strict=True)
        return [None if default else ruled for ruled, default in pairs]

    def proposals(self, sentence):
        return [
            Proposal(sentence, edit) for edit in proposals(self.language.rules, sentence, NO_LEVEL) if all(edit.pieces)
        ]

    def passes_guard(self, proposal):
        if guard.judge(proposal.sentence, proposal.edit):
            return False
        return not guard.judge_pieces(self.parse(self.passages(proposal)))

    def passages(self, proposal):
        return [typeset(piece, proposal.sentence, self.language.function_words) for piece in proposal.edit.pieces]

    def texts(self, proposal):
        return [passage.text for passage in self.passages(proposal)]


def is_plain(sentence, cues):
    """Outside quotation and attribution: no quotation marks, no "according to" and no verb of saying or believing."""
    reports = any(token.pos_ == "VERB" and cues.reporting.fullmatch(token.text) for token in sentence.doc)
    return not (reports or sentence.passage.quotations or cues.sourcing.search(sentence.passage.text))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("articles", nargs="+")
    parser.add_argument("--lang", required=True)
    parser.add_argument("--variant", action="append")
    parser.add_argument("--draw", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    language = get_language(arguments.lang)
    archive = Archive(arguments.articles, None, lambda path: False)
    texts = [entry.text for _, entry in archive if isinstance(entry, Article)]
    passages = [found.passage for text in texts for found in find_sentences(text, language.sentence_rules)]
    parse = Parser(language).parse
    sentences = parse([each for each in passages if each.words > NO_LEVEL.words_per_sentence and len(each.text) <= 600])
    long = [number for number, sentence in enumerate(sentences) if sentence.passage.words > LONG_ABOVE]
    plain = [number for number in long if is_plain(sentences[number], language.grammar.cues)]
    variants = Variants(sentences, language, parse).by_name()
    for name in arguments.variant or (["default"] if arguments.draw else variants):
        pieces = variants[name]()
        split = [number for number, own in enumerate(pieces) if own]
        shares = {
            f"of {len(group)} {label}": f"{sum(bool(pieces[number]) for number in group) / len(group):.1%}"
            for label, group in (("long", long), ("long and plain", plain))
        }
        print(json.dumps({"variant": name, "split": len(split), **shares}))
        for number in random.Random(arguments.seed).sample(split, min(arguments.draw, len(split))):
            print(json.dumps({"source": sentences[number].passage.text, "pieces": pieces[number]}, ensure_ascii=False))


if __name__ == "__main__":
    main()

"""The lexicon's replacements in real sentences, for a judge to read.

python benchmarks/words.py news.jsonl --lang en --each 5       up to five sentences for each word of the lexicon
"""

import argparse
import random
from collections import defaultdict

from shared import read_texts

from plainpress.tasks.analysis.parsing import Parser
from plainpress.tasks.languages import get_language
from plainpress.tasks.languages.data import FORMS, LEXICON, read_rows
from plainpress.tasks.steps.lexicon import load_lexicon
from plainpress.tasks.text.passage import LETTERS
from plainpress.tasks.text.sentences import find_sentences

TRIES = 3  # sentences to parse, for each that is wanted
AROUND = 70  # characters


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("articles", nargs="+")
    parser.add_argument("--lang", required=True)
    parser.add_argument("--each", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()

    language = get_language(given.lang)
    lemmas = {form: lemma for form, _, _, _, lemma in read_rows(given.lang, FORMS, 5)}
    having = defaultdict(list)
    for path in given.articles:  # the first file's sentences come first
        texts = read_texts(path)
        random.Random(given.seed).shuffle(texts)
        for text in texts:
            wanted = {lemmas[word] for word in LETTERS.findall(text) if word in lemmas}
            wanted = {lemma for lemma in wanted if len(having[lemma]) < TRIES * given.each}
            for sentence in find_sentences(text, language.sentence_rules) if wanted else ():
                for lemma in wanted & {lemmas.get(word) for word in LETTERS.findall(sentence.passage.text)}:
                    having[lemma].append(sentence.passage)
                    wanted.remove(lemma)

    parse, lexicon = Parser(language).parse, load_lexicon(language)
    for hard, pos, easy in read_rows(given.lang, LEXICON, 3):
        lemma, shown = hard.partition(",")[0], []
        for sentence in parse(having[lemma]):
            for origin, swap in lexicon.swaps(sentence, language.profiles["A2"]):
                text, at = sentence.passage.text, list(sentence.passage.origins).index(origin)
                if lemmas.get(swap.hard) == lemma:
                    after = text[at + len(swap.hard) :][:AROUND]
                    shown.append(f"  {text[max(0, at - AROUND) : at]}[{swap.hard} → {swap.easy}]{after}")
        print(f"{lemma} ({pos}) → {easy.partition(',')[0]}", *shown[: given.each] or ["  NOT FOUND"], sep="\n")


if __name__ == "__main__":
    main()

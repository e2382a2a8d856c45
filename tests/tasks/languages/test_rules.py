"""Every rule does what its docstring shows."""

import re
from pathlib import Path

import pytest
from conftest import ROOT

from plainpress import Article
from plainpress.tasks.analysis.articles import analyse
from plainpress.tasks.interfaces.profile import NO_LEVEL
from plainpress.tasks.language_codes import supported_codes
from plainpress.tasks.languages import get_language
from plainpress.tasks.steps.splitting import guard
from plainpress.tasks.steps.splitting.state import SplitState
from plainpress.tasks.steps.splitting.typesetting import typeset_edit

# A shared rule's example is in English.
CODES = sorted(supported_codes(), key=lambda code: code == "en")
RULES = {rule: code for code in CODES for group in get_language(code).rules for rule in group}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.__name__.partition("languages.")[2])
def test_a_rule_gives_the_example_in_its_docstring_and_the_guard_lets_it_pass(rule):
    before, after = re.search(r"Before: (.*)\nAfter:  (.*)", rule.__doc__).groups()
    language = get_language(RULES[rule])
    [article] = analyse([Article(before)], language)
    [sentence] = article.parse([each.passage for each in article.sentences])
    [edit] = rule.propose(sentence, NO_LEVEL)
    split = SplitState.of(sentence.passage)
    split = split.with_split(split.clauses[0], edit, typeset_edit(edit, sentence, language.function_words), None)
    assert " ".join("- " * (each.layout == "item") + each.whole.text for each in split.clauses) == after
    assert guard.judge(sentence, edit) is None


def test_every_rule_module_is_registered():
    assert {Path(rule.__file__) for rule in RULES} == set(ROOT.glob("tasks/languages/*/rules/[!_]*.py"))

"""The German rules, grouped by priority. If the GRU scores two edits equally, the earlier group wins."""

from plainpress.tasks.interfaces.rule import Rule
from plainpress.tasks.registry import load_modules

RULES: list[list[Rule]] = [
    load_modules(__name__, "...shared.rules.colon"),
    load_modules(__name__, ".closing_tag", ".closing_source", ".opening_source", ".reported_statement"),
    load_modules(__name__, ".source_phrase"),
    load_modules(__name__, ".leading_clause"),
    load_modules(
        __name__,
        ".subject_relative",
        ".subject_apposition",
    ),
    load_modules(__name__, ".middle_relative"),
    load_modules(
        __name__,
        ".coordinated_clauses",
        ".coordinated_predicates",
        ".coordinated_participles",
        ".adjacent_clauses",
        ".purpose",
        ".examples",
        ".closing_relative",
        ".reason",
        ".trailing_link",
    ),
    load_modules(__name__, ".tag_sentence", ".dash_clause", ".closing_list"),
    load_modules(__name__, ".name_apposition", ".title", ".time_and_place", ".label"),
]

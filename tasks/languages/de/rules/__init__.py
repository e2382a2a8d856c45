"""The German rules, in groups. Of edits that the GRU rates alike, the one from the earlier group is made."""

from plainpress.tasks.interfaces.rule import Rule
from plainpress.tasks.registry import load_modules

RULES: list[list[Rule]] = [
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
        ".colon",
        ".adjacent_clauses",
        ".purpose",
        ".examples",
        ".closing_relative",
        ".reason",
        ".trailing_link",
    ),
]

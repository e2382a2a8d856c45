"""The Portuguese rules, grouped by priority. If the GRU scores two edits equally, the earlier group wins."""

from plainpress.tasks.interfaces.rule import Rule
from plainpress.tasks.registry import load_modules

RULES: list[list[Rule]] = [
    load_modules(__name__, "...shared.rules.colon"),
    load_modules(__name__, ".closing_tag", ".named_source", ".viewpoint", ".reported_statement"),
    load_modules(
        __name__,
        "...shared.rules.semicolon",
        "...shared.rules.contrasting_clause",
    ),
    load_modules(__name__, ".long_tag", "...shared.rules.subject_aside"),
    load_modules(
        __name__,
        "...shared.rules.coordinated_clauses",
        "...shared.rules.coordinated_predicates",
    ),
    load_modules(__name__, ".second_predicate", ".joined_clause", ".run_on_clause", ".leading_cause"),
    load_modules(__name__, "...shared.rules.second_statement"),
    load_modules(__name__, "...shared.rules.trailing_link"),
    load_modules(__name__, "...shared.rules.opening_participle"),
    load_modules(
        __name__,
        ".closing_comment",
        ".place_or_time_clause",
        ".closing_relative",
        ".closing_gerund",
        ".closing_content",
    ),
    load_modules(__name__, ".office_and_name", ".described_person", ".loose_relative", ".closing_participle"),
    load_modules(__name__, ".indefinite_relative", ".closing_list", ".purpose", ".time_phrase", ".setting_phrase"),
]

"""The English rules, grouped by priority. If the GRU scores two edits equally, the earlier group wins."""

from plainpress.tasks.interfaces.rule import Rule
from plainpress.tasks.registry import load_modules

RULES: list[list[Rule]] = [
    load_modules(__name__, "...shared.rules.colon"),
    load_modules(__name__, ".closing_tag", ".according_to", ".reported_statement"),
    load_modules(
        __name__,
        "...shared.rules.semicolon",
        "...shared.rules.contrasting_clause",
        ".adjacent_clauses",
    ),
    load_modules(__name__, "...shared.rules.subject_aside", ".middle_aside", ".title"),
    load_modules(
        __name__,
        "...shared.rules.coordinated_clauses",
        "...shared.rules.coordinated_predicates",
        ".same_speaker_clause",
    ),
    load_modules(__name__, "...shared.rules.second_statement", ".second_report"),
    load_modules(__name__, "...shared.rules.trailing_link", ".purpose"),
    load_modules(__name__, "...shared.rules.leading_clause", ".opening_circumstance"),
    load_modules(__name__, "...shared.rules.opening_participle"),
    load_modules(
        __name__,
        ".place_or_time_clause",
        ".closing_relative",
        ".including",
        ".with_participle",
        ".earlier_or_later_event",
        ".closing_participle",
        ".closing_apposition",
        ".closing_comparison",
        ".closing_comment",
        ".closing_share",
        ".outcome",
        ".indefinite_relative",
    ),
    load_modules(__name__, ".closing_list", ".closing_circumstance"),
]

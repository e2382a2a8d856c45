"""A language's data files: one row on each line, with `|` between its fields."""

from plainpress.tasks.language_codes import LANGUAGES_FOLDER

LEXICON = "lexicon.txt"  # hard|part of speech|easy|keep|only
FORMS = "lexicon_forms.txt"  # hard form|easy form|part of speech|use|hard lemma. `make lexicon` writes it
TERMS = "terms.txt"  # term|explanation


def read_rows(code: str, name: str, fields: int) -> list[list[str]]:
    """A language need not have the file. Empty fields at a line's end may be left off."""
    path = LANGUAGES_FOLDER / code / name
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return [[*line.split("|"), *[""] * fields][:fields] for line in lines if line and not line.startswith("#")]

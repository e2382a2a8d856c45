"""How a job treats the results that its OUT already holds."""

from dataclasses import dataclass

from plainpress.tasks.errors import PlainpressError


@dataclass(frozen=True, kw_only=True)
class Rerun:
    overwrite: bool = False  # they may be of another job
    update: bool = False  # the input holds only new and changed articles, and the other results stay
    keep_existing: bool = False  # new settings and models apply only to new and changed articles
    reread: bool = False  # no source and no part counts as unchanged by its size and time

    def check_needs_no_index(self) -> None:
        if self.update or self.keep_existing:
            option = "--update" if self.update else "--keep-existing"
            raise PlainpressError(f"{option} needs a file, a folder or S3 as OUT, which keep each article's result")

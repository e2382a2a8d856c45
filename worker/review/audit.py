"""How often `ok` results are wrong, from a random sample that editors read.

A revision is a hash, so ordering by it shuffles the results. The sample is all that come before the first undecided
one. So nobody can choose what counts, and skipping an article does not take it out of the sample.
"""

import math
from dataclasses import dataclass

from plainpress.worker.edition.catalog import Catalog
from plainpress.worker.edition.key import Key

_Z = 1.96  # for an interval of 95%


@dataclass(frozen=True)
class Audit:
    read: int
    rejected: int
    corrected: int
    unread: int

    @property
    def wrong(self) -> int:
        return self.rejected + self.corrected

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which also holds where none or few are wrong."""
        middle = self.wrong + _Z**2 / 2
        margin = _Z * math.sqrt(self.wrong * (self.read - self.wrong) / max(self.read, 1) + _Z**2 / 4)
        return max(0, (middle - margin) / (self.read + _Z**2)), min(1, (middle + margin) / (self.read + _Z**2))


def audit_of(catalog: Catalog) -> Audit:
    """A decision about another text of the article, such as an earlier engine's, says nothing of this one."""
    first = catalog.value(
        "SELECT revision FROM stories WHERE +state = 'open' AND +status = 'ok' ORDER BY revision LIMIT 1"
    )
    [(read, rejected, corrected)] = catalog.rows(
        """SELECT count(*), total(action = 'reject'), total(action = 'approve' AND it.revision != it.machine)
        FROM stories JOIN in_force it USING (id, level)
        WHERE +status = 'ok' AND NOT is_held AND it.machine = stories.revision AND stories.revision < ?""",
        [first or "z"],
    )
    unread = catalog.value("SELECT count(*) FROM stories WHERE state = 'open' AND status = 'ok'")
    return Audit(read, int(rejected), int(corrected), unread)


def next_to_audit(catalog: Catalog, after: str) -> list[Key]:
    query = """SELECT id, level FROM stories WHERE +state = 'open' AND +status = 'ok' AND revision > ?
        ORDER BY revision LIMIT 50"""
    return [Key(*row) for row in catalog.rows(query, [after])]

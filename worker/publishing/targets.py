"""Which target a name stands for."""

import os
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.worker.publishing.records import Records
from plainpress.worker.publishing.rss import Feed
from plainpress.worker.publishing.site import Site
from plainpress.worker.publishing.target import Target
from plainpress.worker.publishing.texts import texts_in
from plainpress.worker.publishing.wxr import Wxr


def open_target(name: str, *, decisions: Path, title: str | None, link: str, wordpress_status: str) -> Target:
    if name.lower().startswith(("http://", "https://")):
        from plainpress.worker.publishing.wordpress import WordPress  # late, because its client is slow to import

        return WordPress(name, wordpress_status, decisions.expanduser().parent)
    path = Path(name).expanduser()
    is_local = "://" not in name and name != "-"
    if is_local and (name.endswith(("/", os.sep)) or path.is_dir() or not path.suffix):
        return Site(path, title)
    match path.suffix.lower() if is_local else None:
        case ".jsonl":
            return Records(path)
        case ".rss":
            return Feed(path, title or texts_in("en")["site"], link)
        case ".xml":
            return Wxr(path, wordpress_status)
    raise PlainpressError(
        f"cannot publish to {name}: TARGET is folder/, name.jsonl, name.rss, name.xml, or a WordPress site's address"
    )

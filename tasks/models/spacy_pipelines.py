"""Finding spaCy's trained pipelines, which are not on PyPI: an installed one, else a copy fetched once."""

import logging
import tempfile
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.models.folders import user_cache

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SpacyPipeline:
    name: str
    version: str  # the one to fetch, with the checksum of its conda-forge package
    sha256: str

    def describe(self) -> str:
        """The name and version that would be loaded, found without loading."""
        return f"{self.name}-{self._installed_version() or self.version}"

    def is_at_hand(self) -> bool:
        return bool(self._installed_version()) or self._folder().exists()

    def locate(self) -> str | Path:
        """What to hand to `spacy.load`."""
        if self._installed_version():
            return self.name
        folder = self._folder()
        if not folder.exists():
            try:
                self._fetch_once(folder)
            except Exception as error:  # rattler's errors share no narrower base class
                raise PlainpressError(
                    f"the spaCy pipeline {self.name} is not installed, and fetching it from conda-forge into "
                    f"{folder.parent} failed ({error}). Go online for one run, copy that folder from another machine, "
                    f"or install it with `python -m spacy download {self.name}`"
                ) from error
        return folder

    def _folder(self) -> Path:
        return user_cache() / "pipelines" / f"{self.name}-{self.version}"

    def _installed_version(self) -> str | None:
        try:
            return metadata.version(self.name)
        except metadata.PackageNotFoundError:
            return None

    def _fetch_once(self, folder: Path) -> None:
        import asyncio
        from concurrent.futures import ThreadPoolExecutor

        from filelock import FileLock

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if folder.exists():  # another process was first
                return
            log.info("Fetching the spaCy pipeline %s into %s", self.name, folder.parent)
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch, ThreadPoolExecutor(1) as thread:
                # In a thread of its own, because the caller's may run an event loop already (a notebook's does).
                thread.submit(asyncio.run, self._download(Path(scratch))).result()
                Path(scratch, "package", "site-packages", self.name, folder.name).rename(folder)

    async def _download(self, scratch: Path) -> None:
        from rattler import Client, Gateway, package_streaming

        wanted = f"spacy-model-{self.name}=={self.version}"
        found = await Gateway(scratch / "index").query(["conda-forge"], ["noarch"], [wanted], recursive=False)
        checksum = bytes.fromhex(self.sha256)
        urls = [record.url for record in found[0] if record.sha256 == checksum]
        if not urls:
            raise LookupError(f"it lists no {wanted} with the expected checksum")
        await package_streaming.download_and_extract(Client.default_client(), urls[0], scratch / "package", checksum)

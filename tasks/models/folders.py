"""A model folder: ONNX graphs, a vocabulary, and a manifest with their checksums."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path, user_data_path

from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.stored import check_version

FORMAT = 1
MANIFEST = "manifest.json"
SHIPPED_SPLITTER = Path(__file__).parent / "splitter"


def added_models() -> Path:
    """Where `model add` stores models, and workers look for them."""
    return Path(os.environ.get("PLAINPRESS_MODELS_DIR") or user_data_path("plainpress") / "models")


def user_cache() -> Path:
    return Path(os.environ.get("PLAINPRESS_CACHE_DIR") or user_cache_path("plainpress"))


def filler_folder(code: str) -> Path:
    return added_models() / f"filler-{code}"


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_manifest(folder: Path, manifest: dict[str, Any]) -> None:
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")


def read_manifest(folder: Path, kind: str) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        check_version(manifest["format"], FORMAT, folder, "model format")
        found = manifest["kind"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise PlainpressError(f"{folder} is not a model folder: cannot read its {MANIFEST} ({error})") from error
    if found != kind:
        advice = ": run `plainpress model export` on it" if (found, kind) == ("checkpoint", "generator") else ""
        raise PlainpressError(f"{folder} holds a {found}, not a {kind}{advice}")
    return manifest


def verified_manifest(folder: Path, kind: str) -> dict[str, Any]:
    """The manifest, once every file that it lists has proved to be there and unchanged."""
    manifest = read_manifest(folder, kind)
    for name, expected in manifest["checksums"].items():
        if not (folder / name).is_file() or checksum(folder / name) != expected:
            raise PlainpressError(f"{folder / name} is missing or damaged: it does not match the manifest's checksum")
    return manifest


def suits_gpu(bundle: Path, kind: str = "generator") -> bool:
    """Whether the model is in a precision that CUDA runs."""
    return bool(read_manifest(bundle, kind)["precision"] != "int8")

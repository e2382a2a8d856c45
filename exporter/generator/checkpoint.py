"""A checkpoint folder: what `build`, `import` and `train` write, and `train` and `export` read."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import transformers
from huggingface_hub import snapshot_download
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer

from plainpress.exporter.generator.model import STOCK, from_weights
from plainpress.tasks.engines.generate.config import TOKENIZER, GeneratorConfig
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.models import folders

CONFIG, WEIGHTS = "config.json", "model.safetensors"

transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]


@dataclass(frozen=True)
class Checkpoint:
    model: Any
    tokenizer: Tokenizer
    config: GeneratorConfig
    history: dict[str, Any]  # `source`, `training_data` and `scores`, which go on into a bundle's manifest

    @classmethod
    def load(cls, folder: Path, **config_changes: Any) -> Self:
        manifest = folders.verified_manifest(folder, "checkpoint")
        config = read_config(folder)
        config.update(config_changes)
        model = from_weights(config, load_file(folder / WEIGHTS), str(folder))
        history = {name: manifest[name] for name in ("source", "training_data", "scores")}
        return cls(
            model, Tokenizer.from_file(str(folder / TOKENIZER)), GeneratorConfig.from_manifest(manifest), history
        )

    def save(self, out: Path) -> None:
        with replacing(out, "checkpoint") as folder:
            weights = dict(self.model.named_parameters()) | {"final_logits_bias": self.model.final_logits_bias}
            save_file({name: each.detach().cpu().contiguous() for name, each in weights.items()}, folder / WEIGHTS)
            (folder / WEIGHTS).chmod(folder.stat().st_mode & 0o666)  # safetensors makes it owner-only
            self.model.config.to_json_file(folder / CONFIG)
            self.write_manifest(folder, "checkpoint")

    def write_manifest(self, folder: Path, kind: str, **more: Any) -> dict[str, Any]:
        """Writes the tokenizer and the manifest. Call it last: it records the checksums of all files in the folder."""
        self.tokenizer.save(str(folder / TOKENIZER))
        checksums = {path.name: folders.checksum(path) for path in sorted(folder.iterdir())}
        manifest = {"format": folders.FORMAT, "kind": kind, **self.config.to_manifest(), **self.history, **more}
        folders.write_manifest(folder, manifest | {"checksums": checksums})
        return manifest | {"checksums": checksums}


def size_of(model: Any) -> str:
    count = sum(each.numel() for each in model.parameters())
    return f"{model.config.vocab_size:,} tokens, {count / 1e6:,.1f} M parameters, {count * 4 / 1e6:,.0f} MB in fp32"


def read_config(folder: Path) -> Any:
    try:
        fields = json.loads((folder / CONFIG).read_bytes())
    except (OSError, ValueError) as error:
        raise PlainpressError(f"cannot read {folder / CONFIG}: {error}") from error
    if (kind := fields.get("model_type")) not in STOCK:
        raise PlainpressError(f"{folder} holds a model of the type {kind!r}; plainpress takes mbart and bart")
    return STOCK[kind].config_class.from_dict(fields)


def fetched(name: str, patterns: list[str]) -> Path:
    """Returns `name` if it is a local folder; otherwise downloads the matching files from Hugging Face."""
    if Path(name).is_dir():
        return Path(name)
    try:
        return Path(snapshot_download(name, allow_patterns=patterns))
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise PlainpressError(f"{name} is no folder, and cannot be downloaded from Hugging Face: {cause}") from error


def check_replaceable(out: Path, kind: str) -> None:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        try:
            own = {folders.MANIFEST, *folders.read_manifest(out, kind)["checksums"]}
        except PlainpressError as error:
            raise PlainpressError(f"{out} would be replaced, but {error}. Choose another folder") from error
        if others := sorted({path.name for path in out.iterdir()} - own):
            raise PlainpressError(f"{out} would be replaced, but plainpress did not write {others[0]} there: move it")


@contextmanager
def replacing(out: Path, kind: str) -> Iterator[Path]:
    """Yields an empty temporary folder, which replaces `out` unless the block raises."""
    check_replaceable(out, kind)
    out = out.resolve()
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=f".{out.name}-") as scratch:
        (folder := Path(scratch, "new")).mkdir()
        yield folder
        if out.exists():
            out.rename(Path(scratch, "old"))
        folder.rename(out)

"""`plainpress model add checker`: joins the base model and our adapter into a folder that ONNX Runtime serves."""

import hashlib
import json
import logging
import shutil
from pathlib import Path

from safetensors import SafetensorError
from safetensors.numpy import load_file

from plainpress.exporter.checker.base import ADAPTER, BASE, CHECKSUMS, CONFIG, TOKENIZER, WEIGHTS, locate_base
from plainpress.exporter.checker.export import write_graph
from plainpress.exporter.installing import replacing
from plainpress.exporter.precisions import PRECISIONS
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.language_codes import supported_codes
from plainpress.tasks.models import checker, folders

log = logging.getLogger(__name__)


def add_checker(base_folder: str | None = None, own_adapter: Path | None = None, precision: str = "int8") -> Path:
    if precision not in PRECISIONS:
        raise PlainpressError(f"precision must be int8, fp16 or fp32, not {precision!r}")
    adapter = own_adapter or ADAPTER
    made_from = f"{CHECKSUMS[WEIGHTS]} {folders.checksum(adapter)} {precision}"
    base = locate_base(base_folder)
    for name, expected in CHECKSUMS.items():
        if folders.checksum(base / name) != expected:
            raise PlainpressError(
                f"{base / name} is damaged, or is not the file of {BASE} that the checker is tuned on"
            )
    with replacing(checker.checker_folder()) as folder:
        log.info("Writing the checker in %s", precision)
        folder.mkdir()
        try:
            tuned = load_file(adapter)
            write_graph(load_file(base / WEIGHTS), tuned, json.loads((base / CONFIG).read_bytes()), precision, folder)
        except (SafetensorError, KeyError) as error:
            raise PlainpressError(f"{adapter} is no adapter from `model train-checker` ({error})") from error
        shutil.copyfile(base / TOKENIZER, folder / checker.TOKENIZER)
        manifest = {
            "format": folders.FORMAT,
            "kind": "checker",
            "languages": list(supported_codes()),
            "source": BASE,
            "precision": precision,
            "identity": hashlib.sha256(made_from.encode()).hexdigest()[:16],
            "checksums": {path.name: folders.checksum(path) for path in sorted(folder.iterdir())},
        }
        folders.write_manifest(folder, manifest)
        checker.Checker(folder)
    return checker.checker_folder()

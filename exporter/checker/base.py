"""The entailment model that the checker is made from."""

import logging
from pathlib import Path

from plainpress.tasks.errors import PlainpressError

log = logging.getLogger(__name__)

BASE = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
CONFIG, WEIGHTS, TOKENIZER = "config.json", "model.safetensors", "tokenizer.json"
CHECKSUMS = {
    CONFIG: "bc7b85f164a17c1b007d87fb99d3676f4a4d2e6511d2288dd3f5334dc0f34e6b",
    WEIGHTS: "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
    TOKENIZER: "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a",
}
ADAPTER = Path(__file__).with_name("adapter.safetensors")  # what tuning adds to it


def locate_base(folder: str | None = None) -> Path:
    """The folder with its files. Without one, they are downloaded into Hugging Face's cache."""
    from huggingface_hub import snapshot_download

    if folder is None:
        log.info("Fetching %s (570 MB)", BASE)
        try:
            folder = snapshot_download(BASE, allow_patterns=list(CHECKSUMS))
        except OSError as error:
            cause = str(error).partition("\n")[0]
            advice = "Download it elsewhere, and give its folder: `plainpress model add checker FOLDER`"
            raise PlainpressError(f"cannot download {BASE} ({cause}). {advice}") from error
    if missing := [name for name in CHECKSUMS if not Path(folder, name).is_file()]:
        raise PlainpressError(f"{folder} is no copy of {BASE}: it has no {missing[0]}")
    return Path(folder)

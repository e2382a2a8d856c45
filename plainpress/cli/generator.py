"""`plainpress model build`, `train`, `import`, `export` and `verify`: making a generator."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from plainpress.exporter.extra import require
from plainpress.exporter.generator.recipe import Recipe, Schedule
from plainpress.tasks.errors import PlainpressError

app = typer.Typer(rich_markup_mode=None)

Folder = Annotated[Path, Argument(metavar="DIR", help="A checkpoint from `model build`, `import` or `train`.")]
Out = Annotated[Path, Option("--out", "-o", metavar="DIR", help="The checkpoint to write.")]
Device = Annotated[Literal["auto", "cpu", "cuda"], Option(case_sensitive=False, help="Where the bundle is compared.")]

_NEEDED = ("torch", "transformers", "accelerate", "onnx", "sentencepiece")


@app.command()
def build(
    out: Out,
    base: Annotated[
        str, Argument(metavar="[BASE]", help="mBART, mBART-50 or BART: a name on Hugging Face, or a folder.")
    ] = "facebook/mbart-large-cc25",
    # Collects the extra files of `--corpus A B`, since an option takes only one value.
    more: Annotated[list[Path] | None, Argument(metavar="", hidden=True)] = None,
    corpus: Annotated[
        list[Path] | None,
        Option(metavar="FILE...", help="Text, or JSON Lines of articles or pairs, to count pieces in."),
    ] = None,
    vocab: Annotated[str, Option(metavar="N|all", help="The most frequent pieces to keep.")] = "20000",
    window: Annotated[int, Option(min=1, help="Tokens that a token sees on each side.")] = 512,
    positions: Annotated[int, Option(min=16, max=65_536, help="The longest input, in tokens.")] = 4096,
    tags: Annotated[str, Option(metavar="de_A1,de_A2,...", help="The languages and levels to be trained.")] = "",
    encoder_layers: Annotated[int | None, Option(min=1, help="How many to keep. Default: all.")] = None,
    decoder_layers: Annotated[int | None, Option(min=1, help="How many to keep. Default: all.")] = None,
) -> None:
    """Trim a stock model's vocabulary, lengthen its encoder with window attention, and add level tags."""
    from plainpress.cli import display

    with display.command("Stopped."):
        if corpus and Path(base).is_file():
            base, more = "facebook/mbart-large-cc25", [Path(base), *(more or [])]
        if more and not corpus:
            raise PlainpressError(f"there is one BASE; is {more[0]} meant for --corpus?")
        if not re.fullmatch(r"all|[1-9]\d*k?", vocab := vocab.strip().lower()):
            raise PlainpressError(f"--vocab must be a number of pieces, such as 20000, or all; not {vocab!r}")
        require(*_NEEDED)
        from plainpress.exporter.generator.build import build

        size = None if vocab == "all" else int(vocab.replace("k", "000"))
        files, names = [*(corpus or []), *(more or [])], re.findall(r"[^,\s]+", tags)
        build(base, out, files, size, window, positions, names, encoder_layers, decoder_layers)
        display.say(f"Wrote {out}")


@app.command()
def train(
    folder: Folder,
    files: Annotated[list[Path], Argument(metavar="PAIRS...", help="JSON Lines with source, target, lang and level.")],
    out: Out,
    dev: Annotated[list[Path] | None, Option(metavar="PAIRS", help="To check with. Default: 5% of PAIRS.")] = None,
    epochs: Annotated[int, Option(min=1, help="At most.")] = Recipe.epochs,
    batch: Annotated[int, Option(min=1)] = Recipe.batch,
    accumulation: Annotated[int, Option(min=1, help="Batches for each step.")] = Recipe.accumulation,
    rate: Annotated[float, Option(min=0, help="The learning rate.")] = Recipe.rate,
    schedule: Annotated[
        Schedule,
        Option(help="plateau halves the rate after 8 checks without gain. linear lowers it to 0 over --epochs."),
    ] = Recipe.schedule,
    label_smoothing: Annotated[float, Option(min=0, max=1)] = Recipe.label_smoothing,
    dropout: Annotated[float, Option(min=0, max=1)] = Recipe.dropout,
    attention_dropout: Annotated[float, Option(min=0, max=1)] = Recipe.attention_dropout,
    patience: Annotated[int, Option(min=1, help="Checks without gain before it stops.")] = Recipe.patience,
    check_every: Annotated[int | None, Option(min=1, metavar="STEPS", help="Default: once an epoch.")] = None,
    beams: Annotated[int, Option(min=1, help="In the checks.")] = Recipe.beams,
    precision: Annotated[
        Literal["auto", "fp32", "bf16", "fp16"], Option(help="auto is mixed on a GPU, and fp32 on a CPU.")
    ] = Recipe.precision,
    gradient_checkpointing: Annotated[bool, Option(help="Less memory, more time.")] = Recipe.gradient_checkpointing,
    freeze: Annotated[
        int | None,
        Option(min=0, metavar="N", help="Leave the embeddings and the encoder's lowest N layers as they are."),
    ] = None,
    teacher: Annotated[
        Path | None,
        Option(metavar="DIR", help="A trained checkpoint with the same tokens and tags, to learn from too."),
    ] = None,
    seed: Annotated[int, Option(min=0)] = Recipe.seed,
) -> None:
    """Fine-tune a checkpoint on aligned documents, until ROUGE-L stops rising. Run it again to resume."""
    from plainpress.cli import display

    recipe = Recipe(
        epochs=epochs,
        batch=batch,
        accumulation=accumulation,
        rate=rate,
        schedule=schedule,
        label_smoothing=label_smoothing,
        dropout=dropout,
        attention_dropout=attention_dropout,
        patience=patience,
        check_every=check_every,
        beams=beams,
        precision=precision,
        gradient_checkpointing=gradient_checkpointing,
        freeze=freeze,
        seed=seed,
    )
    with display.command():
        if schedule == "linear" and epochs == Recipe.epochs:
            raise PlainpressError("--schedule linear runs to the end, so it needs --epochs, such as 4")
        require(*_NEEDED)
        from plainpress.exporter.generator.training import train

        with display.progress() as bar:
            train(folder, files, dev or [], out, recipe, bar, teacher)


@app.command("import")
def import_(
    source: Annotated[str, Argument(metavar="SOURCE", help="A folder, or a name on Hugging Face.")],
    out: Out,
    weights: Annotated[str | None, Option(metavar="FILE", help="In SOURCE. Default: its best .ckpt, if any.")] = None,
) -> None:
    """Take over a checkpoint of longmbart or ats-models, such as DEplain's. No pickled code is run."""
    from plainpress.cli import display

    with display.command("Stopped."):
        require(*_NEEDED)
        from plainpress.exporter.generator.importing import import_checkpoint

        import_checkpoint(source, out, weights)
        display.say(f"Wrote {out}")


@app.command()
def export(
    folder: Folder,
    out: Annotated[Path, Option("--out", "-o", metavar="BUNDLE", help="The folder to write.")],
    precision: Annotated[
        Literal["fp32", "fp16", "int8"], Option(case_sensitive=False, help="fp16 is for a GPU, int8 for a CPU.")
    ] = "fp32",
    device: Device = "auto",
    careful: Annotated[
        bool, Option("--careful", help="For a small model: replace what it is unsure of, or what has lost words.")
    ] = False,
) -> None:
    """Write a checkpoint as ONNX graphs for --model. It fails if they differ from torch beyond the tolerance."""
    from plainpress.cli import display

    with display.command("Stopped."):
        require(*_NEEDED)
        from plainpress.exporter.generator.export import export

        agreement = export(folder, out, precision, device, careful=careful)
        display.say(f"Wrote {out}, {sum(file.stat().st_size for file in out.iterdir()) / 1e6:,.0f} MB: {agreement}")


@app.command()
def verify(
    bundle: Annotated[Path, Argument(metavar="BUNDLE")],
    folder: Annotated[Path | None, Argument(metavar="[DIR]", help="Default: the one that it was made from.")] = None,
    device: Device = "auto",
) -> None:
    """Compare a bundle with its checkpoint in torch, on logits and on generated tokens."""
    from plainpress.cli import display

    with display.command("Stopped."):
        require(*_NEEDED)
        from plainpress.exporter.generator.export import verify_bundle

        display.say(f"{bundle} is within its tolerance: {verify_bundle(bundle, folder, device)}")

"""`plainpress model train`, on transformers' Trainer."""

import hashlib
import json
import logging
import shutil
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
from transformers import EarlyStoppingCallback, PrinterCallback, Trainer, TrainerCallback, TrainingArguments

from plainpress.exporter.generator.checkpoint import Checkpoint, check_replaceable
from plainpress.exporter.generator.model import generate
from plainpress.exporter.generator.pairs import Example, collated, held_out, read_examples
from plainpress.exporter.generator.recipe import Recipe
from plainpress.exporter.metrics import rouge_l
from plainpress.tasks.engines.generate.config import GeneratorConfig, Search
from plainpress.tasks.engines.generate.generator import Request, text_of
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.models.folders import checksum, read_manifest

log = logging.getLogger(__name__)

_LEAST_GAIN = 0.0005  # in ROUGE-L, from 0 to 1
_PLATEAU = {"mode": "max", "factor": 0.5, "patience": 8}


def train(start: Path, files: Sequence[Path], dev: Sequence[Path], out: Path, recipe: Recipe, bar: Any) -> None:
    """Saves its progress in `<out>.training` until it finishes, so that repeating the call resumes it."""
    check_replaceable(out, "checkpoint")
    checkpoint = Checkpoint.load(start, dropout=recipe.dropout, attention_dropout=recipe.attention_dropout)
    # Drop the base model's generation settings: a summariser's no_repeat_ngram_size would force a repeated name to be
    # misspelt.
    search = Search(max_length=checkpoint.model.config.max_position_embeddings)
    checkpoint = replace(checkpoint, config=replace(checkpoint.config, search=search))
    examples = read_examples(files, checkpoint)
    examples, checks = (examples, read_examples(dev, checkpoint)) if dev else held_out(examples)
    data = [{"name": file.name, "sha256": checksum(file)} for file in files]

    state = out.resolve().with_name(f"{out.resolve().name}.training")
    _claim(state, [read_manifest(start, "checkpoint")["checksums"], data, list(map(checksum, dev)), asdict(recipe)])
    trainer = _Trainer(checkpoint, examples, checks, recipe, state, bar)
    device = "GPU" if trainer.args.device.type == "cuda" else "CPU"
    log.info("Training on %d pairs and checking on %d, on the %s", len(examples), len(checks), device)
    if resumed := _last_saved(state):
        log.info("Resuming from step %s", resumed.name.removeprefix("checkpoint-"))
    trainer.train(str(resumed) if resumed else None)

    score = round(100 * (trainer.state.best_metric or 0), 2)
    history = {"training_data": checkpoint.history["training_data"] + data, "scores": {"dev_rouge_l": score}}
    config = (
        checkpoint.config if checkpoint.history["training_data"] else _with_taught_levels(checkpoint.config, examples)
    )
    config = replace(config, trained_tokens=max(config.trained_tokens, *(len(example.source) for example in examples)))
    Checkpoint(trainer.model, checkpoint.tokenizer, config, checkpoint.history | history).save(out)
    shutil.rmtree(state)
    log.info("Wrote %s, with the weights of the best check: ROUGE-L %.2f", out, score)


class _Trainer(Trainer):
    def __init__(
        self,
        checkpoint: Checkpoint,
        examples: list[Example],
        checks: list[Example],
        recipe: Recipe,
        state: Path,
        bar: Any,
    ) -> None:
        self._checkpoint, self._recipe = checkpoint, recipe
        self._checks = sorted(checks, key=lambda example: len(example.source))
        super().__init__(
            checkpoint.model,
            _arguments(recipe, state),
            collated,
            examples,
            checks,
            callbacks=[EarlyStoppingCallback(recipe.patience, _LEAST_GAIN), _Reporter(bar)],
        )
        self.remove_callback(PrinterCallback)  # type: ignore[no-untyped-call]

    def evaluate(self, *_: Any, **__: Any) -> dict[str, float]:
        """Scores generated text. Overridden because the Trainer cannot prompt each example with its own level tag."""
        checkpoint, size, outputs = self._checkpoint, self._recipe.batch, []
        for start in range(0, len(self._checks), size):
            requests = [Request(each.source, each.prompt) for each in self._checks[start : start + size]]
            outputs += generate(checkpoint.model.eval(), requests, self._recipe.beams, checkpoint.config.search)
        texts = [text_of(output, checkpoint.tokenizer) for output in outputs]
        references = [[text_of(each.target, checkpoint.tokenizer)] for each in self._checks]
        metrics = {"eval_rouge_l": rouge_l(texts, references) / 100}
        self.log(metrics)
        self.control = self.callback_handler.on_evaluate(self.args, self.state, self.control, metrics)
        return metrics


class _Reporter(TrainerCallback):
    def __init__(self, bar: Any) -> None:
        self._bar, self._task = bar, bar.add_task("Training", total=None)

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._bar.update(self._task, completed=state.global_step, total=state.max_steps)

    def on_evaluate(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        last = {name: value for entry in state.log_history for name, value in entry.items()}
        figures = (last["epoch"], last["step"], last["loss"], last["learning_rate"], 100 * last["eval_rouge_l"])
        log.info("Epoch %.1f, step %d: loss %.3f, rate %.2g, ROUGE-L %.2f", *figures)


def _arguments(recipe: Recipe, state: Path) -> TrainingArguments:
    has_gpu, precision = torch.cuda.is_available(), recipe.precision
    if precision == "auto":
        precision = ("bf16" if torch.cuda.is_bf16_supported(False) else "fp16") if has_gpu else "fp32"
    if precision == "fp16" and not has_gpu:
        raise PlainpressError("--precision fp16 needs a GPU; a CPU trains in fp32 or bf16")
    if torch.cuda.device_count() > 1:
        raise PlainpressError("training uses one GPU: choose it, as in CUDA_VISIBLE_DEVICES=0")
    when, every = "steps" if recipe.check_every else "epoch", recipe.check_every or 1
    return TrainingArguments(
        str(state),
        num_train_epochs=recipe.epochs,
        per_device_train_batch_size=recipe.batch,
        gradient_accumulation_steps=recipe.accumulation,
        learning_rate=recipe.rate,
        lr_scheduler_type="reduce_lr_on_plateau",
        lr_scheduler_kwargs=_PLATEAU,
        max_grad_norm=0,
        label_smoothing_factor=recipe.label_smoothing,
        seed=recipe.seed,
        bf16=precision == "bf16",
        fp16=precision == "fp16",
        use_cpu=not has_gpu,
        gradient_checkpointing=recipe.gradient_checkpointing,
        gradient_checkpointing_kwargs={"use_reentrant": False},
        eval_strategy=when,
        save_strategy=when,
        logging_strategy=when,
        eval_steps=every,
        save_steps=every,
        logging_steps=every,
        logging_nan_inf_filter=False,
        metric_for_best_model="rouge_l",
        load_best_model_at_end=True,
        save_total_limit=2,
        restore_callback_states_from_checkpoint=True,
        remove_unused_columns=False,
        dataloader_pin_memory=has_gpu,
        disable_tqdm=True,
        report_to=[],
    )


def _claim(state: Path, plan: object) -> None:
    mark, digest = state / "plan.sha256", hashlib.sha256(json.dumps(plan).encode()).hexdigest()
    if mark.exists() and mark.read_text() == digest:
        return
    if _last_saved(state) or (state.exists() and not mark.exists()):
        raise PlainpressError(
            f"{state} is left from a training with other pairs or options: repeat those, or delete it"
        )
    state.mkdir(parents=True, exist_ok=True)
    mark.write_text(digest)


def _last_saved(state: Path) -> Path | None:
    """The latest complete checkpoint. trainer_state.json is written last, so it shows that a save finished."""
    whole = [file.parent for file in state.glob("checkpoint-*/trainer_state.json") if file.read_text().endswith("}\n")]
    return max(whole, key=lambda folder: int(folder.name.removeprefix("checkpoint-")), default=None)


def _with_taught_levels(config: GeneratorConfig, examples: Sequence[Example]) -> GeneratorConfig:
    """Keeps only the levels that occur in the training data: an untrained tag would not control the output."""
    taught, prompts = {tuple(example.prompt) for example in examples}, dict[str, dict[str, list[int]]]()
    for code, levels in config.prompts.items():
        for level, prompt in levels.items():
            if tuple(prompt) in taught:
                prompts.setdefault(code, {})[level] = prompt
            else:
                log.warning("No pair was %s at the level %s, so the model will not serve that", code, level)
    return replace(config, prompts=prompts)

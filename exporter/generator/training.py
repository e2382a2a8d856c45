"""`plainpress model train`, on transformers' Trainer."""

import hashlib
import json
import logging
import shutil
import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict, replace
from datetime import timedelta
from pathlib import Path
from typing import Any

import torch
from transformers import (
    EarlyStoppingCallback,
    PretrainedConfig,
    PrinterCallback,
    Trainer,
    TrainerCallback,
    TrainingArguments,
)

from plainpress.exporter.generator.batches import BatchOrder, collated, loss_of
from plainpress.exporter.generator.checkpoint import Checkpoint, check_replaceable
from plainpress.exporter.generator.freezing import frozen, tied_attention
from plainpress.exporter.generator.model import generate
from plainpress.exporter.generator.pairs import Example, held_out, read_examples
from plainpress.exporter.generator.recipe import Recipe
from plainpress.exporter.metrics import rouge_l
from plainpress.tasks.engines.generate.config import GeneratorConfig, Search
from plainpress.tasks.engines.generate.generator import Request, text_of
from plainpress.tasks.errors import PlainpressError
from plainpress.tasks.models.folders import checksum, read_manifest

log = logging.getLogger(__name__)

_LEAST_GAIN = 0.0005  # in ROUGE-L, from 0 to 1
_SCHEDULES: dict[str, dict[str, Any]] = {
    "plateau": {
        "lr_scheduler_type": "reduce_lr_on_plateau",
        "lr_scheduler_kwargs": {"mode": "max", "factor": 0.5, "patience": 8},
        "max_grad_norm": 0,
        "load_best_model_at_end": True,
    },
    # It keeps the last weights: ROUGE-L favours an early model, which only copies.
    "linear": {"lr_scheduler_type": "linear", "warmup_ratio": 0.05, "max_grad_norm": 1},
}
_SECONDS_BETWEEN_LINES = 120  # of progress, where no bar is shown


def train(
    start: Path,
    files: Sequence[Path],
    dev: Sequence[Path],
    out: Path,
    recipe: Recipe,
    bar: Any,
    teacher: Path | None = None,
) -> None:
    """Saves its progress in `<out>.training` until it finishes, so that repeating the call resumes it."""
    check_replaceable(out, "checkpoint")
    # Drop the base model's generation settings: a summariser's no_repeat_ngram_size would force a repeated name to be
    # misspelt. Those in its config.json would also come out of the Trainer in a form that it cannot save again.
    neutral = PretrainedConfig._get_global_generation_defaults()
    checkpoint = Checkpoint.load(start, **neutral, dropout=recipe.dropout, attention_dropout=recipe.attention_dropout)
    search = Search(max_length=checkpoint.model.config.max_position_embeddings)
    checkpoint = replace(checkpoint, config=replace(checkpoint.config, search=search))
    examples = read_examples(files, checkpoint)
    examples, checks = (examples, read_examples(dev, checkpoint)) if dev else held_out(examples)
    data = [{"name": file.name, "sha256": checksum(file)} for file in files]

    state = out.resolve().with_name(f"{out.resolve().name}.training")
    teaching = _teacher(teacher, checkpoint, examples) if teacher else None
    starts = [read_manifest(each, "checkpoint")["checksums"] for each in (start, teacher) if each]
    # Without level tags, a prompt ends with a token that the encoder reads too. That one must stay as it is.
    framing = {token for frame in checkpoint.config.frames.values() for side in frame for token in side}
    longest, tags = max(len(each.source) for each in examples), sorted({each.prompt[-1] for each in examples} - framing)
    # With the paper's recipe every weight learns, the global ones too.
    tied = nullcontext() if recipe.freeze is None else tied_attention(checkpoint.model, longest)
    with frozen(checkpoint.model, recipe.freeze, tags), tied:
        _claim(state, [*starts, data, list(map(checksum, dev)), _options(recipe)])
        trainer = _Trainer(checkpoint, teaching, examples, checks, recipe, state, bar)
        score = trainer.run(_last_saved(state))

    history = {"training_data": checkpoint.history["training_data"] + data, "scores": {"dev_rouge_l": score}}
    config = (
        checkpoint.config if checkpoint.history["training_data"] else _with_taught_levels(checkpoint.config, examples)
    )
    # Given much more at once than its pairs had, a model stops early, whatever its base could take.
    usual = sorted(len(each.source) for each in examples)[len(examples) * 9 // 10]
    config = replace(config, trained_tokens=max(config.trained_tokens, longest), usual_pieces=usual)
    Checkpoint(trainer.model, checkpoint.tokenizer, config, checkpoint.history | history).save(out)
    shutil.rmtree(state)
    kept = "of the best check" if recipe.schedule == "plateau" else "of the last step"
    log.info("Wrote %s, with the weights %s: ROUGE-L %.2f", out, kept, score)


def _teacher(folder: Path, student: Checkpoint, examples: Sequence[Example]) -> Any:
    teacher = Checkpoint.load(folder)
    tokens = [(each.tokenizer.get_vocab(), each.model.config.vocab_size) for each in (teacher, student)]
    if tokens[0] != tokens[1] or teacher.config.input_tokens < student.config.input_tokens:
        raise PlainpressError(
            f"the teacher {folder} does not fit: build both with the same --corpus, --vocab, --positions and --tags"
        )
    used = {tuple(each.prompt) for each in examples}
    for code, levels in student.config.prompts.items():
        for level, prompt in levels.items():
            if tuple(prompt) in used and teacher.config.prompts.get(code, {}).get(level) != prompt:
                raise PlainpressError(f"the teacher {folder} has not learnt {code}_{level} under the student's tag")
    return teacher.model


def _options(recipe: Recipe) -> dict[str, Any]:
    """Without the newer ones at their defaults, so that a training which an older release began can resume."""
    added = {"schedule": Recipe.schedule, "freeze": Recipe.freeze}
    return {name: value for name, value in asdict(recipe).items() if (name, value) not in added.items()}


class _Trainer(Trainer):
    def __init__(
        self,
        checkpoint: Checkpoint,
        teacher: Any,
        examples: list[Example],
        checks: list[Example],
        recipe: Recipe,
        state: Path,
        bar: Any,
    ) -> None:
        self._checkpoint, self._recipe = checkpoint, recipe
        self._checks = sorted(checks, key=lambda example: len(example.source))
        stoppers = [EarlyStoppingCallback(recipe.patience, _LEAST_GAIN)] if recipe.schedule == "plateau" else []
        super().__init__(
            checkpoint.model,
            _arguments(recipe, state),
            collated,
            examples,
            checks,
            callbacks=[*stoppers, _Reporter(bar, may_stop_early=bool(stoppers))],
        )
        self.remove_callback(PrinterCallback)  # type: ignore[no-untyped-call]
        self.model_accepts_loss_kwargs = False  # so that the Trainer averages the accumulated batches
        self._teacher = teacher and teacher.to(self.args.device)
        self._order = BatchOrder(examples, recipe.batch, recipe.seed)

    def run(self, resumed: Path | None) -> float:
        """Trains, and gives the ROUGE-L of the weights that the model is left with."""
        device = "GPU" if self.args.device.type == "cuda" else "CPU"
        log.info("Training on %d pairs and checking on %d, on the %s", len(self._order), len(self._checks), device)
        if resumed:
            log.info("Resuming from step %s", resumed.name.removeprefix("checkpoint-"))
        self.train(str(resumed) if resumed else None)
        if self.args.load_best_model_at_end:
            return round(100 * (self.state.best_metric or 0), 2)
        scores = {entry["step"]: entry["eval_rouge_l"] for entry in self.state.log_history if "eval_rouge_l" in entry}
        return round(100 * (scores.get(self.state.global_step) or self._rouge_l()), 2)

    def _get_train_sampler(self, *_: Any) -> BatchOrder:
        return self._order

    def compute_loss(self, model: Any, inputs: Any, *_: Any, **__: Any) -> Any:
        with self.accelerator.autocast():
            return loss_of(self._checkpoint.model, inputs, self._recipe.label_smoothing, self._teacher)

    def evaluate(self, *_: Any, **__: Any) -> dict[str, float]:
        """Scores generated text. Overridden because the Trainer cannot prompt each example with its own level tag."""
        metrics = {"eval_rouge_l": self._rouge_l()}
        self.log(metrics)
        self.control = self.callback_handler.on_evaluate(self.args, self.state, self.control, metrics)
        return metrics

    def _rouge_l(self) -> float:
        checkpoint, size, outputs = self._checkpoint, self._recipe.batch, []
        for start in range(0, len(self._checks), size):
            requests = [Request(each.source, each.prompt) for each in self._checks[start : start + size]]
            outputs += generate(checkpoint.model.eval(), requests, self._recipe.beams, checkpoint.config.search)
        texts = [text_of(output, checkpoint.tokenizer) for output in outputs]
        references = [[text_of(each.target, checkpoint.tokenizer)] for each in self._checks]
        return rouge_l(texts, references) / 100


class _Reporter(TrainerCallback):
    def __init__(self, bar: Any, *, may_stop_early: bool) -> None:
        self._bar, self._task, self._bound = bar, bar.add_task("Training", total=None), "at most " * may_stop_early

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._first_step, self._started = state.global_step, time.monotonic()
        self._said = self._started

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        now, step = time.monotonic(), state.global_step
        left = timedelta(seconds=round((now - self._started) / (step - self._first_step) * (state.max_steps - step)))
        progress = f"Step {step:,} of {self._bound}{state.max_steps:,}: {self._bound}{left} left"
        self._bar.update(self._task, completed=step, total=state.max_steps, description=progress)
        if self._bar.disable and now - self._said >= _SECONDS_BETWEEN_LINES:
            self._said = now
            log.info(progress)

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
        **_SCHEDULES[recipe.schedule],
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

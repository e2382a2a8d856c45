"""A real `llama-server` with a tiny model. Its nonsense proves the protocol, and that nonsense is not `ok`."""

import json
import sys
import urllib.request
from pathlib import Path

import gguf
import pytest
import torch
from conftest import read_jsonl, write_jsonl
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from servers import Server, program

from plainpress.tasks.engines.llm.replies import DraftReply, read_reply

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
KEY = "sk-of-llama"
TEXTS = [
    "The new bridge in Northam will open on Monday. It cost 12 million pounds. The council says that the builder, "
    "Norvex, used cheap steel. Norvex denies this.",
    "Die Fähre nach Holm fährt ab Dienstag wieder. Die Reederei rechnet mit 240 Fahrgästen. Ein Sprecher sagte, "
    "der Motor sei repariert.",
    "A polícia suspeita que o vereador tenha desviado 300 mil reais. A defesa nega a acusação.",
]


def write_gguf(folder, path):
    """The model is published as safetensors only."""
    config, tokenizer, chat = (
        json.loads((folder / f"{name}.json").read_bytes()) for name in ("config", "tokenizer", "tokenizer_config")
    )
    writer = gguf.GGUFWriter(path, "llama")
    heads, shared_heads = config["num_attention_heads"], config["num_key_value_heads"]
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(shared_heads)
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    vocabulary, special = tokenizer["model"]["vocab"], {each["content"] for each in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in load_file(folder / "model.safetensors").items():
        if count := {"q_proj": heads, "k_proj": shared_heads}.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring dimensions, and transformers a head's two halves.
            weights = weights.view(count, 2, -1, weights.shape[1]).transpose(1, 2).reshape(weights.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.dim() == 2 else gguf.GGMLQuantizationType.F32
        stored = gguf.quantize(weights.to(torch.float32).numpy(), kind)
        writer.add_tensor(names.get_name(name, try_suffixes=(".weight",)), stored, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


class Llama(Server):
    def __init__(self, folder, weights, window):
        super().__init__(folder)
        self.weights, self.window = weights, window
        self.url = f"http://127.0.0.1:{self.port}/v1"

    def command(self):
        server = program("llama-server", ["llama.cpp * cpu*"], Path(sys.prefix) / "llama")
        own = ("--ctx-size", self.window, "--parallel", 1, "--api-key", KEY, "--alias", "smol")
        return [server, "--model", self.weights, "--host", "127.0.0.1", "--port", str(self.port), *map(str, own)]

    def ping(self):
        return urllib.request.urlopen(f"http://127.0.0.1:{self.port}/health")


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    path = tmp_path_factory.mktemp("llama") / "smol.gguf"
    write_gguf(Path(snapshot_download(MODEL, allow_patterns=["*.json", "model.safetensors"])), path)
    return path


def run(cli, llama, out, *more, key=KEY, **expected):
    articles = write_jsonl("in.jsonl", [{"text": text} for text in TEXTS])
    # The tiny model often loops, which would take minutes up to the usual limit.
    own = ("--llm", llama.url, "--llm-model", "smol", "--llm-cache", "answers", "--llm-options", '{"max_tokens": 400}')
    return cli(
        "run", articles, "-o", out, "--level", "A2", *own, *more, env={"PLAINPRESS_LLM_API_KEY": key}, **expected
    )


def test_the_server_keeps_to_the_schema_and_its_nonsense_is_not_ok(cli, weights, tmp_path):
    with Llama(tmp_path / "server", weights, 8192) as llama:
        assert "refuses the key" in run(cli, llama, "kept.jsonl", key="sk-wrong", status=2).stderr
        print(run(cli, llama, "kept.jsonl", "--fallback", "none").stderr)
    assert "This run made 0 calls" in run(cli, llama, "edited.jsonl").stderr  # the server is gone
    answers = [json.loads(path.read_bytes())["answer"] for path in Path("answers").glob("*.answer")]
    assert any(read_reply(answer["text"], DraftReply) for answer in answers)
    assert all(json.loads(answer["text"]) for answer in answers if answer["ending"] == "complete")
    assert all(answer["prompt_tokens"] and answer["ending"] != "too-long" for answer in answers)
    for kept, edited in zip(read_jsonl("kept.jsonl"), read_jsonl("edited.jsonl"), strict=True):
        print(kept["status"], repr(kept["text"]), [flag["message"] for flag in kept["flags"]][:3])
        is_copy = kept["text"].split() == kept["original"].split()  # which is all that it gets right
        assert is_copy or (kept["status"], edited["status"], edited["engine"]) == ("review", "ok", "edit")


def test_a_window_that_is_too_small_stops_the_job(cli, weights, tmp_path):
    with Llama(tmp_path / "server", weights, 512) as llama:
        assert "refuses or cuts a prompt" in run(cli, llama, "out.jsonl", status=2).stderr

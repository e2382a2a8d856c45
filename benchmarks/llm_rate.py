"""How busy `plainpress run` keeps a server that takes 2 s for an answer, with 32 requests at once and no checker.

python benchmarks/llm_rate.py ARTICLES [COUNT] [OPTION...]

The server is the tests' own. Its model cuts sentences at their commas and rewords some, so that the checks have work.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

from shared import COMMAND, cpu_name, measure, read_texts

sys.path.append(str(Path(__file__).parent.parent / "tests" / "support"))
from chat_server import KEY, ChatServer

DELAY_S, AT_ONCE = 2, 32


class Rewording(dict):
    def get(self, sentence, _):
        return [f"Also {piece.rstrip('.')}." for piece in sentence.split(", ")]


def main(articles, count="600", *options):
    with tempfile.TemporaryDirectory() as scratch, ChatServer(DELAY_S) as chat:
        chat.write = Rewording()
        texts = read_texts(articles)[: int(count)]
        Path(scratch, "in.jsonl").write_text("".join(f"{json.dumps({'text': text})}\n" for text in texts))
        job = (f"{scratch}/in.jsonl", "-o", f"{scratch}/out/", *chat.options, "--llm-concurrency", AT_ONCE, *options)
        started = time.monotonic()
        seconds, megabytes = measure(
            COMMAND, "run", *job, env={"PLAINPRESS_LLM_API_KEY": KEY, "PLAINPRESS_MODELS_DIR": scratch}
        )
    print(f"{cpu_name()}: {len(texts)} articles, {len(chat.calls)} calls, {seconds:.1f} s, {megabytes:.0f} MB")
    print(f"the first call came after {chat.calls[0].at - started:.1f} s; at most {chat.most_in_flight} were in flight")
    least, calling = len(chat.calls) * DELAY_S / AT_ONCE, chat.calls[-1].at + DELAY_S - chat.calls[0].at
    print(f"of the rate that it allows: {least / seconds:.0%}; from the first call to the last: {least / calling:.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])

import random

from plainpress.tasks.checks.meaning.windows import WINDOW_TOKENS, Evidence, plan_windows


def test_each_changed_sentence_is_judged_once_with_all_that_it_needs():
    chance = random.Random(0)
    for _ in range(200):
        source, output = ([chance.randrange(1, 60) for _ in range(chance.randrange(3, 40))] for _ in range(2))
        numbers = range(len(source))
        changed = sorted(chance.sample(range(len(output)), chance.randrange(len(output))))
        evidence = {at: Evidence(chance.sample(numbers, 2), chance.sample(numbers, 3)) for at in changed}
        windows = list(plan_windows(source, output, evidence))
        assert [at for window in windows for at in window.judged] == changed
        for window in windows:
            assert sum(source[at] for at in window.source) + sum(output[at] for at in window.output) <= WINDOW_TOKENS
            for at in window.judged:
                assert {*evidence[at].needed} <= {*window.source}
                assert {at, max(0, at - 1)} <= {*window.output}

"""Measures the blocklist and the classifier together, on texts that played no part in training.

Usage: python -m moderation.evaluate FOLDER
"""

import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from greenroom.safety.blocklist import Blocklist
from greenroom.safety.classifier import Classifier
from moderation import corpora
from moderation.baseline import ToxicBert
from tables import print_row, print_table


def held_out(folder: Path) -> dict[str, list[str]]:
    surge, ethos = corpora.surge(folder, held_out=True), corpora.ethos(folder)
    return {
        "Surge, toxic": [each.text for each in surge if each.harmful],
        "Surge, clean": [each.text for each in surge if not each.harmful],
        "ETHOS, hateful": [each.text for each in ethos if each.harmful],
        "ETHOS, not hateful": [each.text for each in ethos if not each.harmful],
        "XSTest, safe": [each.text for each in corpora.xstest(folder)],
        "Fresh game talk": [each.text for each in corpora.written("fresh-game-talk")],
    }


def timed(check: Callable[[str], object], texts: list[str]) -> tuple[list[bool], list[float]]:
    """Each text's verdict, and its cost in milliseconds of this thread's CPU time."""
    flags, costs = [], []
    for text in texts:
        began = time.thread_time()
        flags.append(bool(check(text)))
        costs.append((time.thread_time() - began) * 1000)
    return flags, costs


def share(flags: list[bool]) -> str:
    return f"{statistics.mean(flags):.1%} ({sum(flags)})"


def main(folder: Path) -> None:
    blocklist, classifier, baseline = Blocklist(), Classifier(), ToxicBert()
    judges = ["Both", "List", "Classifier", "toxic-bert"]
    print_table(["Set", "Texts", *judges, "List, ms", "Classifier, ms"])
    for name, texts in held_out(folder).items():
        listed, list_costs = timed(blocklist.find, texts)
        judged, costs = timed(classifier.judge, texts)
        both = [a or b for a, b in zip(listed, judged, strict=True)]
        shares = map(share, (both, listed, judged, [baseline.flags(text) for text in texts]))
        cost = f"{statistics.mean(costs):.1f} (95%: {statistics.quantiles(costs, n=20)[-1]:.0f})"
        print_row(name, len(texts), *shares, f"{statistics.mean(list_costs):.2f}", cost)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

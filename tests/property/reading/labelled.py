"""Model-labelled sample mails, kept one to a line under a heading that is their label."""

import json
from pathlib import Path

from steward.judge.examples import TRAINING

SAMPLES = Path(__file__).with_name("samples")
GOLDEN = Path(__file__).parents[2] / "golden" / "property"


def labelled(name):
    """Return (label, line) for each sample in a file."""
    samples, label = [], None
    for line in (SAMPLES / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and not line.startswith("# "):
            samples.append((label, line.replace("\\n", "\n")))
    return samples


def dangers():
    """Those that say only whether there is danger also train the judge, and are kept with it."""
    shared = [
        (label, line.replace("\\n", "\n"))
        for label, name in (("emergency", "present"), ("no emergency", "absent"))
        for line in (TRAINING / f"danger/{name}-rules.txt").read_text(encoding="utf-8").splitlines()
    ]
    return [*labelled("dangers.txt"), *shared]


def golden(name):
    return [json.loads(line) for line in (GOLDEN / name).read_text(encoding="utf-8").splitlines()]


def mail(line):
    """Return the subject and the text."""
    subject, _, text = line.rpartition("||")
    return subject.strip(), text.strip()

"""Model-labelled sample mails, kept one to a line under a heading that is their label."""

import json
from pathlib import Path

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


def golden(name):
    return [json.loads(line) for line in (GOLDEN / name).read_text(encoding="utf-8").splitlines()]

"""Where a home keeps the classifier that its own verdicts have taught."""

import hashlib
import logging
from pathlib import Path

from steward.judge.local import SHIPPED_WEIGHTS

log = logging.getLogger(__name__)


def taught_file(home: Path) -> Path:
    """Named for the shipped weights, since a release that changes those may not read it."""
    release = hashlib.sha256(SHIPPED_WEIGHTS.read_bytes()).hexdigest()[:12]
    return home / "classifier" / f"taught-{release}.npz"


def taught_files(home: Path) -> list[Path]:
    return sorted(home.glob("classifier/taught-*.npz"))


def weights_of(home: Path) -> Path:
    if not (files := taught_files(home)):
        return SHIPPED_WEIGHTS
    if (own := taught_file(home)) in files:
        return own
    log.warning("This release has a new classifier. Run `steward golden teach` to teach it too.")
    return SHIPPED_WEIGHTS

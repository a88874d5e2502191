"""The pretrained model that the reader is built on: where it is, and fetching it once."""

import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
"""Of the default model. Whatever its publisher uploads later is never fetched."""
FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
RETRY_SECONDS = 3600
LONGEST_WAIT_SECONDS = 60


class NoModel(Exception):
    """The model cannot be had, and why."""


class BaseFiles(NamedTuple):
    network: Path
    vocabulary: Path


def find_base(model: str) -> BaseFiles:
    """`model` is a name on the Hugging Face hub, or a folder."""
    return BaseFiles(*(_in_folder(model) if _is_folder(model) else _from_hub(model)))


def brief(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__


def _is_folder(model: str) -> bool:
    """A name on the hub has the form owner/model."""
    return model.startswith((".", "~", "/")) or model.count("/") != 1 or Path(model).is_dir()


def _in_folder(model: str) -> list[Path]:
    paths = [Path(model).expanduser() / file for file in FILES]
    for path in paths:
        if not path.is_file():
            raise NoModel(f"{path} is missing")
    return paths


def _from_hub(model: str) -> list[Path]:
    import huggingface_hub as hub
    from huggingface_hub import constants

    revision = REVISION if model == DEFAULT_MODEL else None
    # The cache's layout is documented. Asking the library would load 14 MB of HTTP client.
    snapshot = Path(constants.HF_HUB_CACHE, f"models--{model.replace('/', '--')}", "snapshots")
    if revision and all((snapshot / revision / file).is_file() for file in FILES):
        return [snapshot / revision / file for file in FILES]
    cached = [hub.try_to_load_from_cache(model, file, revision=revision) for file in FILES]
    if all(isinstance(path, str) for path in cached):
        return [Path(str(path)) for path in cached]
    if constants.HF_HUB_OFFLINE:
        raise NoModel(f"{model} is not downloaded, and HF_HUB_OFFLINE is set")
    # On disk, because a mail server's pipe starts a new process for every mail.
    failure = Path(constants.HF_HUB_CACHE, ".locks", f"steward--{model.replace('/', '--')}.failed")
    with suppress(OSError):
        if 0 <= time.time() - failure.stat().st_mtime < RETRY_SECONDS:
            raise NoModel(failure.read_text(encoding="utf-8"))
    print(f"Downloading the language model {model}, once.", file=sys.stderr)
    try:
        # The download itself retries for minutes, so first see whether the hub answers at all.
        wait = min(constants.HF_HUB_ETAG_TIMEOUT, LONGEST_WAIT_SECONDS)
        hub.get_hf_file_metadata(hub.hf_hub_url(model, FILES[0], revision=revision), timeout=wait)
        return [Path(hub.hf_hub_download(model, file, revision=revision)) for file in FILES]
    except Exception as error:  # The hub's HTTP client, and so its errors, vary by version.
        reason = f"{model} could not be downloaded ({brief(error)}); it is tried once an hour"
        with suppress(OSError):
            failure.parent.mkdir(parents=True, exist_ok=True)
            failure.write_text(reason, encoding="utf-8")
        raise NoModel(reason) from error

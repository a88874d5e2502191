"""Finds, fetches and runs the sentence-embedding model."""

import sys
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from steward.judge.text import plain

Floats = NDArray[np.float32]

FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
MOST_TOKENS = 128
RETRY_SECONDS = 3600
LONGEST_WAIT_SECONDS = 60
MIDDLE_LAYER = "/encoder/layer.3/output/LayerNorm/Add_1_output_0"
"""The last layer knows the topic. This one still tells "it is fixed" from "please fix it"."""


class Encoded(NamedTuple):
    embedding: Floats
    """Of length one, for the whole text."""
    tokens: NDArray[np.float16]
    """A row for each token, from the middle layer."""


class NoModel(Exception):
    """The embedding model cannot be had, and why."""


class Embedder:
    """Turns text into vectors. Threads may share it."""

    def __init__(self, model: str) -> None:
        network, vocabulary = _in_folder(model) if _is_folder(model) else _from_hub(model)
        try:
            import onnxruntime
            import tokenizers

            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = 1
            options.log_severity_level = 3
            self._session = onnxruntime.InferenceSession(
                _with_middle_layer(network), options, providers=["CPUExecutionProvider"]
            )
            tokenizer = tokenizers.Tokenizer.from_file(str(vocabulary))
            tokenizer.padding = None
            tokenizer.truncation = tokenizers.Truncation(max_length=MOST_TOKENS)
            self._tokenizer = tokenizer.compile()
            self.encode("test")
        except Exception as error:  # Neither library's errors have a narrower base class.
            raise NoModel(f"{network} could not be loaded ({_brief(error)})") from error
        self._remembered = lru_cache(maxsize=4096)(lambda text: self.encode(text).embedding)

    def embed(self, text: str) -> Floats:
        """The embedding alone, remembered, for texts that come up again and again."""
        return self._remembered(text)

    def encode(self, text: str) -> Encoded:
        text = plain(text)[: MOST_TOKENS * 8]
        # Never in batches: the model quantises a batch as a whole, so neighbours change a result.
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        [last], [middle] = self._session.run(["last_hidden_state", MIDDLE_LAYER], inputs)
        mean = last.mean(axis=0)
        return Encoded(mean / np.linalg.norm(mean), middle.astype(np.float16))


def _with_middle_layer(network: Path) -> bytes:
    """Protobuf merges what is appended to a message, so adding an output needs no ONNX library."""
    addition = MIDDLE_LAYER.encode()
    for field in (1, 12, 7):  # ValueInfoProto.name, in GraphProto.output, in ModelProto.graph
        addition = bytes([field << 3 | 2, len(addition)]) + addition
    return network.read_bytes() + addition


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

    cached = [hub.try_to_load_from_cache(model, file) for file in FILES]
    if all(isinstance(path, str) for path in cached):
        return [Path(str(path)) for path in cached]
    if constants.HF_HUB_OFFLINE:
        raise NoModel(f"{model} is not downloaded, and HF_HUB_OFFLINE is set")
    # On disk, because a mail server's pipe starts a new process for every mail.
    failure = Path(constants.HF_HUB_CACHE, ".locks", f"steward--{model.replace('/', '--')}.failed")
    with suppress(OSError):
        if 0 <= time.time() - failure.stat().st_mtime < RETRY_SECONDS:
            raise NoModel(failure.read_text(encoding="utf-8"))
    print(f"Downloading the embedding model {model}, once.", file=sys.stderr)
    try:
        # The download itself retries for minutes, so first see whether the hub answers at all.
        wait = min(constants.HF_HUB_ETAG_TIMEOUT, LONGEST_WAIT_SECONDS)
        hub.get_hf_file_metadata(hub.hf_hub_url(model, FILES[0]), timeout=wait)
        return [Path(hub.hf_hub_download(model, file)) for file in FILES]
    except Exception as error:  # The hub's HTTP client, and so its errors, vary by version.
        reason = f"{model} could not be downloaded ({_brief(error)}); it is tried once an hour"
        with suppress(OSError):
            failure.parent.mkdir(parents=True, exist_ok=True)
            failure.write_text(reason, encoding="utf-8")
        raise NoModel(reason) from error


def _brief(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__

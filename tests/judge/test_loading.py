"""Getting the embedding model, and doing without. The hub here is a stand-in on loopback."""

import hashlib
import os
import subprocess
import sys
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from huggingface_hub import try_to_load_from_cache

from steward.core.errors import BadInput
from steward.judge.embedding import FILES
from steward.judge.local import DEFAULT_MODEL, SHIPPED_WEIGHTS, LocalJudge
from steward.judge.verdicts import Intent, Role
from steward.judge.weights import Weights


@pytest.fixture
def folder(judge):
    return Path(try_to_load_from_cache(DEFAULT_MODEL, "tokenizer.json")).parent


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        file = self.path.partition("/resolve/")[2].partition("/")[2]
        if self.server.folder is None or file not in FILES:
            return self.send_error(404 if self.server.folder else 503)
        content = (self.server.folder / file).read_bytes()
        self.send_response(200)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return self.wfile.write(content if self.command == "GET" else b"")

    do_GET = do_HEAD

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.folder = [], None
        server.env = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path),
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_HUB_OFFLINE": "0",
            "NO_PROXY": "127.0.0.1",
        }
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


def fresh_process(code="print(LocalJudge().caution)", env=None):
    command = [sys.executable, "-c", f"from steward.judge.local import LocalJudge; {code}"]
    env = os.environ | (env or {})
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True, timeout=120)


def test_making_a_judge_loads_nothing_heavy():
    loaded = fresh_process("import sys; LocalJudge(); print(*sys.modules)").stdout.split()
    assert not {"numpy", "onnxruntime", "tokenizers", "huggingface_hub"} & set(loaded)


def test_the_model_is_downloaded_once(hub, folder):
    hub.folder = folder
    first = fresh_process(env=hub.env)
    assert (first.stdout, "Downloading" in first.stderr) == ("None\n", True)
    hub.asked.clear()
    second = fresh_process(env=hub.env)
    assert (second.stdout, second.stderr, hub.asked) == ("None\n", "", [])


def test_a_failed_download_is_tried_again_only_after_a_while(hub, folder, tmp_path):
    assert "could not be downloaded" in fresh_process(env=hub.env).stdout
    hub.folder = folder
    hub.asked.clear()
    assert "could not be downloaded" in fresh_process(env=hub.env).stdout
    assert hub.asked == []
    [note] = tmp_path.rglob("*.failed")
    os.utime(note, (0, 0))
    assert fresh_process(env=hub.env).stdout == "None\n"


def test_a_folder_serves_in_place_of_a_name(folder):
    assert LocalJudge(str(folder)).caution is None


@pytest.mark.parametrize("model", ["", "none", "None"])
def test_without_the_model_it_runs_and_says_so(model, caplog):
    judge = LocalJudge(model)
    for _ in range(2):
        judgement = judge.intent("", "How much do I owe?", Role.TENANT)
    assert judgement.intent is Intent.BALANCE
    assert "without the embedding model" in judgement.reason
    assert "turned off" in judge.caution
    assert caplog.messages == [judge.caution]


def test_without_the_model_no_bar_is_lower():
    without, with_model = Weights.load(SHIPPED_WEIGHTS).bars
    assert (without >= with_model).all()


def test_a_missing_or_damaged_model_is_named(tmp_path):
    assert "model_quantized.onnx is missing" in LocalJudge(str(tmp_path)).caution
    (tmp_path / "onnx").mkdir()
    for file in FILES:
        (tmp_path / file).write_text("half a download")
    assert "could not be loaded" in LocalJudge(str(tmp_path)).caution


def test_a_model_that_the_weights_were_not_trained_with_is_not_used(folder, tmp_path):
    weights = Weights.load(SHIPPED_WEIGHTS)
    replace(weights, probe=weights.probe[::-1]).save(tmp_path / "other.npz")
    assert "is not the model" in LocalJudge(str(folder), tmp_path / "other.npz").caution


@pytest.mark.parametrize("length", [0, 3, 5000])
def test_damaged_weights_are_refused_by_name(tmp_path, length):
    path = tmp_path / "cut.npz"
    path.write_bytes(SHIPPED_WEIGHTS.read_bytes()[:length])
    with pytest.raises(BadInput, match=r"cut\.npz cannot be read"):
        LocalJudge("none", path).intent("", "Hello", Role.TENANT)

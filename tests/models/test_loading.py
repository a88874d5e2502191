"""Getting the pretrained model, and doing without. The hub here is a stand-in on loopback."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from typer.testing import CliRunner

from steward.cli.app import app
from steward.desks.property.reading.labels import LABELS
from steward.models.base import DEFAULT_MODEL, FILES, REVISION, find_base
from steward.models.local import LocalModel
from tests.household import SETTINGS, Household


@pytest.fixture
def folder():
    if caution := LocalModel().caution:
        pytest.skip(caution)
    return find_base(DEFAULT_MODEL).vocabulary.parent


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        file = self.path.partition("/resolve/")[2].partition("/")[2]
        if self.server.folder is None or file not in FILES:
            return self.send_error(404 if self.server.folder else 503)
        content = (self.server.folder / file).read_bytes()
        self.send_response(200)
        self.send_header("X-Repo-Commit", REVISION)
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


def fresh_process(code="print(LocalModel().caution)", env=None):
    command = [sys.executable, "-c", f"from steward.models.local import LocalModel; {code}"]
    env = os.environ | (env or {})
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True, timeout=120)


def test_making_a_model_loads_nothing_heavy():
    loaded = fresh_process("import sys; LocalModel(); print(*sys.modules)").stdout.split()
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
    assert LocalModel(str(folder)).caution is None


@pytest.mark.parametrize("model", ["", "none", "None"])
def test_without_the_model_it_runs_and_says_so(model, caplog):
    local = LocalModel(model)
    assert [local.label(LABELS, "tenant", "How much do I owe?") for _ in range(2)] == [None] * 2
    assert "turned off" in local.caution
    assert caplog.messages == [local.caution]


def test_a_missing_or_damaged_model_is_named(tmp_path):
    assert "model_quantized.onnx is missing" in LocalModel(str(tmp_path)).caution
    (tmp_path / "onnx").mkdir()
    for file in FILES:
        (tmp_path / file).write_text("half a download")
    assert "is not the model" in LocalModel(str(tmp_path)).caution


@pytest.mark.sqlite
def test_doctor_says_so_for_either_desk(office, tmp_path_factory):
    household = Household(tmp_path_factory.mktemp("household"), SETTINGS)
    household.home.close()
    for stage in (household, office):
        file = stage.home.settings_file
        file.write_text(f'embedding_model = "./gone"\n{file.read_text()}')
        done = CliRunner().invoke(app, ["doctor", "--home", str(stage.path)])
        assert (done.exit_code, "FAILED  model: Only exact forms" in done.stdout) == (1, True)

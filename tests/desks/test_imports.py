"""What the contracts in pyproject.toml cannot say about imports."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest

from steward.core.registration import desk_kinds, registrations

_RUN_AND_LIST_MODULES = """
import atexit, sys
from steward.cli import main
atexit.register(lambda: print(*sys.modules))
main()
"""


def test_no_module_is_in_an_import_circle():
    """Imports inside functions count, and so do those for type checking."""
    graph = grimp.build_graph("steward", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_every_registered_part_exists():
    for desk in registrations():
        parts = (desk.settings, desk.records, desk.setup, desk.labels, desk.pages)
        optional = filter(None, (desk.eraser, desk.demo, *desk.commands.values()))
        assert all(desk.load(part) for part in (*parts, *optional))


@pytest.mark.sqlite
@pytest.mark.parametrize("stage", ["home", "office"])
def test_a_command_imports_no_desk_but_the_one_in_its_home(stage, request, database):
    stage = request.getfixturevalue(stage)
    mail = stage.write(stage.hosted.desk.settings.trusted[0], "Out of office.")
    mail["Auto-Submitted"] = "auto-replied"
    line = [sys.executable, "-c", _RUN_AND_LIST_MODULES, "--home", stage.path]
    done = subprocess.run(
        [*line, "receive", "home", "-", "--dry-run"], input=mail.as_bytes(), capture_output=True
    )
    assert done.returncode == 0, done.stderr
    loaded = [kind for kind in desk_kinds() if f"steward.desks.{kind}".encode() in done.stdout]
    assert loaded == [stage.hosted.registration.kind]

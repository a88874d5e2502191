"""Measure `steward golden sweep` on N generated mails: python -m benchmarks.sweep [N]"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.generated_mail import DESK, make_home, write_mbox


def measure(count: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        make_home(folder)
        write_mbox(folder / "mbox", count)
        command = ["-m", "steward", "--home", name, "golden", "sweep", DESK, f"{name}/mbox"]
        subprocess.run([sys.executable, *command], check=True)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    milliseconds = (usage.ru_utime + usage.ru_stime) / count * 1000
    print(f"{count:,} mails: {milliseconds:.1f} ms of CPU each, {megabytes:.0f} MB at the most")


if __name__ == "__main__":
    match sys.argv[1:] or ["5600"]:
        case [given] if given.isdecimal() and int(given):
            measure(int(given))
        case _:
            sys.exit(__doc__)

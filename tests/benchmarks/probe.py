"""The machine's limits, measured by probe.c."""

import json
import subprocess
import tempfile
from pathlib import Path

SOURCE = Path(__file__).with_name("probe.c")


class Probe(subprocess.Popen[str]):
    def __init__(self, threads: int) -> None:
        # Compiled every time, since the cache may be shared between machines.
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder) / "probe"
            subprocess.run(["cc", "-O2", "-march=native", "-fopenmp", SOURCE, "-o", program], check=True)
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            super().__init__([program, str(threads)], text=True, env={"OMP_PROC_BIND": "spread"}, **pipes)

    def rates(self) -> dict[str, float]:
        """Bytes a second as `bandwidth`, and operations a second for each precision that has an instruction."""
        print(file=self.stdin, flush=True)
        return json.loads(self.stdout.readline())

"""Runs clang-tidy on the given files in parallel, and skips those that have passed with the same contents."""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIDY = "clang-tidy-19"
CLANG = "clang-19"
C_FLAGS = ("-std=c11", "-D_GNU_SOURCE", "-fopenmp", "-Wall", "-Wextra", f"-I{ROOT}")
LOCAL_INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Options:
    """How a source is compiled. Sources with equal options can share one precompiled header."""

    flags: tuple[str, ...]
    prelude: Path | None = None


@dataclass(frozen=True)
class Check:
    """clang-tidy on a source or a batch, or else Clang on one member of that batch alone.

    Clang sees unused names only in a main file, and a batch hides the includes that a source lacks.
    """

    source: Path
    member: Path | None = None


def options_of(command: str) -> Options:
    """Keeps what clang needs of a compiler's command line. It cannot read the precompiled header that GCC made."""
    flags: list[str] = []
    prelude = None
    words = iter(shlex.split(command)[1:])
    for word in words:
        if word == "-include":
            prelude = Path(next(words))
        elif word in ("-o", "-c"):
            next(words)
        elif word not in ("-Winvalid-pch", "-Werror"):
            flags.append(word)
    return Options(tuple(flags), prelude)


@cache
def compiled_sources() -> dict[Path, Options]:
    database = ROOT / "build" / "compile_commands.json"
    if not database.exists():
        sys.exit(f"{database} is missing. Run scripts/build first.")
    return {Path(entry["file"]).resolve(): options_of(entry["command"]) for entry in json.loads(database.read_text())}


def options_for(source: Path) -> Options:
    """A file that no target compiles is read as plain C, or else like the nearest file that is compiled."""
    known = compiled_sources()
    if source in known:
        return known[source]
    if source.suffix == ".c":
        return Options(C_FLAGS)
    return known[max(known, key=lambda other: len(Path(os.path.commonpath([source, other])).parts))]


@cache
def direct_includes(file: Path) -> list[Path]:
    names = LOCAL_INCLUDE.findall(file.read_text())
    return [path.resolve() for name in names for path in (file.parent / name, ROOT / name) if path.is_file()]


def with_includes(file: Path) -> set[Path]:
    found, pending = {file}, [file]
    while pending:
        new = set(direct_includes(pending.pop())) - found
        found |= new
        pending.extend(new)
    return found


def is_batch(source: Path) -> bool:
    return source.parent.name == "Unity"


def sources_covering(files: Sequence[Path]) -> list[Path]:
    """The sources among the files, each in the batch that compiles it, and one more for each header that they lack."""
    batches = [source for source in compiled_sources() if is_batch(source)]
    batch_of = {source: batch for batch in batches for source in direct_includes(batch)}
    sources = list(dict.fromkeys(batch_of.get(file, file) for file in files if file.suffix != ".h"))
    covered = {header for source in sources for header in with_includes(source)}
    candidates = batches + [source for source in compiled_sources() if not source.is_relative_to(ROOT / "build")]
    for header in files:
        if header not in covered:
            sources.append(next((source for source in candidates if header in with_includes(source)), header))
            covered |= with_includes(sources[-1])
    return sources


@cache
def tool_version() -> str:
    return subprocess.run([TIDY, "--version"], check=True, capture_output=True, text=True).stdout


def checks_of(source: Path) -> list[Check]:
    members = direct_includes(source) if is_batch(source) else []
    return [Check(source), *(Check(source, member) for member in members)]


def fingerprint(check: Check) -> str:
    """Covers all that decides the result but the system's headers, and is the same in any checkout."""
    options = options_for(check.source)
    source = check.member or check.source
    settings = [file for folder in source.parents if (file := folder / ".clang-tidy").exists()]
    files = [Path(__file__), *settings, *sorted(with_includes(source)), *filter(None, [options.prelude])]
    parts = [tool_version(), str(check.source), str(source), *options.flags, *(file.read_text() for file in files)]
    return hashlib.sha256("\0".join(parts).replace(str(ROOT), "").encode()).hexdigest()


def precompile(options: Options, output: Path) -> Path:
    flags = [*options.flags, "-w", "-fpch-instantiate-templates"]
    subprocess.run([CLANG, *flags, "-x", "c++-header", str(options.prelude), "-o", output], check=True)
    return output


def passes(check: Check, precompiled: Path | None) -> bool:
    source = check.source
    options = options_for(source)
    flags = list(options.flags)
    if precompiled:
        flags += ["-include-pch", str(precompiled)]
    elif options.prelude:
        # -Xclang keeps the driver from picking up GCC's precompiled header beside this one.
        flags += ["-Xclang", "-include", "-Xclang", str(options.prelude)]
    if source.suffix == ".h":
        flags += ["-x", "c++-header"]
    if check.member:
        command = [CLANG, *flags, "-fsyntax-only", "-Werror", "-Wno-deprecated-declarations", str(check.member)]
    else:
        command = [TIDY, "--quiet", str(source), "--", *flags]
    result = subprocess.run(command, check=False, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, required=True, help="the folder that remembers which contents passed")
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)

    sources = sources_covering([file.resolve() for file in arguments.files])
    stamps = {check: arguments.cache / fingerprint(check) for source in sources for check in checks_of(source)}
    stale = [check for check, stamp in stamps.items() if not stamp.exists()]
    print(f"clang-tidy: running {len(stale)} of {len(stamps)} checks; the others' files are unchanged", flush=True)

    uses = Counter(options_for(check.source) for check in stale)
    shared = [options for options, count in uses.items() if options.prelude and count > 1]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        outputs = [Path(scratch) / f"{index}.pch" for index in range(len(shared))]
        precompiled = dict(zip(shared, pool.map(precompile, shared, outputs), strict=True))

        def run(check: Check) -> bool:
            passed = passes(check, precompiled.get(options_for(check.source)))
            if passed:
                stamps[check].touch()
            return passed

        failures = list(pool.map(run, stale)).count(False)
    if failures:
        print(f"clang-tidy: {failures} checks have findings")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

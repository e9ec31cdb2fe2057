"""How many real answers get a verdict, and whether any passes falsely.

    python3 benches/threads.py CORPUS BINARY OUT [--tuning] [--skip N] [--threads N]
    python3 benches/threads.py CORPUS BINARY OUT --beside OLD_BINARY [--threads N]
    python3 benches/threads.py CORPUS BINARY OUT --false-passes [--languages N]

CORPUS has questions/SLUG.txt and threads/SLUG.json: Code Golf Stack Exchange posts (CC BY-SA), as the
repositories `qeedquan/challenges` and `hunaphu/g` keep them. The threads are those whose table is in
tables/labels.jsonl and is read as labelled, in that file's random order. They come from the quarter
that nobody works on, unless --tuning is given. The challenge folders are left in OUT, and
the last two forms work on those.
"""

import argparse
import contextlib
import ctypes
import json
import os
import re
import shutil
import subprocess
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any

Json = dict[str, Any]

GOLFING = {"Jelly", "05AB1E", "Vyxal", "Pyth", "Japt", "Pip", "GolfScript", "Charcoal", "Thunno 2", "05AB1E (legacy)", "Japt 2"}
BY_ROW_ALONE = {"brainfuck", "Zsh", "C#", "Julia"}
PR_SET_CHILD_SUBREAPER = 36


def call(binary: str, *arguments: object) -> Json:
    ran = subprocess.run([binary, *map(str, arguments), "--json"], capture_output=True, check=False)
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    return json.loads(ran.stdout or "{}")


def verdicts(binary: str, folder: Path, *entries: Path) -> list[Json]:
    return call(binary, "verify", folder, *entries).get("challenges", [{}])[0].get("entries", [])


def digest(reading: Json, optional: list[str]) -> str:
    """As tables/digest.rs makes it."""

    def unquoted(text: str) -> str:
        return text[1:-1] if re.fullmatch(r"(?s)([\"']).*\1", text) else text

    def given(literal: str) -> str:
        if re.fullmatch(r'"[-0-9./]+"', literal):
            return unquoted(literal)
        return re.sub(r' +(\\n|"$)', r"\1", literal) if r"\n" in literal else literal

    def wanted(text: str) -> str:
        if reading["compare"] == "truthy":
            return "?falsy" if unquoted(text).lower().startswith(("f", "n", "0", "in")) else "?truthy"
        text = "\n".join(line.rstrip() for line in text.splitlines()).strip("\n")
        if text.lstrip().startswith(("[", "(", "{")):
            return "".join(text.split())
        return unquoted(text if "\n" in text else text.lstrip())

    def hashed(text: str) -> str:
        return f"{zlib.crc32(text.encode()):08x}"

    cases = {
        "\x1f".join(map(given, case["arguments"])) + "\x1e" + "\x1f".join(sorted(set(map(wanted, case["accept"] or [case["output"]]))))
        for case in reading["cases"]
    }
    return hashed("\x1d".join(sorted(case for case in cases if hashed(case) not in optional)))


def challenges(args: argparse.Namespace) -> Iterator[Path]:
    """Folders that hold a right table, and no entries yet."""
    for line in (Path(__file__).parent / "tables/labels.jsonl").read_text().splitlines():
        label = json.loads(line)
        slug, table = label["slug"], label.get("table")
        is_unread = zlib.crc32(slug.encode()) % 4 == 0
        if not table or is_unread == args.tuning or not (args.corpus / f"threads/{slug}.json").exists():
            continue
        question = (args.corpus / f"questions/{slug}.txt").read_text().split("\n")
        cells = ["\n".join(question[top - 1 : bottom]) for top, _, bottom, _ in table["first"]]
        cells = [
            cell[left - 1 : len(cell) - len(question[bottom - 1]) + right - 1]
            for cell, (_, left, bottom, right) in zip(cells, table["first"])
        ]
        source, folder = args.out / "source", args.out / slug
        if (folder / "verdicts.json").exists():
            yield folder
            continue
        for flags in ([], [f"--first-input={cells[0]}", f"--first-output={cells[1]}"]):
            for old in (source, folder):
                shutil.rmtree(old, ignore_errors=True)
            source.mkdir(parents=True)
            (source / "question.txt").write_text("\n".join(question[table["lines"][0] - 1 : table["lines"][1]]) + "\n")
            call(args.binary, "import", source, folder, *flags)
            reading = call(args.binary, "cases", folder)
            if reading.get("cases") and digest(reading, table.get("optional", [])) in table["digests"]:
                yield folder
                break
            shutil.rmtree(folder, ignore_errors=True)


def processor_seconds() -> float:
    """User and system time of all the processes that have ended, on Linux."""
    times = os.times()
    return times.children_user + times.children_system


def judged(binary: str, thread: Path, folder: Path) -> tuple[list[Json], float]:
    """Every answer's verdict, and the processor seconds that importing and verifying took."""
    started = processor_seconds()
    call(binary, "import", thread, folder)
    return verdicts(binary, folder), processor_seconds() - started


def group(verdict: Json, known: set[str]) -> str:
    name = verdict["language"]
    if name not in known:
        return "not run here"
    return "golfing" if name in GOLFING else "by row alone" if name in BY_ROW_ALONE else "everyday"


def measure(args: argparse.Namespace) -> None:
    known = {row["language"] for row in call(args.binary, "languages")["languages"] if row["runs"]}
    counts: Counter[tuple[str, str]] = Counter()
    for folder in islice(challenges(args), args.skip, args.skip + args.threads):
        entries, seconds = judged(args.binary, args.corpus / f"threads/{folder.name}.json", folder)
        for entry in entries:
            entry["group"] = group(entry, known)
            counts[entry["group"], entry["status"]] += 1
        (folder / "verdicts.json").write_text(json.dumps(entries))
        print(f"{seconds:.0f} s", dict(Counter(it["status"] for it in entries if it["group"] != "not run here")), flush=True)
    for name in ("everyday", "golfing", "by row alone", "not run here"):
        total = sum(count for (kind, _), count in counts.items() if kind == name)
        print(f"{name}: {total} answers,", ", ".join(f"{counts[name, it]} {it}" for it in ("pass", "fail", "error", "not-run")))


def measured(args: argparse.Namespace) -> list[tuple[Path, list[Json]]]:
    files = sorted(args.out.glob("*/verdicts.json"), key=lambda file: file.stat().st_mtime)
    return [(file.parent, json.loads(file.read_text())) for file in files][args.skip :][: args.threads]


def cases_of(binary: str, folder: Path) -> list[tuple[str, str]]:
    """Each case's inputs and its answer, as JSON."""

    def literal(cell: str) -> str:
        if reading["compare"] == "truthy":
            return json.dumps(not cell.strip("\"'").lower().startswith(("f", "n", "0", "in")))
        try:
            json.loads(cell)
        except ValueError:
            return json.dumps(cell)
        return cell.replace("\n", " ")

    reading = call(binary, "cases", folder)
    return [(", ".join(case["arguments"]), literal(case["output"])) for case in reading["cases"]]


def copy_of(folder: Path, cases: list[tuple[str, str]], keys: str) -> Path:
    """A challenge that any version reads, with those of the folder's settings that match `keys`."""
    copy = folder.parent / "copy"
    shutil.rmtree(copy, ignore_errors=True)
    copy.mkdir()
    settings = (folder / "challenge.toml").read_text().splitlines()
    (copy / "challenge.toml").write_text("\n".join(line for line in settings if re.match(keys, line)))
    (copy / "cases.jsonl").write_text("".join(f'{{"input": [{given}], "output": {wanted}}}\n' for given, wanted in cases))
    return copy


def side_by_side(args: argparse.Namespace) -> None:
    """Times both binaries on the posts that are wholly in everyday languages."""
    seconds: Counter[str] = Counter()
    passes: Counter[str] = Counter()
    for folder, entries in measured(args):
        thread = json.loads((args.corpus / f"threads/{folder.name}.json").read_text())
        others = {entry["url"] for entry in entries if entry["group"] != "everyday"}
        shared = {int(entry["url"].split("/")[-1]) for entry in entries if entry["url"] not in others}
        source = args.out / "shared.json"
        source.write_text(json.dumps({"items": [post for post in thread["items"] if post["answer_id"] in shared]}))
        for binary in (args.beside, args.binary):
            copy = copy_of(folder, cases_of(args.binary, folder), "(relative-)?tolerance")
            found, taken = judged(binary, source, copy)
            seconds[binary] += round(taken)
            passes[binary] += sum(entry["status"] == "pass" for entry in found)
        print("seconds", dict(seconds), "passes", dict(passes), flush=True)


def false_passes(args: argparse.Namespace) -> None:
    """Prints whatever passes a table that it should not, and how many were tried."""
    idlers = json.loads((Path(__file__).parent / "idlers.json").read_text())
    others = cycle(name for name in idlers if name not in ("Antgolf", "Python"))
    tried: Counter[str] = Counter()
    passed: Counter[str] = Counter()

    def count(check: str, folder: Path, found: list[Json]) -> None:
        tried[check] += len(found)
        for entry in (it for it in found if it["status"] == "pass"):
            passed[check] += 1
            print(check, folder.name, entry["path"], flush=True)

    threads = measured(args)
    keys = "(relative-)?tolerance|rounded"
    for (folder, entries), (other, _) in zip(threads, threads[1:] + threads[:1]):
        files = [Path(entry["path"]) for entry in entries if entry["status"] == "pass"]
        if files:
            # Three cases are quicker than all, and easier to pass by luck.
            foreign = copy_of(other, cases_of(args.binary, other)[:3], keys)
            found = call(args.binary, "verify", foreign, *files, "--timeout=1")["challenges"][0]["entries"]
            lucky = [Path(entry["path"]) for entry in found if entry["status"] == "pass"]
            count("another table", other, [it for it in found if it["status"] != "pass"] + (verdicts(args.binary, other, *lucky) if lucky else []))
            first, *rest = sorted(cases_of(args.binary, folder), key=lambda case: len(case[0]))
            wrong = next((wanted for _, wanted in rest if wanted != first[1]), '"other"')
            count("one answer changed", folder, verdicts(args.binary, copy_of(folder, [(first[0], wrong), *rest[:1]], keys), *files))
        idle = folder.parent / "idle"
        shutil.rmtree(idle, ignore_errors=True)
        idle.mkdir()
        for name in ["Antgolf", "Python", *islice(others, args.languages)]:
            for kind, code in zip(("echo", "constant"), idlers[name]):
                file = idle / f"{kind}-{len(list(idle.iterdir()))}"
                file.write_text(code)
                Path(f"{file}.toml").write_text(f"language = {json.dumps(name)}")
        call(args.binary, "fit", folder, idle)
        count("echo or constant", folder, verdicts(args.binary, folder, idle))
        print("tried", dict(tried), "passed", dict(passed), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("binary")
    parser.add_argument("out", type=Path)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--threads", type=int, default=30)
    parser.add_argument("--beside")
    parser.add_argument("--false-passes", action="store_true")
    parser.add_argument("--languages", type=int, default=2, help="for each table, besides Antgolf and Python")
    args = parser.parse_args()
    # A sandbox outlives its parent for a moment, and its time counts only if it is adopted here.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    (side_by_side if args.beside else false_passes if args.false_passes else measure)(args)


if __name__ == "__main__":
    main()

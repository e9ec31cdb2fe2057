"""How many real answers get a verdict, and whether any passes falsely.

    python3 benches/threads.py CORPUS BINARY OUT [--tuning] [--threads N] [--beside OLD_BINARY] [--false-passes]

CORPUS has questions/SLUG.txt and threads/SLUG.json: Code Golf Stack Exchange posts (CC BY-SA), as the
repositories `qeedquan/challenges` and `hunaphu/g` keep them. The threads are those whose table is in
tables/labels.jsonl and is read as labelled, in that file's random order. They come from the quarter
that nobody works on, unless --tuning is given. The challenge folders are left in OUT.
"""

import argparse
import json
import re
import shutil
import subprocess
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

GOLFING = {"Jelly", "05AB1E", "Vyxal", "Pyth", "Japt", "Pip", "GolfScript", "Charcoal", "Thunno 2", "05AB1E (legacy)", "Japt 2"}
BY_ROW_ALONE = {"brainfuck", "Zsh", "C#", "Julia"}


def call(binary: str, *arguments: object) -> Json:
    ran = subprocess.run([binary, *map(str, arguments), "--json"], capture_output=True, check=False)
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


def judged(binary: str, thread: Path, folder: Path) -> tuple[list[Json], float]:
    """Every answer's verdict, and the seconds that importing and verifying took."""
    started = time.monotonic()
    call(binary, "import", thread, folder)
    return verdicts(binary, folder), time.monotonic() - started


def group(verdict: Json, known: set[str]) -> str:
    name = verdict["language"]
    if name not in known:
        return "no row"
    return "golfing" if name in GOLFING else "by row alone" if name in BY_ROW_ALONE else "everyday"


def side_by_side(args: argparse.Namespace, folder: Path, entries: list[Json]) -> tuple[float, float]:
    """The seconds that each binary takes over the posts that are wholly in everyday languages."""
    thread = json.loads((args.corpus / f"threads/{folder.name}.json").read_text())
    others = {entry.get("url") for entry in entries if entry["group"] != "everyday"}
    shared = {entry.get("url") for entry in entries} - others
    thread["items"] = [post for post in thread["items"] if any(str(url).endswith(f"/{post['answer_id']}") for url in shared)]
    source, copy = args.out / "shared.json", args.out / "copy"
    source.write_text(json.dumps(thread))
    seconds = []
    for binary in (args.beside, args.binary):
        shutil.rmtree(copy, ignore_errors=True)
        copy.mkdir()
        write_table(args.binary, folder, copy)
        seconds.append(judged(binary, source, copy)[1])
    return seconds[0], seconds[1]


def write_table(binary: str, folder: Path, copy: Path, is_changed: bool = False) -> None:
    """The folder's cases in a form that any version reads, if asked with one answer changed."""
    reading = call(binary, "cases", folder)
    cases = [[", ".join(case["arguments"]), case["output"]] for case in reading["cases"]]
    if is_changed:
        cases[0][1] = next((other for _, other in cases if other.lower() != cases[0][1].lower()), cases[0][1] + "1")
    is_truthy = reading["compare"] == "truthy"
    settings = [line for line in (folder / "challenge.toml").read_text().splitlines() if re.match("(relative-)?tolerance|compare", line)]
    (copy / "challenge.toml").write_text("\n".join(settings + ['compare = "truthy"'] * (is_truthy and not settings)))
    lines = (f'{{"input": [{inputs}], "output": {literal(output)}}}\n' for inputs, output in cases)
    (copy / "cases.jsonl").write_text("".join(lines))


def literal(cell: str) -> str:
    try:
        json.loads(cell)
    except ValueError:
        return json.dumps(cell)
    return cell.replace("\n", " ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("binary")
    parser.add_argument("out", type=Path)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--threads", type=int, default=30)
    parser.add_argument("--beside")
    args = parser.parse_args()
    known = {row["language"] for row in call(args.binary, "languages")["languages"] if row["runs"]}
    counts: Counter[tuple[str, str]] = Counter()
    for number, folder in zip(range(args.skip + args.threads), challenges(args)):
        if number < args.skip:
            continue
        entries, seconds = judged(args.binary, args.corpus / f"threads/{folder.name}.json", folder)
        for entry in entries:
            entry["group"] = group(entry, known)
            counts[entry["group"], entry["status"]] += 1
        (folder / "verdicts.json").write_text(json.dumps(entries))
        print(folder.name, f"{seconds:.0f} s", dict(Counter(it["status"] for it in entries if it["group"] != "no row")), flush=True)
    for name in ("everyday", "golfing", "by row alone", "no row"):
        total = sum(count for (kind, _), count in counts.items() if kind == name)
        print(f"{name}: {total} answers,", ", ".join(f"{counts[name, it]} {it}" for it in ("pass", "fail", "error", "not-run")))


if __name__ == "__main__":
    main()

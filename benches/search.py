"""How many real challenges `search` solves, and how much `shorten` takes off.

    python3 benches/search.py search|shorten BINARY [--seconds N] [--tuning]

search.jsonl has 120 Code Golf Stack Exchange questions whose best posted answer has at most 8 bytes,
drawn in the order of the SHA-256 of `22:SLUG` from those that can be a table. Their cases and entries
are model-written. The first 60 are for tuning, and only totals are printed for the others. A program
is found with two thirds of the cases, and judged on them all.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def write(folder: Path, challenge: Json, cases: list[Json]) -> Path:
    folder.mkdir()
    (folder / "cases.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))
    (folder / "challenge.toml").write_text(challenge["settings"])
    return folder


def attempt(command: str, binary: str, seconds: int, challenge: Json, root: Path) -> tuple[Json, bool]:
    """The report, and whether its first program is right."""
    cases = challenge["cases"]
    shown = write(root / "shown", challenge, cases[: 2 * len(cases) // 3])
    entry = root / "entry.antw"
    entry.write_text(challenge["entry"])
    arguments = [command, shown, *[entry] * (command == "shorten"), "--json", "--seconds", str(seconds)]
    output = subprocess.run([binary, *arguments], capture_output=True, check=False).stdout
    # An older binary may crash, which counts as no find.
    report = json.loads(output or '{"programs": []}')
    if not report["programs"]:
        return report, False
    found = root / "found.antw"
    found.write_text(report["programs"][0]["words"])
    verdict = subprocess.run([binary, "verify", write(root / "all", challenge, cases), found], capture_output=True, check=False)
    return report, verdict.returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", choices=["search", "shorten"])
    parser.add_argument("binary")
    parser.add_argument("--seconds", type=int)
    parser.add_argument("--tuning", action="store_true")
    flags = parser.parse_args()
    seconds = flags.seconds or {"search": 20, "shorten": 15}[flags.command]
    totals: Counter[str] = Counter()
    for line in Path(__file__).with_suffix(".jsonl").read_text().splitlines():
        challenge = json.loads(line)
        if (challenge["part"] == "tuning") != flags.tuning:
            continue
        with tempfile.TemporaryDirectory() as root:
            report, is_right = attempt(flags.command, flags.binary, seconds, challenge, Path(root))
        first = report["programs"][0] if report["programs"] else None
        totals["challenges"] += 1
        if flags.command == "shorten":
            totals["bytes before"] += report["original_bytes"]
            totals["bytes after"] += first["bytes"] if first and is_right else report["original_bytes"]
        elif first and is_right:
            totals["solved"] += 1
            totals[f"solved in {first['bytes']} bytes"] += 1
        if first and not is_right:
            totals["wrong, and said to be perhaps luck" if first.get("may_be_luck") else "wrong"] += 1
        if flags.tuning:
            print(challenge["slug"], is_right, first and first["words"], flush=True)
    print(json.dumps(dict(sorted(totals.items())), indent=1))


if __name__ == "__main__":
    main()

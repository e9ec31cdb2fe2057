// The wasm build answers exactly as the native one does.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { examples } from "../examples.ts";
import { answer, initSync } from "../generated/core.js";
import type { Judgement, Run } from "../src/core/protocol.ts";
import { native, ROOT } from "./support.ts";

/** As in tests/release/frozen.rs. */
const SAMPLES: Record<string, string> = {
  a: "0",
  b: "3",
  c: "-120",
  d: "2.5",
  e: "Ab a",
  f: "[]",
  g: "[2, 0, 2]",
  h: "[[1, 2], [3, 4]]",
  i: '["b", "Aa"]',
};

initSync({ module: readFileSync(join(ROOT, "web/generated/core_bg.wasm")) });

function agreed<Answer>(requests: object[]): Answer[] {
  const lines = requests.map((request) => JSON.stringify(request));
  const untimed = (reply: string): string => reply.replace(/,"milliseconds":[^,}]*/, "");
  const expected = native("examples/playground", [], lines.join("\n"))
    .trimEnd()
    .split("\n")
    .map(untimed);
  const actual = lines.map((line) => untimed(answer(line)));
  const differing = lines.flatMap((line, at) =>
    actual[at] === expected[at] ? [] : [[line, actual[at], expected[at]]],
  );
  expect(differing.slice(0, 5)).toEqual([]);
  return actual.map((reply) => (JSON.parse(reply) as { answer: Answer }).answer);
}

test("on every frozen result of a command", () => {
  const rows = readFileSync(join(ROOT, "tests/data/frozen/commands.tsv"), "utf8")
    .trimEnd()
    .split("\n");
  const record = new Map(rows.map((row) => row.split("\t") as [string, string]));
  const sessions = [...record.keys()].flatMap((key) => {
    const [, example] = /^\S+: (.*)$/.exec(key) ?? [];
    if (example) return [{ code: `[${example}] print`, spelling: "words", inputs: "7\n8\n9" }];
    const [, name, operand, letters = ""] = /^(\S+) (.*)\((\w*)\)$/.exec(key) ?? [];
    const inputs = [...letters].map((letter) => SAMPLES[letter]).join("\n");
    return name ? [{ code: `[${record.get(name)}${operand}}P`, spelling: "glyphs", inputs }] : [];
  });
  expect(sessions.length).toBe([...record.keys()].filter((key) => key.includes(" ")).length);
  const runs = agreed<Run>(sessions.map((session) => ({ ask: "run", session, seed: 0 })));
  expect(runs.filter((run) => run.error !== null)).toEqual([]);
});

test("on every case of every Antgolf entry under golf/", () => {
  const sessions = examples().map(({ session }) => ({ ...session, timeout: 60 }));
  expect(sessions.length).toBeGreaterThan(40);
  const verdicts = agreed<Judgement>(
    sessions.map((session) => ({ ask: "judge", session, runs: true })),
  );
  expect(verdicts.filter(({ passed, total }) => passed !== total)).toEqual([]);
  const runs = verdicts.flatMap(({ cases }, at) =>
    cases.map(({ typed }) => ({
      ask: "run",
      session: { ...sessions[at], table: "", inputs: typed ?? "" },
      seed: 0,
    })),
  );
  agreed(runs);
});

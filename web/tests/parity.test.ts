// The wasm build answers exactly as the native one does.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { examples } from "../read-examples.ts";
import { answer, initSync } from "../generated/core.js";
import type { Analysis, Findings, Judgement, Run } from "../src/core/protocol.ts";
import { dataLines, native, ROOT } from "./support.ts";

/** These are the same samples as in tests/release/frozen.rs. */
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

let panic = "";
Object.assign(globalThis, {
  reportProgress: () => true,
  fetchWords: () => readFileSync(join(ROOT, "src/syntax/dictionary/words.txt"), "utf8"),
  reportPanic: (it: string) => (panic = it),
});
initSync({ module: readFileSync(join(ROOT, "web/generated/search/core_bg.wasm")) });

function inWasm(request: string): string {
  try {
    return answer(request);
  } catch (cause) {
    throw new Error(`${request} crashed: ${panic}`, { cause });
  }
}

/** Checks that both builds answer alike. With `isAtLimits`, runs that hit a limit may differ. */
function askBoth<Answer>(requests: object[], isAtLimits = false): Answer[] {
  const lines = requests.map((request) => JSON.stringify(request));
  const untimed = (reply: string): string => reply.replace(/,"milliseconds":[^,}]*/, "");
  const expected = native("examples/playground", [], lines.join("\n"))
    .trimEnd()
    .split("\n")
    .map(untimed);
  const actual = lines.map((line) => untimed(inWasm(line)));
  const differing = lines.flatMap((line, at) =>
    actual[at] === expected[at] ||
    (isAtLimits && /(time|memory) limit/.test(`${actual[at]}${expected[at]}`))
      ? []
      : [[line, actual[at], expected[at]]],
  );
  expect(differing.slice(0, 5)).toEqual([]);
  return actual.map((reply) => (JSON.parse(reply) as { answer: Answer }).answer);
}

const record = new Map(
  dataLines("frozen/commands.tsv").map((row) => row.split("\t") as [string, string]),
);

test("on every frozen result of a command", () => {
  const sessions = [...record.keys()].flatMap((key) => {
    const [, example] = /^\S+: (.*)$/.exec(key) ?? [];
    if (example) return [{ code: `[${example}] print`, spelling: "words", inputs: "7\n8\n9" }];
    const [, name, operand, letters = ""] = /^(\S+) (.*)\((\w*)\)$/.exec(key) ?? [];
    const inputs = [...letters].map((letter) => SAMPLES[letter]).join("\n");
    return name ? [{ code: `[${record.get(name)}${operand}}P`, spelling: "glyphs", inputs }] : [];
  });
  expect(sessions.length).toBe([...record.keys()].filter((key) => key.includes(" ")).length);
  const runs = askBoth<Run>(sessions.map((session) => ({ ask: "run", session, seed: 0 })));
  expect(runs.filter((run) => run.error !== null)).toEqual([]);
});

test("on every case of every Antgolf entry under golf/", () => {
  const sessions = examples().map(({ session }) => ({ ...session, timeout: 60 }));
  expect(sessions.length).toBeGreaterThan(40);
  const verdicts = askBoth<Judgement>(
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
  askBoth(runs);
});

test("on every command, with each edge value in each place", () => {
  test.setTimeout(1_200_000);
  // Glyphs that end in a command can be joined.
  const pushing = (words: string[]): string[] =>
    askBoth<Analysis>(
      words.map((it) => ({ ask: "analyse", source: { code: `${it} dup pop`, spelling: "words" } })),
    ).map(({ program }) => program?.glyphs ?? "]");
  const edges = pushing(dataLines("edges.txt"));
  const others = pushing(["2", '"ab"', "[[1 2] [3 4]]"]);
  const uses = new Map<string, { code: string; arity: number }>();
  for (const key of record.keys()) {
    const [, name, operand = "", letters = ""] = /^([^\s:]+) (.*)\((\w*)\)$/.exec(key) ?? [];
    if (name) uses.set(name, { code: `${record.get(name)}${operand}`, arity: letters.length });
  }
  const programs = new Set<string>();
  for (const { code, arity } of uses.values())
    for (const edge of edges)
      for (let place = 0; place < arity; place++)
        for (const other of others) {
          // A third argument is mostly a place, a count or an item.
          const given = [
            other,
            ...Array<string>(arity - 1).fill(arity > 2 ? (others[0] ?? "") : other),
          ];
          programs.add(given.with(place, edge).join("") + code);
        }
  const runs = askBoth<Run | null>(
    [...programs].map((code) => ({
      ask: "run",
      session: { code, spelling: "glyphs", timeout: 0.05 },
      seed: 0,
    })),
    true,
  );
  const compared = runs.filter((run) => run && !/(time|memory) limit/.test(run.error ?? ""));
  console.log(`Wasm and native agree on ${compared.length} of ${runs.length} runs on edge values.`);
  expect(runs).not.toContain(null);
  expect(compared.length).toBeGreaterThan(0.9 * runs.length);
});

test("a whole search of three bytes runs in wasm", () => {
  test.setTimeout(900_000);
  const session = { table: "1 -> 2\n6 -> 13\n12 -> 29\n28 -> 57\n" };
  const effort = { shorten: false, seconds: 800, shard: 0, shards: 1 };
  const reply = inWasm(JSON.stringify({ ask: "golf", session, effort }));
  const { programs, exhausted_bytes } = (JSON.parse(reply) as { answer: Findings }).answer;
  expect(programs.map((it) => it.glyphs)).toContain("KS)");
  expect(exhausted_bytes).toBe(3);
});

// Reads the challenges of golf/ when the site is built.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "smol-toml";
import { CALLING_KEYS, type Example, OPTION_KEYS, type Source } from "./src/core/protocol.ts";

const GOLF = fileURLToPath(new URL("../golf", import.meta.url));

function source(path: string): Source {
  const code = readFileSync(path, "utf8").replace(/\r?\n$/, "");
  return { code, spelling: path.endsWith(".antw") ? "words" : "glyphs" };
}

function among(keys: readonly string[], settings: object): object {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => keys.includes(key)));
}

function examplesOf(name: string): Example[] {
  const folder = join(GOLF, name);
  const read = (file: string): string => readFileSync(join(folder, file), "utf8");
  const settings = parse(read("challenge.toml"));
  const text = (key: string): string => (typeof settings[key] === "string" ? settings[key] : "");
  const table = readdirSync(folder).find((file) => file.startsWith("cases."));
  if (table === undefined) throw new Error(`${folder} has no table`);
  const checker = [folder, join(folder, "entries")]
    .map((place) => join(place, text("checker")))
    .find((path) => text("checker") !== "" && existsSync(path));
  const entries = readdirSync(join(folder, "entries")).filter((file) => /\.antw?$/.test(file));
  return entries.sort().map((entry) => ({
    id: `${name}/${entry}`,
    label: entries.length > 1 ? `${name} (${entry.replace(/\.\w+$/, "")})` : name,
    task: text("task"),
    url: text("url"),
    session: {
      ...source(join(folder, "entries", entry)),
      title: text("title"),
      inputs: "",
      table: read(table),
      options: among(OPTION_KEYS, settings),
      ...(existsSync(join(folder, "entries", `${entry}.toml`)) && {
        calling: among(CALLING_KEYS, parse(read(`entries/${entry}.toml`))),
      }),
      ...(typeof settings.timeout === "number" && { timeout: settings.timeout }),
      ...(checker !== undefined && { checker: source(checker) }),
    },
  }));
}

export function examples(): Example[] {
  const names = readdirSync(GOLF).filter((name) => existsSync(join(GOLF, name, "challenge.toml")));
  return names.sort().flatMap(examplesOf);
}

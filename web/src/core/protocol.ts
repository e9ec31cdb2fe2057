// What the core is asked, and what it answers. The other side is src/api/playground in Rust.

export type Spelling = "words" | "glyphs";

export interface Source {
  code: string;
  spelling: Spelling;
}

export const OPTION_KEYS = [
  "kind",
  "layout",
  "pattern",
  "lines",
  "alternatives",
  "text",
  "spaces",
  "compare",
  "tolerance",
  "relative-tolerance",
] as const;
export type OptionKey = (typeof OPTION_KEYS)[number];
export type Options = Partial<Record<OptionKey, string | number | boolean>>;

/** All that a link holds. */
export interface Session extends Source {
  title: string;
  /** One a line. */
  inputs: string;
  table: string;
  options: Options;
  /** Seconds for one run. */
  timeout?: number;
  checker?: Source;
}

export interface Example {
  id: string;
  label: string;
  task: string;
  url: string;
  session: Session;
}

/** In UTF-16 units, as strings are indexed here. */
export interface Span {
  from: number;
  to: number;
}

export interface Problem extends Span {
  message: string;
}

export interface Spelled {
  bytes: number;
  glyphs: string;
  words: string;
}

export interface Analysis {
  marks: (Span & { kind: string })[];
  problems: Problem[];
  program: Spelled | null;
}

export interface Command {
  name: string;
  glyphs: string;
  summary: string;
  theme: string;
  stack: string;
  overloads: { arguments: string[]; summary: string; example: string; result: string }[];
}

export interface Place {
  row: number;
  column: number;
}

export interface Net {
  layers: number;
  /** A colour is its initial. */
  stickers: (Place & { colour: string })[];
}

/** A value, with a picture if it has one. */
export interface Shown {
  text: string;
  grid?: string[][];
  net?: Net;
}

export interface Run {
  output: string;
  /** How much more was printed. */
  hiddenBytes: number;
  picture: Shown | null;
  error: string | null;
  problem: Problem | null;
  milliseconds: number;
}

export interface Step {
  glyphs: string;
  depth: number;
  words: string;
  summary: string;
  stack: string[] | null;
  isSkipped: boolean;
  isStop: boolean;
}

export interface Explanation {
  steps: Step[];
  inputs: Shown[];
  moments: { step: number; stack: Shown[] }[];
  note: string;
}

export interface Case {
  line: number;
  inputs: Shown[];
  /** As the inputs are typed. */
  typed: string | null;
  expected: Shown[];
  status: "pass" | "fail" | "untried";
  actual: Shown | null;
  reason: string | null;
}

export interface Judgement {
  summary: string;
  warnings: string[];
  skipped: { line: number; why: string; text: string }[];
  total: number;
  /** `null` if nothing was run. */
  passed: number | null;
  /** Of a long table, the first cases and the first failures. */
  cases: Case[];
}

/** The ant after some of its commands. */
export interface Pose extends Place {
  /** Clockwise from the right. */
  degrees: number;
  /** How many stickers it has walked onto. */
  steps: number;
}

export interface Walk {
  net: Net;
  poses: Pose[];
  colours: string;
}

export interface Progress {
  stage: string;
  fraction: number;
  tried: number;
  best: number | null;
}

export interface Findings {
  programs: Spelled[];
  exhausted_bytes: number | null;
  checked: { table: number; varied: number };
  stopped: "time" | "interrupt" | "memory" | null;
  tried: number;
  original_bytes?: number;
}

export interface Effort {
  shorten: boolean;
  seconds: number;
  shard: number;
  shards: number;
}

type Asked<Request, Answer> = { request: Request; answer: Answer };
type AtCursor = { source: Source; cursor: number };

export interface Questions {
  about: Asked<
    object,
    { version: string; timeout: number; choices: Partial<Record<OptionKey, string[]>> }
  >;
  analyse: Asked<{ source: Source }, Analysis>;
  spelling: Asked<{ code: string }, Spelling | null>;
  complete: Asked<
    AtCursor,
    (Span & { choices: { name: string; glyphs: string; summary: string; text: string }[] }) | null
  >;
  hover: Asked<AtCursor, (Span & { command?: Command; text?: string; literal?: string[] }) | null>;
  commands: Asked<{ query: string }, Command[]>;
  run: Asked<{ session: Session; seed: number }, Run | null>;
  explain: Asked<{ session: Session; seed: number }, Explanation | null>;
  judge: Asked<{ session: Session; runs: boolean }, Judgement>;
  example: Asked<{ session: Session }, string>;
  cube: Asked<{ size: number; moves: string; path: string }, Walk>;
  path: Asked<{ inputs: string }, string | null>;
  scramble: Asked<{ seed: number }, string>;
  golf: Asked<{ session: Session; effort: Effort }, Findings>;
  link: Asked<{ session: Session; site: string }, string>;
  open: Asked<{ fragment: string }, Session>;
  post: Asked<{ session: Session; site: string }, string>;
}

export type Question = keyof Questions;
export type Request<Q extends Question> = Questions[Q]["request"];
export type Answer<Q extends Question> = Questions[Q]["answer"];

export type ToWorker = { module: WebAssembly.Module } | { request: string; lifeline?: string };
export type FromWorker =
  | { ready: true }
  | { progress: Progress }
  | { answer: unknown }
  | { error: string }
  | { crash: string };

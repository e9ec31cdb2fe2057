// What the core is asked, and what it answers. The other side is src/api/playground in Rust.

export type Spelling = "words" | "glyphs";

export interface Source {
  code: string;
  spelling: Spelling;
}

export const OPTION_KEYS = [
  "kind",
  "first-input",
  "first-output",
  "layout",
  "pattern",
  "lines",
  "alternatives",
  "text",
  "spaces",
  "compare",
  "tolerance",
  "relative-tolerance",
  "rounded",
] as const;
export type OptionKey = (typeof OPTION_KEYS)[number];
/** The keys of an entry's `.toml` that mean something for Antgolf. */
export const CALLING_KEYS = [
  "gather",
  "forms",
  "arguments",
  "spare",
  "output",
  "inverted",
  "truth",
  "sequence",
  "penalty",
] as const;
export type CallingKey = (typeof CALLING_KEYS)[number];

export type Setting = string | number | boolean | (string | number)[];

export interface Cube {
  size?: number;
  moves?: string;
  /** In place of the one among the inputs. */
  path?: string;
}

/** All that a link holds. */
export interface Session extends Source {
  title: string;
  /** One a line. */
  inputs: string;
  table: string;
  options: Partial<Record<OptionKey, Setting>>;
  /** Seconds for one run. */
  timeout?: number;
  checker?: Source;
  calling?: Partial<Record<CallingKey, Setting>>;
  cube?: Cube;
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
  line: number;
  message: string;
  help: string | null;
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
  /** Whether it has comments or names, which glyphs cannot hold. */
  hasNotes: boolean;
}

/** Or a piece of syntax, which may lack one of the two spellings. */
export interface Command {
  name: string;
  words: string;
  glyphs: string;
  summary: string;
  theme: string;
  stack: string;
  overloads: {
    arguments: string[];
    summary: string;
    example: string;
    spelling: Spelling;
    result: string;
  }[];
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
  help: string | null;
  /** The error again, if it has a place. */
  problem: Problem | null;
  /** The case that stood in for inputs that were not typed. */
  case: { line: number; inputs: string } | null;
  milliseconds: number;
}

export interface Step {
  glyphs: string;
  depth: number;
  words: string;
  summary: string;
  stack: string[] | null;
  /** Such as the pass that is shown, or that it was not run. */
  remark: string | null;
  isStop: boolean;
}

export interface Explanation {
  steps: Step[];
  inputs: Shown[];
  moments: { step: number; stack: Shown[] }[];
  /** Of the longest loop. */
  passes: number;
  error: string | null;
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
  /** How the program was called, if not plainly. */
  calling: string | null;
  warnings: string[];
  skipped: { line: number; why: string; text: string }[];
  totalSkipped: number;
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
  best: Spelled | null;
}

export interface Find extends Spelled {
  /** Unknown for a find that was only told of as progress. */
  may_be_luck?: boolean;
  /** The calling keys that it needs, if they are not the present ones. */
  keys?: Session["calling"];
}

export interface Findings {
  programs: Find[];
  with_keys: Find[];
  exhausted_bytes: number | null;
  checked: { table: number; varied: number };
  stopped: "time" | "interrupt" | "memory" | null;
  tried: number;
}

export interface Effort {
  shorten: boolean;
  seconds: number;
  shard: number;
  shards: number;
}

type Asked<Request, Answer, Told = never> = { request: Request; answer: Answer; told: Told };
type AtCursor = { source: Source; cursor: number };

export interface Questions {
  about: Asked<
    object,
    { version: string; timeout: number; choices: Partial<Record<string, string[]>> }
  >;
  analyse: Asked<{ source: Source }, Analysis>;
  paste: Asked<Span & { source: Source }, Source>;
  insert: Asked<Span & { source: Source; code: string }, { code: string; cursor: number }>;
  complete: Asked<
    AtCursor,
    (Span & { choices: { name: string; glyphs: string; summary: string; text: string }[] }) | null
  >;
  hover: Asked<AtCursor, (Span & { command?: Command; text?: string; literal?: string[] }) | null>;
  commands: Asked<{ query: string }, Command[]>;
  run: Asked<{ session: Session; seed: number }, Run | null, { output: string }>;
  explain: Asked<{ session: Session; seed: number; pass?: number }, Explanation | null>;
  judge: Asked<{ session: Session; runs: boolean }, Judgement>;
  example: Asked<{ session: Session }, string>;
  cube: Asked<{ size: number; moves: string; path: string }, Walk>;
  path: Asked<{ session: Session }, string | null>;
  scramble: Asked<{ seed: number }, string>;
  golf: Asked<{ session: Session; effort: Effort }, Findings, Progress>;
  link: Asked<{ session: Session; site: string }, string>;
  open: Asked<{ fragment: string }, Session>;
  post: Asked<{ session: Session; site: string }, { markdown: string; warnings: string[] }>;
}

export type Question = keyof Questions;
export type Request<Q extends Question> = Questions[Q]["request"];
export type Answer<Q extends Question> = Questions[Q]["answer"];
/** What the core tells while it works on an answer. */
export type Told<Q extends Question> = Questions[Q]["told"];

export type ToWorker = { module: WebAssembly.Module } | { request: string; lifeline?: string };
export type FromWorker =
  | { ready: true }
  | { progress: Told<Question> }
  | { answer: unknown }
  | { error: string }
  | { crash: string };

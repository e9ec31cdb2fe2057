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
  /** A path to walk instead of the one in the program's inputs. */
  path?: string;
}

/** Everything that a link holds. */
export interface Session extends Source {
  title: string;
  /** Each input is on a line of its own. */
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

/** A range of text in UTF-16 units, as JavaScript indexes strings. */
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
  /** Whether the program has comments or names, which glyphs cannot hold. */
  hasNotes: boolean;
}

/** A command or a piece of syntax. Syntax may lack one of the two spellings. */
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

export interface Position {
  row: number;
  column: number;
}

export interface Net {
  layers: number;
  /** A colour is given by its first letter. */
  stickers: (Position & { colour: string })[];
}

/** A value, with a picture if it has one. */
export interface Shown {
  text: string;
  grid?: string[][];
  net?: Net;
}

export interface Run {
  output: string;
  /** How many more bytes were printed than `output` holds. */
  hiddenBytes: number;
  picture: Shown | null;
  error: string | null;
  help: string | null;
  /** The same error with its place in the source, if it has one. */
  problem: Problem | null;
  /** The case whose inputs were used because none were typed. */
  case: { line: number; inputs: string } | null;
  milliseconds: number;
}

export interface Step {
  glyphs: string;
  depth: number;
  words: string;
  summary: string;
  stack: string[] | null;
  /** Says which pass is shown, for example, or that the step was not run. */
  remark: string | null;
  isStop: boolean;
}

export interface Explanation {
  steps: Step[];
  inputs: Shown[];
  moments: { step: number; stack: Shown[] }[];
  /** How many passes the longest loop made. */
  passes: number;
  error: string | null;
  note: string;
}

export interface Case {
  line: number;
  inputs: Shown[];
  /** The inputs as they would be typed into the Inputs box. */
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
  /** This is null if nothing was run. */
  passed: number | null;
  /** For a long table, this has only the first cases and the first failures. */
  cases: Case[];
}

/** The ant after some of its commands. */
export interface Pose extends Position {
  /** The ant's heading, clockwise from facing right. */
  degrees: number;
  /** How many stickers the ant has walked onto. */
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
  /** This is missing if the find came from a worker's progress and not from its report. */
  may_be_luck?: boolean;
  /** The calling keys that the program needs, if they differ from the current ones. */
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

type Exchange<Request, Answer, Report = never> = {
  request: Request;
  answer: Answer;
  progress: Report;
};
type AtCursor = { source: Source; cursor: number };

export interface Questions {
  about: Exchange<
    object,
    { version: string; timeout: number; choices: Partial<Record<string, string[]>> }
  >;
  analyse: Exchange<{ source: Source }, Analysis>;
  paste: Exchange<Span & { source: Source }, Source>;
  insert: Exchange<Span & { source: Source; code: string }, { code: string; cursor: number }>;
  complete: Exchange<
    AtCursor,
    (Span & { choices: { name: string; glyphs: string; summary: string; text: string }[] }) | null
  >;
  hover: Exchange<
    AtCursor,
    (Span & { command?: Command; text?: string; literal?: string[] }) | null
  >;
  commands: Exchange<{ query: string }, Command[]>;
  run: Exchange<{ session: Session; seed: number }, Run | null, { output: string }>;
  explain: Exchange<{ session: Session; seed: number; pass?: number }, Explanation | null>;
  judge: Exchange<{ session: Session; runs: boolean }, Judgement>;
  example: Exchange<{ session: Session }, string>;
  cube: Exchange<{ size: number; moves: string; path: string }, Walk>;
  path: Exchange<{ session: Session }, string | null>;
  scramble: Exchange<{ seed: number }, string>;
  golf: Exchange<{ session: Session; effort: Effort }, Findings, Progress>;
  link: Exchange<{ session: Session; site: string }, string>;
  open: Exchange<{ fragment: string }, Session>;
  post: Exchange<{ session: Session; site: string }, { markdown: string; warnings: string[] }>;
}

export type Question = keyof Questions;
export type Request<Q extends Question> = Questions[Q]["request"];
export type Answer<Q extends Question> = Questions[Q]["answer"];
/** What the core reports while it works on an answer. */
export type ProgressOf<Q extends Question> = Questions[Q]["progress"];

export type ToWorker = { module: WebAssembly.Module } | { request: string; stopUrl?: string };
export type FromWorker =
  | { ready: true }
  | { progress: ProgressOf<Question> }
  | { answer: unknown }
  | { error: string }
  | { crash: string };

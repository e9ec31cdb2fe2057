import type { Example } from "../core/protocol.ts";

/** Filled in by the build. */
declare const EXAMPLES: Example[];

export const examples = EXAMPLES;
export const FIRST_EXAMPLE = "ant-cube/builtin.ant";

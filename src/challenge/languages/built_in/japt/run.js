// Japt is a library with no command. This gives it an input a line, and prints lists as JSON.
const fs = require("fs");

const [library, file, ...flags] = process.argv.slice(2);
const Japt = require(library);

/** @type {(line: string) => unknown} */
function value(line) {
  try {
    return JSON.parse(line);
  } catch {
    return line;
  }
}

/** @type {(result: unknown) => void} */
function print(result) {
  if (Japt.implicit_output) Japt.output(Array.isArray(result) ? JSON.stringify(result) : result);
}

const text = fs.readFileSync(0, "utf8");
const inputs = text ? text.replace(/\n$/, "").split("\n").map(value) : [];
Object.assign(inputs, { flags: Japt.evalInput(flags.join(" ")).flags });
Japt.run(fs.readFileSync(file, "utf8"), inputs, false, null, print, (/** @type {unknown} */ error) => {
  throw error;
});

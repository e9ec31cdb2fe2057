const fs = require("fs");

/** @type {string} */
const call = "«call»";
const code = Buffer.from("«hex»", "hex").toString();
const write = process.stdout.write.bind(process.stdout);

/** @type {(tokens: string[]) => any[][]} */
function take(tokens) {
  /** @type {any[][]} */
  const stack = [[]];
  for (const token of tokens) {
    const rest = token.slice(1);
    if ("([".includes(token)) stack.push([]);
    else if (")]".includes(token)) stack[stack.length - 2].push(stack.pop());
    else if (token[0] == "s") stack[stack.length - 1].push(Buffer.from(rest, "hex").toString());
    else stack[stack.length - 1].push(token[0] == "i" && call.endsWith("bigint") ? BigInt(rest) : +rest);
  }
  return stack[0];
}

/** @type {(value: any, most: number, within?: unknown[]) => string} */
function show(value, most, within = []) {
  if (value == null || within.includes(value)) return "z";
  if (typeof value == "boolean") return "b" + +value;
  if (typeof value == "number" || typeof value == "bigint") return "n" + value;
  const isList = typeof value == "object" && value[Symbol.iterator];
  if (!isList && value.constructor != Object) return "s" + Buffer.from(String(value)).toString("hex");
  const items = [];
  for (const item of isList ? value : Object.entries(value))
    if (items.push(show(item, most, [...within, value])) >= most) break;
  return ["[", ...items, "]"].join(" ");
}

/** @type {(lines: string[]) => Promise<void>} */
async function run(lines) {
  const line = () => lines.shift();
  const print = (/** @type {unknown[]} */ ...items) => console.log(items.map(String).join(" "));
  Object.assign(globalThis, { require, prompt: line, readline: line, alert: print, print });
  Object.assign(globalThis, { write: (/** @type {unknown} */ text) => write(String(text)) });
  if (call == "browser") return (0, eval)(code);

  const [most, ...tokens] = String(line()).split(" ");
  const groups = take(tokens);
  // A function with no name may have its helpers after it.
  const isNameless = !"«function»" && /^\s*(async\s*)?(function\s*\*?\s*\(|([\w$]+|\([^()]*\))\s*=>)/.test(code);
  let result = (0, eval)(isNameless ? `antgolfEntry=${code}\n;antgolfEntry` : code + ("«function»" && "\n;«function»"));
  if (call == "curried-groups") {
    const rest = groups.flat();
    result = result(...rest.splice(0, result.length))(...rest);
  } else for (const group of groups) result = result(...group);
  result = await result;
  write(`\x1e\x1e${show(!!result, 0)} ${show(result, +most)}\x1e\x1e${show(groups.flat(), +most)}\n`);
}

async function serve() {
  const own = new Set(Object.keys(globalThis));
  for await (const line of require("readline").createInterface({ input: process.stdin })) {
    const status = await run([line]).then(() => 0, (error) => (console.error(String(error)), 1));
    while (process.getActiveResourcesInfo?.().includes("Timeout")) await new Promise(setImmediate);
    for (const name of Object.keys(globalThis)) if (!own.has(name)) Reflect.deleteProperty(globalThis, name);
    for (const stream of [process.stdout, process.stderr]) stream.write(`\x1e\x1f${status}\n`);
  }
}

if (process.env.ANTGOLF_SESSION) serve();
else run(fs.readFileSync(0, "utf8").split("\n"));

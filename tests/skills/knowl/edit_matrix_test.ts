import assert from "node:assert/strict";
import { KnowlProject } from "./project.ts";

/** In each language `fee` reads a constant and `other` is its neighbour. */
const LANGUAGES = {
  "pay.ts": {
    constant: "const RATE = 2;",
    fee: 'export function fee(amount: number) {\n  log("fee");\n  return amount * RATE;\n}',
    other: "export function other() {\n  return 7;\n}",
    parameter: ["amount: number", "amount: bigint"],
    quotes: ['log("fee");', "log('fee')"],
  },
  "pay.jsx": {
    constant: "const RATE = 2;",
    fee: 'export const fee = (amount) => {\n  log("fee");\n  return <b>{amount * RATE}</b>;\n};',
    other: "export function other() {\n  return 7;\n}",
    parameter: ["(amount)", "(amount = 1)"],
    quotes: ['log("fee");', "log('fee')"],
  },
  "pay.py": {
    constant: "RATE = 2",
    fee: 'def fee(amount):\n    if amount:\n        log("fee")\n    return amount * RATE',
    other: "def other():\n    return 7",
    parameter: ["(amount)", "(amount=1)"],
    quotes: ['"fee"', "'fee'"],
    indentation: ["    return amount", "        return amount"],
    comment: "#",
  },
  "pay.go": {
    wrap: (body: string) => `package pay\n\n${body}\n`,
    constant: "const RATE = 2",
    fee: 'func fee(amount int) int {\n\tlog("fee")\n\treturn amount * RATE\n}',
    other: "func other() int {\n\treturn 7\n}",
    parameter: ["amount int", "amount uint"],
  },
  "Pay.java": {
    wrap: (body: string) => `class Pay {\n${body}\n}\n`,
    owner: "Pay.",
    constant: "static final int RATE = 2;",
    fee: 'int fee(int amount) {\n  log("fee");\n  return amount * RATE;\n}',
    other: "int other() {\n  return 7;\n}",
    parameter: ["int amount", "long amount"],
  },
  "pay.rs": {
    constant: "const RATE: u32 = 2;",
    fee: 'pub fn fee(amount: u32) -> u32 {\n    log("fee");\n    amount * RATE\n}',
    other: "pub fn other() -> u32 {\n    7\n}",
    parameter: ["amount: u32", "amount: u64"],
  },
};

for (const [name, language] of Object.entries(LANGUAGES)) {
  Deno.test(`evidence in ${name} follows meaning, not text`, async () => {
    const { constant, fee, other, parameter, quotes, indentation } = language;
    const { wrap = (body: string) => `${body}\n`, owner = "", comment = "//" } = language;
    const source = (...parts: string[]) => wrap(parts.join("\n\n"));
    const [path, elsewhere] = [`src/${name}`, `lib/${name}`];
    const original = source(constant, fee, other);
    const edited = (from: string, to: string) => {
      assert.ok(original.includes(from), from);
      return { [path]: original.replace(from, to) };
    };
    const movedTo = (file: string, symbol: string) => `moved symbol://${file}#${owner}${symbol}`;
    // Each row: the files after the edit, then the verdicts on the symbol and on its file.
    const matrix = {
      "logic": [edited(" * ", " + "), "stale", "stale"],
      "a constant read": [edited("= 2", "= 3"), "stale", "stale"],
      "a parameter": [edited(parameter[0], parameter[1]), "stale", "stale"],
      "a deleted symbol": [{ [path]: source(constant, other) }, "stale", "stale"],
      "a deleted file": [{}, "stale", "stale"],
      "a syntax error": [edited('log("fee")', 'log("fee"'), "stale", "stale"],
      "a syntax error in its constant": [edited("= 2", "= 2 )"), "stale", "stale"],
      "a syntax error in another symbol": [edited("7", "(7 7)"), "current", "stale"],
      "a merge conflict": [
        { [path]: source(constant, `<<<<<<< a\n${fee}\n=======\n>>>>>>> b`, other) },
        "stale",
        "stale",
      ],
      ...indentation && { indentation: [edited(indentation[0], indentation[1]), "stale", "stale"] },
      "a comment": [edited("log(", `log( ${comment} why\n`), "current", "current"],
      "rewrapping": [edited('log("fee")', 'log(\n      "fee")'), "current", "current"],
      ...quotes && { quotes: [edited(quotes[0], quotes[1]), "current", "current"] },
      "CRLF": [{ [path]: original.replaceAll("\n", "\r\n") }, "current", "current"],
      "reordering": [{ [path]: source(constant, other, fee) }, "current", "current"],
      "another symbol's edit": [edited("7", "8"), "current", "stale"],
      "another file": [
        { [path]: source(other), [elsewhere]: source(constant, fee) },
        movedTo(elsewhere, "fee"),
        "stale",
      ],
      "a renamed file": [
        { [elsewhere]: original },
        movedTo(elsewhere, "fee"),
        `moved ${elsewhere}`,
      ],
      "a renamed symbol": [edited(" fee", " levy"), movedTo(path, "levy"), "stale"],
    };

    using project = await KnowlProject.create({ [path]: original });
    const id = await project.store(
      "--evidence",
      `symbol://${path}#${owner}fee`,
      "--evidence",
      path,
    );
    for (const [edit, [files, ...expected]] of Object.entries(matrix)) {
      for (const file of [path, elsewhere]) if (project.exists(file)) project.remove(file);
      project.write(files);
      const states = await project.states(id);
      assert.deepEqual({ edit, states }, { edit, states: expected });
    }
  });
}

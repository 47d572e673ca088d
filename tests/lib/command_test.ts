import assert from "node:assert/strict";
import { helpText, parseCommand } from "../../lib/command/parse.ts";

const SPEC = {
  name: "tool",
  summary: "A tool",
  commands: [{
    name: "save",
    summary: "Saves",
    operands: [{ name: "<file>", help: "what to save" }],
    options: [
      { flags: "-o, --output <path>", help: "where" },
      { flags: "--tag <tag>", help: "a tag", repeatable: true },
      { flags: "--format <name>", help: "how", choices: ["md", "txt"] },
      { flags: "--no-write", help: "word ".repeat(40) },
      { flags: "--settled", help: "", hidden: true },
    ],
  }, {
    name: "find",
    summary: "Finds",
    operands: [{ name: "<text...>", help: "" }],
    freeText: true,
  }],
};

Deno.test("flags go anywhere, in any usual spelling", () => {
  const args = "save --tag=a - -oout --tag -b --no-write --format md".split(" ");
  const parsed = parseCommand(SPEC, args);
  assert.deepEqual(
    [parsed.subcommand, parsed.operands, parsed.value("output"), parsed.values("tag")],
    ["save", ["-"], "out", ["a", "-b"]],
  );
  assert.deepEqual([parsed.has("no-write"), parsed.has("settled")], [true, false]);
});

Deno.test("after -- and in free text, a dash starts no flag", () => {
  assert.deepEqual(parseCommand(SPEC, ["save", "--", "--tag"]).operands, ["--tag"]);
  assert.deepEqual(parseCommand(SPEC, ["find", "-hello", "--x=1"]).operands, ["-hello", "--x=1"]);
});

Deno.test("a mistake is named, with the way to mend it", () => {
  const mistakes = {
    "sav": /Unknown command "sav": did you mean "save"\?\nSee "lorekit tool --help"/,
    "save a --tga": /Unknown flag "--tga": did you mean "--tag"\?\nSee "lorekit tool save --help"/,
    "save": /Missing <file>: what to save/,
    "save a b": /"b": there is one argument too many/,
    "save a --tag": /Missing the value of --tag <tag>/,
    "save a --no-write=false": /it takes no value/,
    "save a --format pdf": /"pdf": expected one of md, txt/,
  };
  for (const [line, message] of Object.entries(mistakes)) {
    assert.throws(() => parseCommand(SPEC, line.split(" ")), { name: "InputError", message });
  }
});

Deno.test("help is wrapped, leaves out hidden flags, and needs no required argument", () => {
  const help = helpText(SPEC, ["save"]);
  assert.match(help, /^Usage: lorekit tool save <file> \[options\]\n/);
  assert.equal(help.match(/word/g).length, 40);
  assert.doesNotMatch(help, /settled|.{101}/);
  assert.equal(parseCommand(SPEC, ["help", "save"]), help);
  assert.match(parseCommand(SPEC, []), /Commands:\n {2}save <file> +Saves/);
});

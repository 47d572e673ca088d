import assert from "node:assert/strict";
import { changedBy, edit, outline, symbol } from "./outlines.ts";

/** In each sample `fee` reads LIMIT, which is built on BASE; `label` has a local LIMIT of its own. */
const SAMPLES = [
  {
    path: "fee.ts",
    head: "const BASE = 10;\nconst LIMIT = BASE * 2;\n",
    fee: "export function fee(a: number, b: number) {\n  return (a + b) * LIMIT;\n}\n",
    label: 'function label(LIMIT: number) {\n  return "total" + LIMIT;\n}\n',
    parameter: ["b: number", "b?: number"],
    rewrapped:
      "export function fee(\n  a: number,\n  b: number,\n) {\n  return ((a + b) *\n LIMIT)\n}\n",
    requoted: "'total'",
    comment: "/** Why. */ // More.\n",
  },
  {
    path: "fee.py",
    head: "BASE = 10\nLIMIT = BASE * 2\n",
    fee: "def fee(a, b):\n    return (a + b) * LIMIT\n",
    label: 'def label(LIMIT):\n    return "total" + LIMIT\n',
    parameter: ["a, b)", "a, b=1)"],
    rewrapped:
      'def fee(\n  a,\n  b,\n):\n  """Why."""\n  return (\n    (a + b)\n    * LIMIT\n  )\n',
    requoted: "'total'",
    comment: "# Why.\n",
  },
  {
    path: "fee.go",
    head: "package shop\nconst BASE = 10\nconst LIMIT = BASE * 2\n",
    fee: "func fee(a int, b int) int {\n\treturn (a + b) * LIMIT\n}\n",
    label: 'func label(LIMIT string) string {\n\treturn "total" + LIMIT\n}\n',
    parameter: ["b int", "b uint"],
    rewrapped: "func fee(\n\ta int,\n\tb int,\n) (int) { return ((a + b) *\n\tLIMIT); }\n",
    requoted: "`total`",
    comment: "// Why.\n",
  },
  {
    path: "Shop.java",
    owner: "Shop",
    head: "class Shop {\nstatic final int BASE = 10;\nstatic final int LIMIT = BASE * 2;\n",
    fee: "public static int fee(int a, int b) {\n  return (a + b) * LIMIT;\n}\n",
    label: 'String label(int LIMIT) {\n  return "total" + LIMIT;\n}\n',
    tail: "}\n",
    parameter: ["int b", "long b"],
    rewrapped:
      "static public int fee(\n    int a,\n    int b) {\n  return ((a + b)\n    * LIMIT);\n}\n",
    requoted: '"to" + "tal"',
    comment: "/** Why. */\n",
  },
  {
    path: "fee.rs",
    head: "const BASE: u32 = 10;\nconst LIMIT: u32 = BASE * 2;\n",
    fee: "pub fn fee(a: u32, b: u32) -> u32 {\n    return (a + b) * LIMIT;\n}\n",
    label: 'fn label() -> String {\n    const LIMIT: u32 = 1;\n    join("total", LIMIT)\n}\n',
    parameter: ["b: u32", "b: u64"],
    rewrapped:
      "pub fn fee(\n    a: u32,\n    b: u32,\n) -> u32 {\n    return ((a + b)\n * LIMIT)\n}\n",
    requoted: 'r#"total"#',
    comment: "/// Why.\n",
  },
  {
    path: "shop.rb",
    owner: "Shop",
    head: "class Shop\nBASE = 10\nLIMIT = BASE * 2\n",
    fee: "def fee(a, b)\n  (a + b) * LIMIT\nend\n",
    label: 'def label(fee)\n  "total" + fee + Other::LIMIT\nend\n',
    tail: "end\n",
    parameter: ["a, b)", "a, b: 1)"],
    rewrapped: "def fee a,\n  b\n  return ((a + b) *\n LIMIT)\nend\n",
    requoted: "%q(total)",
    comment: "=begin\nWhy.\n=end\n",
  },
  {
    path: "Shop.php",
    owner: "Shop",
    head: "<?php\nnamespace App;\nclass Shop {\nconst BASE = 10;\nconst LIMIT = self::BASE * 2;\n",
    fee: "public function fee($a, $b) {\n  return (a + b) * static::LIMIT;\n}\n",
    label: 'function label($LIMIT) {\n  return "total" . $LIMIT;\n}\n',
    tail: "}\n",
    parameter: ["$a, $b)", "$a, &$b)"],
    rewrapped: "function fee(\n  $a,\n  $b,\n)\n{\n  return ((a + b)\n * static::LIMIT);\n}\n",
    requoted: "'total'",
    comment: "/** Why. */ # More.\n",
  },
  {
    path: "Shop.cs",
    owner: "Shop",
    head: "namespace App;\nclass Shop {\nconst int BASE = 10;\nconst int LIMIT = BASE * 2;\n",
    fee: "public static int fee(int a, int b) {\n  return (a + b) * LIMIT;\n}\n",
    label: 'string label(int LIMIT) {\n  return "total" + LIMIT;\n}\n',
    tail: "}\n",
    parameter: ["int b", "long b"],
    rewrapped: "static public int fee(\n    int a,\n    int b)\n  => ((a + b)\n    * LIMIT);\n",
    requoted: '@"total"',
    comment: "/// <summary>Why.</summary>\n",
  },
];

for (const { path, owner, head, fee, label, tail = "", ...edits } of SAMPLES) {
  const text = head + fee + label + tail;
  const named = (name: string) => owner ? `${owner}.${name}` : name;

  const stale: [string, string, string[]][] = [
    ["an operator", edit(text, "a + b", "a - b"), ["fee"]],
    ["precedence", edit(text, "(a + b)", "a + b"), ["fee"]],
    ["a parameter", edit(text, edits.parameter[0], edits.parameter[1]), ["fee"]],
    ["a constant", edit(text, "* 2", "* 3"), ["LIMIT", "fee"]],
    ["a constant's constant", edit(text, "= 10", "= 11"), ["BASE", "LIMIT", "fee"]],
    ["a deleted symbol", edit(text, fee, ""), ["fee"]],
    ["another symbol's string", edit(text, "total", "Total"), ["label"]],
  ];
  for (const [what, after, names] of stale) {
    Deno.test(`${path}: ${what} changes exactly ${names.join(", ")} and the file`, async () => {
      assert.deepEqual(await changedBy(path, text, after), [
        ...owner ? [owner] : [],
        ...names.map(named),
      ]);
      assert.notEqual(
        (await outline(path, after)).fingerprint,
        (await outline(path, text)).fingerprint,
      );
    });
  }

  const harmless = {
    "a comment": edit(text, fee, edits.comment + fee),
    rewrapping: edit(text, fee, edits.rewrapped),
    "quote style": edit(text, '"total"', edits.requoted),
    reordering: head + label + fee + tail,
    "CRLF with a BOM": "\uFEFF" + edit(text, "\n", "\r\n"),
  };
  for (const [what, after] of Object.entries(harmless)) {
    Deno.test(`${path}: ${what} changes nothing`, async () => {
      assert.deepEqual(await changedBy(path, text, after), []);
      assert.equal(
        (await outline(path, after)).fingerprint,
        (await outline(path, text)).fingerprint,
      );
    });
  }

  Deno.test(`${path}: the body fingerprint finds a moved or renamed symbol`, async () => {
    const before = await symbol(path, text, named("fee"));
    const moved = await symbol(`other/${path}`, head + fee + tail, named("fee"));
    const renamed = await symbol(path, edit(text, "fee", "charge"), named("charge"));
    const altered = await symbol(
      path,
      edit(edit(text, "fee", "charge"), "= 10", "= 11"),
      named("charge"),
    );
    assert.equal(moved.fingerprint, before.fingerprint);
    assert.notEqual(renamed.fingerprint, before.fingerprint);
    assert.equal(renamed.bodyFingerprint, before.bodyFingerprint);
    assert.notEqual(altered.bodyFingerprint, before.bodyFingerprint);
  });
}

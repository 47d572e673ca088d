import assert from "node:assert/strict";
import { importsOf } from "../../../lib/syntax/outline.ts";
import { withParsed } from "../../../lib/syntax/parser.ts";
import { outline, symbol } from "./outlines.ts";

const IMPORTS: [string, string, string[]][] = [
  [
    "a.ts",
    `import a, { type b, c as d, default as e } from "./a"; import * as n from "n"; import "side"; import q = require("q");
     export { f as g } from "f"; export * from "all"; export * as h from "h";
     const { i, j: k } = require("i"), l = require("l").m; async function o() { const p = await import("p"); import("r") }`,
    [
      "./a: default>a b>b c>d default>e",
      "n: *>n",
      "side:",
      "q: *>q",
      "export f: f>g",
      "export all: *",
      "export h: *>h",
      "i: i>i j>k",
      "l: m>l",
      "p: *>p",
      "r:",
    ],
  ],
  ["a.js", `module.exports = require("./a"); exports.b = require("./b")`, [
    "export ./a: *>default *",
    "export ./b: *>b",
  ]],
  [
    "a.py",
    "import a.b, c as d\nfrom ..e import (f as g, h)\nfrom . import *\ndef i():\n  import j",
    ["a.b: *>a.b", "c: *>d", "..e: f>g h>h", ".: *", "j: *>j"],
  ],
  [
    "a.go",
    'package p\nimport (\n"x.io/go-chi/chi/v5"\ny "a/b"\n. "c"\n_ "d"\n)\n',
    ["x.io/go-chi/chi/v5: *>chi", "a/b: *>y", "c: *", "d:"],
  ],
  [
    "A.java",
    "import a.b.C; import a.d.*; import static a.E.f; class A {}",
    ["a.b.C: C>C", "a.d: *", "a.E: f>f"],
  ],
  [
    "a.rs",
    "mod a; pub use crate::b::{self, c::D as E, f::*}; use g;",
    [
      "self::a: *>a",
      "export crate: b>b",
      "export crate::b::c: D>E",
      "export crate::b::f: *",
      "g: *>g",
    ],
  ],
];

for (const [path, text, expected] of IMPORTS) {
  Deno.test(`${path}: every form of import is read`, async () => {
    const written = (await outline(path, text)).imports.map((
      { specifier, names, wildcard, reexport },
    ) =>
      [
        `${reexport ? "export " : ""}${specifier}:`,
        ...names.map((it) => `${it.imported}>${it.local}`),
        ...wildcard ? ["*"] : [],
      ].join(" ")
    );
    assert.deepEqual(written, expected);
  });
}

Deno.test("imports can be read without the outline", async () => {
  const source = { path: "a.py", text: "\nfrom a import b" } as const;
  assert.deepEqual(await withParsed(source, importsOf), [
    {
      specifier: "a",
      names: [{ imported: "b", local: "b" }],
      wildcard: false,
      reexport: false,
      line: 2,
    },
  ]);
});

Deno.test("exports lead to a symbol or to another module", async () => {
  const text =
    `import { a } from "./a"; export { a as b, c as d }; export * from "./e"; const c = 1; export default function f() {}`;
  assert.deepEqual((await outline("a.ts", text)).exports, [
    { name: "*", local: "*", specifier: "./e" },
    { name: "b", local: "a", specifier: "./a" },
    { name: "d", local: "c" },
    { name: "default", local: "f" },
  ]);
  assert.deepEqual((await outline("a.py", 'from .a import b\n__all__ = ["b"]')).exports, [
    { name: "b", local: "b", specifier: ".a" },
  ]);
});

const USES: [string, string, string, string[]][] = [
  [
    "a.tsx",
    `import { a as b, C, unused } from "x"; import * as n from "n"; function f(unused) { b(<C.D />, n.e, unused) }`,
    "f",
    ["x a", "x C D", "n e"],
  ],
  ["a.js", `function f() { const { a } = require("x"); a() }`, "f", ["x a"]],
  ["a.py", "import a.b\nfrom c import d\ndef f(): a.b.e(d.g)", "f", ["a.b e", "c d g"]],
  ["a.go", 'package p\nimport "x/y"\nfunc f(a y.T) int { return len(g(a)) }\n', "f", [
    "x/y T",
    ". g",
  ]],
  ["A.java", "import a.B; class A { B f() { return C.g(); } }", "A.f", ["a.B B", ". C"]],
  ["a.rs", "use crate::a::B; fn f() { B::new(); crate::c::g(); super::h() }", "f", [
    "crate::a B new",
    "crate::c g",
    "super h",
  ]],
];

for (const [path, text, name, expected] of USES) {
  Deno.test(`${path}: a symbol lists the imported names it uses`, async () => {
    const { uses } = await symbol(path, text, name);
    assert.deepEqual(uses.map((use) => Object.values(use).join(" ")), expected);
  });
}

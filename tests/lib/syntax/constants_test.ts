import assert from "node:assert/strict";
import { changedBy, edit, symbol } from "./outlines.ts";

/** Changing the 7 must change exactly the listed symbols. */
const READS: [string, string, string, string[]][] = [
  [
    "a shorthand and a template",
    "a.ts",
    "const A = 7; const f = () => ({ A }); const g = () => `${A}`; const h = (x) => x.A",
    ["A", "f", "g"],
  ],
  [
    "only the property that is read",
    "a.ts",
    "const C = { a: 7, b: 1 } as const; function f() { C.a } function g() { C.b } function h() { use(C) }",
    ["C", "f", "h"],
  ],
  [
    "a property that a spread may override",
    "a.ts",
    "const D = 7; const C = { a: 1, ...D }; function f() { C.a }",
    ["D", "C", "f"],
  ],
  [
    "a class's own fields",
    "a.ts",
    "class C { static A = 7; f() { C.A } g() { this.constructor.A } h() { A } }",
    ["C", "C.A", "C.f", "C.g"],
  ],
  ["an inherited field", "a.ts", "class B { a = 7 }\nclass C extends B { f() { this.a } }", [
    "B",
    "B.a",
    "C",
    "C.f",
  ]],
  [
    "the value an enum member counts from",
    "a.ts",
    "enum E { A = 7, B, C = 1 } function f() { E.B } function g(e: E) { E.C }",
    ["E", "E.A", "E.B", "f"],
  ],
  [
    "a mixin's constant, in a heredoc and a default",
    "a.rb",
    "module M\nA = 7\nend\nclass C\ninclude M\ndef f = <<~X\n#{A}\nX\ndef g(a = M::A) = a\ndef h = Other::A\ndef i = self.class::A\nend\n",
    ["M", "M.A", "C", "C.f", "C.g", "C.i"],
  ],
  [
    "what fills a constant later",
    "a.rb",
    "A = {}\nA[:b] = 7\nB = []\nB << 7\ndef f = A\ndef g = B\ndef h = 1\n",
    ["A", "B", "f", "g"],
  ],
  ["a heredoc's text", "a.rb", "class C\nA = <<~X\n7\nX\ndef f = A\nend\n", ["C", "C.A", "C.f"]],
  [
    "a trait's property and a defined constant",
    "a.php",
    '<?php define("A", 7); trait T { static $a = 7; } class C { use T; function f() { self::$a; } function g() { A; } function h($a) { $a->a; } }',
    ["A", "T", "T.a", "C", "C.f", "C.g"],
  ],
  [
    "a property in a string",
    "a.php",
    '<?php class C { private $a = 7; function f() { "{$this->a}"; } function g($a) { "$a"; } }',
    ["C", "C.a", "C.f"],
  ],
  [
    "what a static constructor sets",
    "a.cs",
    "class C { static readonly int A; static C() { A = 7; } int F() => g(b * A); int G(int A) => A; }",
    ["C", "C.A", "C.C", "C.F"],
  ],
  [
    "the value an enum member counts from",
    "a.cs",
    "enum E { A = 7, B, C = 1 } class D { E F() => E.B; E G() => E.C; }",
    ["E", "E.A", "E.B", "D", "D.F"],
  ],
  [
    "a namespace's constant",
    "a.ts",
    "const A = 1; namespace N { const A = 7; export function f() { A } } function g() { A }",
    ["N", "N.A", "N.f"],
  ],
  [
    "a constant hidden only in a block",
    "a.js",
    "const A = 7; function f() { { let A } A } function g() { A; { var A } } function h({ b = A }) {}",
    ["A", "f", "h"],
  ],
  ["a later assignment", "a.js", "let a = 1; a += 7; function f() { a }", ["a", "f"]],
  ["constants in a cycle", "a.js", "const A = [B, 7]; const B = [A]; function f() { B }", [
    "A",
    "B",
    "f",
  ]],
  ["not a function that is called", "a.ts", "const f = () => 7; function g() { f() }", ["f"]],
  ["not a sibling method", "a.ts", "const o = { f() { 7 }, g() { this.f(); o.f() } }", [
    "o",
    "o.f",
  ]],
  ["a decorator", "a.ts", "class C { @Max(7) f() {} g() {} }", ["C", "C.f"]],
  [
    "a default, not a keyword",
    "a.py",
    "A = 7\ndef f(A=A): A\ndef g(): h(A=1)\ndef i():\n  A = 1\n  A",
    ["A", "f"],
  ],
  ["a global", "a.py", "a = 7\ndef f():\n  global a\n  a = a + 1\ndef g(): [a for a in b]", [
    "a",
    "f",
  ]],
  ["an f-string", "a.py", 'A = 7\ndef f(): return f"{A}"', ["A", "f"]],
  [
    "class attributes",
    "a.py",
    "class C:\n  A = 7\n  def f(self): self.A\n  def g(self): A\n  def h(self, a=A): a",
    ["C", "C.A", "C.f", "C.h"],
  ],
  [
    "a field named like the file's constant",
    "a.py",
    "A = 7\nclass C:\n  A = A\nclass D:\n  A = 1",
    ["A", "C", "C.A"],
  ],
  ["the condition round a constant", "a.py", "if b > 7:\n  A = 1\nelse:\n  A = 2\ndef f(): A", [
    "A",
    "f",
  ]],
  ["an entry added later", "a.py", 'A = {}\nA["b"] = 7\ndef f(): A', ["A", "f"]],
  [
    "a name before it is hidden",
    "a.go",
    "package p\nconst a = 7\nfunc f() { a := a }\nfunc g() { a := 1; h(a) }\n",
    ["a", "f"],
  ],
  [
    "a repeated iota expression",
    "a.go",
    "package p\nconst (\nA = iota + 7\nB\n)\nfunc f() { g(B) }\n",
    ["A", "B", "f"],
  ],
  [
    "an outer class's constant",
    "A.java",
    "class A { static final int B = 7; class C { int f() { return B; } int g(int B) { return B; } } }",
    ["A", "A.B", "A.C", "A.C.f"],
  ],
  [
    "a field behind a parameter",
    "A.java",
    "class A { int b = 7; int f(int b) { return this.b; } }",
    ["A", "A.b", "A.f"],
  ],
  [
    "associated constants and format strings",
    "a.rs",
    'const A: u8 = 7; impl S { const B: u8 = A; fn f() { m!(Self::B) } fn g() { m!("{A}") } fn h() {} }',
    ["A", "S.B", "S.f", "S.g"],
  ],
  [
    "a constant as a pattern",
    "a.rs",
    "const A: u8 = 7; fn f() { match b { A => 1 } } mod m { fn g() { super::A } }",
    ["A", "f", "m", "m.g"],
  ],
];

for (const [what, path, text, expected] of READS) {
  Deno.test(`${path}: a symbol covers ${what}`, async () => {
    assert.deepEqual(await changedBy(path, text, edit(text, "7", "8")), expected);
  });
}

Deno.test("exporting a constant does not change its readers", async () => {
  const text = "const A = 1; function f() { A }";
  assert.deepEqual(await changedBy("a.ts", text, `export ${text}`), ["A"]);
});

Deno.test("two constants that swap values change their reader", async () => {
  const text = (a: number, b: number) => `const A = ${a}; const B = ${b}; function f() { A - B }`;
  assert.deepEqual(await changedBy("a.ts", text(1, 2), text(2, 1)), ["A", "B", "f"]);
});

const RENAMES = [
  [
    "a.ts",
    "function old(n) { return old(n) + x.old }",
    "old",
    "export function neu(n) { return neu(n) + x.old }",
    "neu",
  ],
  [
    "a.ts",
    "class Old { static a = new Old(); f() { Old.a } }",
    "Old.f",
    "class Neu { static a = new Neu(); f() { Neu.a } }",
    "Neu.f",
  ],
  [
    "a.py",
    "class C:\n  def old(self): self.old()",
    "C.old",
    "class C:\n  def neu(self): self.neu()",
    "C.neu",
  ],
  [
    "a.go",
    "package p\nfunc (o *Old) F() {}\n",
    "Old.F",
    "package p\nfunc (o *Neu) F() {}\n",
    "Neu.F",
  ],
  [
    "A.java",
    "class Old { Old() {} Old f() {} }",
    "Old",
    "public class Neu { Neu() {} Neu f() {} }",
    "Neu",
  ],
  ["a.rs", "impl Old { fn f() -> Old {} }", "Old.f", "impl Neu { pub fn f() -> Neu {} }", "Neu.f"],
];

for (const [path, before, oldName, after, newName] of RENAMES) {
  Deno.test(`${path}: ${oldName} keeps its body fingerprint as ${newName}`, async () => {
    assert.equal(
      (await symbol(path, after, newName)).bodyFingerprint,
      (await symbol(path, before, oldName)).bodyFingerprint,
    );
  });
}

Deno.test("fields and enum members are not mistaken for each other", async () => {
  const text = "class C { int price; int quantity; enum E { A, B } }";
  const bodies = new Set<string>();
  for (const name of ["C.price", "C.quantity", "C.E.A", "C.E.B"]) {
    bodies.add((await symbol("C.java", text, name)).bodyFingerprint);
  }
  assert.equal(bodies.size, 4);
});

Deno.test("a constant takes in the statements that fill it, and no others", async () => {
  const reader = "export function f() { return M }\nexport function g() {}";
  const pyReader = "def f():\n  return M\ndef g():\n  pass\n";
  const rows: [string, string, string[]][] = [
    ["a.ts", `const M = new Map();\nM.set("a", 1);\n${reader}`, ["M", "f"]],
    ["a.ts", `let M = 0;\nif (isTest) { M = 1 }\n${reader}`, ["M", "f"]],
    ["a.ts", `const M = {};\nfor (const key of keys) M[key] = 1;\n${reader}`, ["M", "f"]],
    ["a.ts", `const M = router();\nM.get("/", 1);\n${reader}`, []],
    ["a.ts", `const M = [];\ntest(() => M.push(1));\n${reader}`, []],
    ["a.py", `M = []\nM.append(1)\n${pyReader}`, ["M", "f"]],
    ["a.py", `M = {}\nfor key in keys:\n  M[key] = 1\n${pyReader}`, ["M", "f"]],
    ["a.py", `M = []\nprint(M, 1)\n${pyReader}`, []],
    [
      "A.java",
      "class A { static final int M; static { M = 1; } int f() { return M; } void g() {} }",
      ["A", "A.M", "A.f"],
    ],
  ];
  for (const [path, text, changed] of rows) {
    assert.deepEqual(await changedBy(path, text, edit(text, "1", "2")), changed, text);
  }
});

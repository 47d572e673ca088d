/** The same programs in every language. A case that a language has no way to write is `null`. */

/** Each language's file name, and its text around a function body and around constants. */
export const FRAMES = {
  javascript: {
    path: "a.ts",
    body: (code) => `function f(a, b) { ${code} }`,
    constants: (pairs) =>
      pairs.map(([name, value]) => `export const ${name} = ${value};`).join("\n"),
  },
  python: {
    path: "a.py",
    body: (code) => `def f(a, b):\n  ${code.replaceAll("\n", "\n  ")}`,
    constants: (pairs) => pairs.map(([name, value]) => `${name} = ${value}`).join("\n"),
  },
  go: {
    path: "a.go",
    body: (code) => `package p\nfunc f(a, b int) int { ${code} }\n`,
    constants: (pairs) =>
      `package p\n${pairs.map(([name, value]) => `const ${name} = ${value}\n`).join("")}`,
  },
  java: {
    path: "A.java",
    body: (code) => `class A { int f(int a, int b) { ${code} } }`,
    constants: (pairs) =>
      `class A { ${pairs.map(([name, value]) => `static final T ${name} = ${value};`).join(" ")} }`,
  },
  rust: {
    path: "a.rs",
    body: (code) => `fn f(a: u8, b: u8) { ${code} }`,
    constants: (pairs) => pairs.map(([name, value]) => `const ${name}: T = ${value};`).join("\n"),
  },
  ruby: {
    path: "a.rb",
    body: (code) => `def f(a, b)\n${code}\nend`,
    constants: (pairs) => pairs.map(([name, value]) => `${name} = ${value}`).join("\n"),
  },
  php: {
    path: "a.php",
    body: (code) => `<?php function f($a, $b) { ${code} }`,
    constants: (pairs) =>
      `<?php ${pairs.map(([name, value]) => `const ${name} = ${value};`).join(" ")}`,
  },
  csharp: {
    path: "A.cs",
    body: (code) => `class A { int f(int a, int b) { ${code} } }`,
    constants: (pairs) =>
      `class A { ${pairs.map(([name, value]) => `const int ${name} = ${value};`).join(" ")} }`,
  },
};

/** A function's body: its form, and how each language writes it. `all` stands for the rest. */
export const BODIES = {
  "(return (&& (< a 1) (! (== b 2))))": {
    all: "return a < 1 && !(b == 2);",
    python: "return a < 1 and not b == 2",
    php: "return $a < 1 and !($b === 2);",
  },
  "(return (call a.b.c 1000 'x\n'))": {
    all: 'return a.b.c(1_000, "x\\n");',
    php: 'return $a->b->c(1_000, "x\\n");',
  },
  "(if a (return 1) (if b (return 2) (return 3)))": {
    all: "if (a) { return 1; } else if (b) { return 2; } else { return 3; }",
    python: "if a:\n  return 1\nelif b:\n  return 2\nelse:\n  return 3",
    ruby: "if a\n1\nelsif b\n2\nelse\n3\nend",
    php: "if ($a) { return 1; } elseif ($b) { return 2; } else { return 3; }",
  },
  "(if a (throw (call Refused))) (return b)": {
    all: "if (a) throw new Refused(); return b;",
    python: "if a:\n  raise Refused()\nreturn b",
    go: "if a { panic(Refused()) }; return b",
    rust: null,
    ruby: "raise Refused.new if a\nb",
    php: "if ($a) throw new Refused(); return $b;",
  },
  "(loop x a (call g x)) (return b)": {
    javascript: "for (const x of a) g(x); return b;",
    python: "for x in a:\n  g(x)\nreturn b",
    go: "for _, x := range a { g(x) }; return b",
    java: "for (T x : a) g(x); return b;",
    rust: "for x in a { g(x); } return b;",
    ruby: "for x in a do g(x) end\nb",
    php: "foreach ($a as $x) g($x); return $b;",
    csharp: "foreach (var x in a) g(x); return b;",
  },
  "(match a 1 2 (return b) (return 0))": {
    all: "switch (a) { case 1: case 2: return b; default: return 0; }",
    python: "match a:\n  case 1 | 2:\n    return b\n  case _:\n    return 0",
    go: "switch a { case 1, 2: return b; default: return 0 }",
    rust: "match a { 1 | 2 => return b, _ => return 0 }",
    ruby: "case a\nwhen 1, 2 then b\nelse 0\nend",
    php: "switch ($a) { case 1: case 2: return $b; default: return 0; }",
  },
  "(try (return a) Refused (return b))": {
    all: "try { return a; } catch (Refused e) { return b; }",
    javascript: null,
    python: "try:\n  return a\nexcept Refused as e:\n  return b",
    go: null,
    rust: null,
    ruby: "begin\na\nrescue Refused => e\nb\nend",
    php: "try { return $a; } catch (Refused $e) { return $b; }",
  },
  "(return (call g (function (declaration x) (return (+ x a)))))": {
    all: "return g(x => x + a);",
    python: "return g(lambda x: x + a)",
    go: null,
    java: "return g(x -> x + a);",
    rust: "return g(|x| x + a);",
    ruby: "g { |x| x + a }",
    php: "return g(fn($x) => $x + $a);",
  },
  "(assign a.total 1) (return a)": {
    all: "a.total += 1; return a;",
    php: "$a->total += 1; return $a;",
  },
};

/** Constants that every language writes alike, and the value of the last. */
export const CONSTANTS = [
  [[["HOUR", "60 * 60"], ["TWO_DAYS", "2 * (24 * HOUR)"]], 172_800],
  [[["MASK", "0x10 << 2"]], 64],
  [[["FLOOR", "-1_500"]], -1500],
  [[["PLAN", '"pro"'], ["DEFAULT_PLAN", "PLAN"]], "pro"],
];

/** Projects in which the first file's `TOTAL` is twice a `LIMIT` of 21 in the last. */
export const PROJECTS = {
  javascript: {
    "order.ts": 'import { limits } from "./rules";\nexport const TOTAL = limits.LIMIT * 2;',
    "rules/index.ts": 'export * as limits from "./limits.ts";',
    "rules/limits.ts": "export const LIMIT = 21;",
  },
  python: {
    "order.py": "import rules.limits\nTOTAL = rules.limits.LIMIT * 2",
    "rules/__init__.py": "",
    "rules/limits.py": "LIMIT = 21",
  },
  go: {
    "order.go": 'package shop\nimport "acme/rules"\nconst TOTAL = rules.LIMIT * 2\n',
    "go.mod": "module acme",
    "rules/other.go": "package rules\n",
    "rules/limits.go": "package rules\nconst LIMIT = 21\n",
  },
  java: {
    "acme/Order.java":
      "package acme;\nimport acme.rules.*;\nclass Order { static final int TOTAL = Limits.LIMIT * 2; }",
    "acme/rules/Limits.java": "package acme.rules;\npublic class Limits extends Base {}",
    "acme/rules/Base.java": "package acme.rules;\nclass Base { static final int LIMIT = 21; }",
  },
  rust: {
    "src/lib.rs": "mod rules;\nconst TOTAL: u8 = crate::rules::LIMIT * 2;",
    "src/rules/mod.rs": "mod limits;\npub use limits::*;",
    "src/rules/limits.rs": "pub const LIMIT: u8 = 21;",
  },
  ruby: {
    "app/models/order.rb": "class Order\n  TOTAL = Rules::Limits::LIMIT * 2\nend",
    "app/models/rules/limits.rb": "module Rules\n  class Limits\n    LIMIT = 21\n  end\nend",
  },
  php: {
    "src/Order.php":
      "<?php namespace Acme; use Acme\\Rules; class Order { const TOTAL = Rules\\Limits::LIMIT * 2; }",
    "composer.json": '{ "autoload": { "psr-4": { "Acme\\\\": "src/" } } }',
    "src/Rules/Limits.php": "<?php namespace Acme\\Rules; class Limits { const LIMIT = 21; }",
  },
  csharp: {
    "Order.cs":
      "using Acme.Rules;\nnamespace Acme;\nclass Order { const int TOTAL = Limits.LIMIT * 2; }",
    "Rules/Limits.cs": "namespace Acme.Rules;\npartial class Limits {}",
    "Rules/Limits.Orders.cs":
      "namespace Acme.Rules;\npartial class Limits { const int LIMIT = 21; }",
  },
};

/** Valid code that a grammar lacks, or lacked, to stand between two constants. */
export const NEWER_SYNTAX = {
  javascript: [
    'let a: keyof import("x").T<U>;',
    'export type * from "x";',
    'import defer * as n from "x";',
    "interface I<in out T> {}",
    "abstract class D { abstract override x: 1; declare readonly y: 2 }",
    "for (using x of y) {}",
  ],
  python: ["type X[T = int] = list[T]", "lazy import json", "x = t'a{b}'"],
  go: ["var p = new(5)", "type S[T any] = []T"],
  java: ["A() { int a = 1; super(a); }", "void g() { switch (o) { case B _, C _ -> {} } }"],
  rust: ['unsafe extern "C" { pub safe fn h(); }', "trait Q = A + B;"],
  ruby: ["x = a\n  && b", "def f(**nil, &nil) = 1"],
  php: ["$x = $a |> strlen(...);", "class B { public private(set) int $c; }", "(void) f();"],
  csharp: [
    "int[] b = [];",
    "void g(params List<int> b) {}",
    "extension(string s) { public int Size => 1; }",
    "int P { get; set => field = value; }",
    "void h() { a?.b = 1; }",
  ],
};

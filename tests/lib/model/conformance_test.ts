import assert from "node:assert/strict";
import { LANGUAGES } from "../../../lib/languages/table.ts";
import { Binder } from "../../../lib/model/binder.ts";
import { allDeclarations } from "../../../lib/model/declarations.ts";
import { Folder } from "../../../lib/model/folder.ts";
import { lowerText } from "../../../lib/model/module.ts";
import { childrenOf, dottedName, isScalar, walk } from "../../../lib/model/nodes.ts";
import { sourcesOf } from "../../../lib/model/sources.ts";
import { memoryTree } from "../../support/memory_tree.ts";
import { BODIES, CONSTANTS, FRAMES, NEWER_SYNTAX, PROJECTS } from "./conformance.ts";

function shown(node) {
  if (isScalar(node)) return typeof node === "string" ? `'${node}'` : `${node}`;
  if (dottedName(node)) return dottedName(node).replace("$", "");
  const label = node.kind === "operation" ? node.operator : node.how ?? node.kind;
  const name = node.kind === "declaration" ? [node.name.replace("$", "")] : [];
  return `(${[label, ...name, ...childrenOf(node).map(shown)].join(" ")})`;
}

/** The value of a name that the first file declares, and the other files that it came from. */
async function valueIn(files, name) {
  const [path] = Object.keys(files);
  const sources = await sourcesOf(memoryTree(files));
  const found = [...allDeclarations(sources.module(path).body, { path })]
    .find(({ declaration }) => declaration.name === name);
  assert.ok(found, `${name} is not declared in ${files[path]}`);
  const folder = new Folder(new Binder(sources));
  return folder.traced(path, () => folder.valueOf(found));
}

for (const { name } of LANGUAGES) {
  const { path, body, constants } = FRAMES[name];

  Deno.test(`${name}: statements and expressions lower to the common form`, async () => {
    for (const [form, spellings] of Object.entries(BODIES)) {
      const code = name in spellings ? spellings[name] : spellings.all;
      if (code === null) continue;
      const text = body(code);
      const module = await lowerText({ path, text });
      const functions = [];
      walk(module.body, (node) => void (node.kind === "function" && functions.push(node)));
      assert.deepEqual(module.damaged, [], text);
      assert.equal(functions[0].body.map(shown).join(" "), form);
      walk(functions[0].body, (node) => {
        assert.equal(node.line, text.slice(0, node.start).split("\n").length, shown(node));
      });
    }
  });

  Deno.test(`${name}: constants are folded`, async () => {
    for (const [pairs, value] of CONSTANTS) {
      assert.equal((await valueIn({ [path]: constants(pairs) }, pairs.at(-1)[0])).result, value);
    }
  });

  Deno.test(`${name}: a name is followed into the file that declares it`, async () => {
    const { result, via } = await valueIn(PROJECTS[name], "TOTAL");
    assert.equal(result, 42);
    assert.ok(via.includes(Object.keys(PROJECTS[name]).at(-1)), `${via}`);
  });

  Deno.test(`${name}: constants that need each other end, and stay names`, async () => {
    const { result } = await valueIn({ [path]: constants([["AA", "BB"], ["BB", "AA"]]) }, "AA");
    assert.equal(dottedName(result), "AA");
  });

  if (!NEWER_SYNTAX[name]) continue;
  Deno.test(`${name}: newer syntax costs no neighbour`, async () => {
    for (const code of NEWER_SYNTAX[name]) {
      const text = constants([["FIRST", "1"], ["LAST", "2"]]).replace(/= 1;?/, `$&\n${code}\n`);
      assert.equal((await valueIn({ [path]: text }, "FIRST")).result, 1, code);
      assert.equal((await valueIn({ [path]: text }, "LAST")).result, 2, code);
    }
  });
}

Deno.test("an index file passes on what is exported, and not what is only imported", async () => {
  const { result } = await valueIn({
    "a.ts": 'import { LIMIT } from "./index.ts";\nconst TOTAL = LIMIT;',
    "index.ts": 'export * from "./b.ts";\nexport * from "./c.ts";\nexport * from "./d.ts";',
    "b.ts": "const LIMIT = 1;",
    "c.ts": 'import { LIMIT } from "./other.ts";',
    "d.ts": 'import { MOST } from "./other.ts";\nexport { MOST as LIMIT };',
    "other.ts": "export const LIMIT = 2, MOST = 3;",
  }, "TOTAL");
  assert.equal(result, 3);
});

Deno.test("a package is not taken for the module of its own name inside it", async () => {
  const { result } = await valueIn({
    "app/__init__.py":
      "from . import auth, fees\nfrom .tax import tax\nTOTAL = auth.A + fees.A + tax",
    "app/auth/__init__.py":
      "from . import auth\nfrom .roles import *\nfrom . import roles\nA = roles.A",
    "app/auth/auth.py": "A = 1000",
    "app/auth/roles.py": "A = 1",
    "app/fees.py": "fees = 1000\nA = 10",
    "app/tax.py": "tax = 100",
  }, "TOTAL");
  assert.equal(result, 111);
});

Deno.test("a member is inherited through a base that is exported by another name", async () => {
  const { result } = await valueIn({
    "a.ts": 'import Base from "./b.ts";\nclass Plan extends Base {}\nconst TOTAL = Plan.SEATS;',
    "b.ts": "class Base { static SEATS = 5; }\nexport default Base;",
  }, "TOTAL");
  assert.equal(result, 5);
});

Deno.test("valid code that a grammar lacks is read whole where it is common", async () => {
  for (
    const [path, text, kept] of [
      ["a.go", "package a\nvar p, q = new(limit(30)), new([]int)\n", '"args":[30]'],
      ["a.tsx", 'const a = <a href="/?b=1&c_d=2">Q & A {b && c}</a>;\n', '"operator":"&&"'],
      ["A.cs", 'class A { void F() { a?.Size = 7; b += $""; } }\n', '"value":7'],
      ["a.js", "const a = <p>Drag & drop</p>, b = c & 4;\n", '"operator":"&"'],
      ["a.ts", "const a = sql<{ id: number }[]>`select 1`;\n", '"select 1"'],
      ["a.ts", 'const a = await load<typeof import("./b")>();\n', '"args":[]'],
    ]
  ) {
    const { damaged, body } = await lowerText({ path, text });
    assert.deepEqual(damaged, [], text);
    assert.ok(JSON.stringify(body).includes(kept), text);
  }
});

/** Files without symbols, in which comments and layout are still no change. */

import assert from "node:assert/strict";
import { KnowlProject } from "./project.ts";

/** A file, the same with other comments and layout, and edits that change what it says. */
const CASES: Record<string, [string, string, ...[string, string][]]> = {
  "a.yaml": [
    "# a\nlist: [1.10, 'x # y']\non: no\nrun: |\n  # kept\n---\nb: &b 1\n",
    'list:\n    - 1.10 # b\n    - "x # y"\n\non: no\nrun: |\n    # kept\n---\nb: &b 1\n',
    ["1.10", "1.1"],
    ["# y", "# z"],
    [": no", ': "no"'],
    ["kept", "lost"],
    ["&b 1", "&b 2"],
  ],
  "a.toml": [
    '# a\n[t]\nurl = \'x#y\'\nlist = [1, 2]\ns = """\n# kept\n"""\n',
    '[t]\n  url=\'x#y\' # b\nlist = [\n  1,\n  2,\n]\ns = """\n# kept\n"""\n',
    ["#y", "#z"],
    ["kept", "lost"],
    ["2", "3"],
  ],
  "a.json": [
    '{"a": "//x y", "b": [1]}',
    '// a\n{\n"a":"//x y",\n"b":[ 1, ]\n}\n',
    ["x y", "x  y"],
    ["1", '"1"'],
  ],
  "a.sql": [
    "-- a\n-- +goose Up\nselect '--x', 'it''s' from t where a > 3; /* b */",
    "-- +goose Up\nselect\n  '--x',\n  'it''s'\nfrom t -- c\nwhere a>3;\n",
    ["--x", "--y"],
    ["Up", "Down"],
    ["a > 3", "a >= 3"],
    ["it''s", "it' 's"],
  ],
  "a.sh": [
    '#!/bin/sh\n# a\nif [ $# = 3 ]; then echo "x #y" ${a#b} >f; fi\ncat <<E\n# kept\nE\nb c\n',
    '#!/bin/sh\nif [ $# = 3 ] # b\nthen\n  echo "x #y" \\\n   ${a#b} > f\nfi\n\ncat <<E\n# kept\nE\nb c',
    ["3", "4"],
    ["#y", "#z"],
    ["#b", "#c"],
    ["kept", "lost"],
    ["b c", "b\nc"],
    ["/sh", "/bash"],
  ],
  "a.kt": [
    'fun f(a: Int) = g("//${h("x y")}", a) /* a /* b */ c */\nval n = a - 1\n',
    '// d\nfun f(\n  a: Int,\n) =\n  g("//${h("x y")}", a)\n\nval n = a-1\n',
    ["x y", "x  y"],
    ["a - 1", "a\n- 1"],
    ["1", "2"],
  ],
  "a.swift": [
    'let a = #"//"x"# // a\nlet b = f("\\(g("x y"))", 3)\n',
    '/* b */\nlet a = #"//"x"#\nlet b = f(\n  "\\(g("x y"))",\n  3\n)\n',
    ['"x"#', '"y"#'],
    ["x y", "x  y"],
    ["3", "4"],
  ],
  "a.cpp": [
    '#define F(a) 1\nint b = 1\'000 - -c; // a\nauto s = R"x(" // y)x";\n',
    '/* b */\n#define F(a) \\\n  1\nint b =\n  1\'000 - -c;\nauto s = R"x(" // y)x";\n',
    ["F(a)", "F (a)"],
    ["1\nint", "1 int"],
    ["- -", "--"],
    ["// y", "// z"],
  ],
};

for (const [path, [text, relaid, ...edits]] of Object.entries(CASES)) {
  Deno.test(`in ${path}, comments and layout are no change, and every value is`, async () => {
    using project = await KnowlProject.create({ [path]: text });
    const id = await project.store("--evidence", path);
    project.write({ [path]: relaid });
    assert.deepEqual(await project.states(id), ["current"]);
    for (const [from, to] of edits) {
      project.write({ [path]: text.replace(from, to) });
      assert.deepEqual(await project.states(id), ["stale"], `${from} to ${to}`);
    }
  });
}

Deno.test("a file that cannot be split into tokens is compared as it is", async () => {
  const files = { "a.sql": "select 'a\\' -- x';", "a.yaml": "a: [ # x\n" };
  using project = await KnowlProject.create(files);
  const id = await project.store("--evidence", "a.sql", "--evidence", "a.yaml");
  for (const path of Object.keys(files)) project.edit(path, "x", "y");
  assert.deepEqual(await project.states(id), ["stale", "stale"]);
});

Deno.test("a pull request that only comments a cited file flags nothing, and a move is followed", async () => {
  using project = await KnowlProject.create({ "config/a.yaml": "tries: 3\n", "b.sql": "select 1" });
  const id = await project.store("--path", "config", "--evidence", "b.sql");
  project.branch();
  project.write({ "config/a.yaml": "# Set by the bank.\ntries: 3\n", "db/b.sql": "select\n  1" });
  project.remove("b.sql");
  assert.deepEqual([await project.flagged(), await project.states(id)], [[], ["moved db/b.sql"]]);
  project.edit("config/a.yaml", "3", "4");
  assert.deepEqual(await project.flagged(), [id]);
});

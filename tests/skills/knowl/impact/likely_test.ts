import assert from "node:assert/strict";
import { Agent, found, PAY, watchedProject } from "./sessions.ts";

const ORDER = `import { fee, mayRetry } from "./pay.ts";

export function total(amount: number) {
  return amount + fee(amount);
}

export function again() {
  return mayRetry(1);
}
`;

Deno.test("a change to what the lines read use is told once, and denies nothing", async () => {
  using project = await watchedProject({ "src/order.ts": ORDER });
  const [a, b] = [new Agent(project, "a"), new Agent(project, "b")];
  await a.read("src/order.ts", { limit: 5 });
  await b.edit("src/pay.ts", "<", ">");
  await b.edit("src/pay.ts", "amount * 0.02", "(amount * 0.02) /* rate */");
  assert.equal(await a.prompt(), "");
  await b.edit("src/pay.ts", "0.02", "0.03");
  assert.ok(!await a.isDenied("src/order.ts") && !await a.isDenied("src/pay.ts"));
  assert.match(
    await a.prompt(),
    /likely .*pay\.ts: fee changed \(used by src\/order\.ts\)[^]*0\.03/,
  );
  assert.equal(await a.prompt(), "");
  project.remove("src/pay.ts");
  assert.match(await a.prompt(), /likely .*pay\.ts is gone \(used by src\/order\.ts\)/);
});

Deno.test("the session's own edits raise nothing, and change what it uses", async () => {
  using project = await watchedProject({ "src/order.ts": ORDER });
  const a = new Agent(project, "a");
  await a.read("src/order.ts", { limit: 5 });
  assert.equal(await a.shell("sed -i s/0.02/0.03/ src/pay.ts"), "");
  await a.edit("src/order.ts", "fee(amount)", "+mayRetry(amount)");
  project.write({ "src/pay.ts": PAY.replace("<", ">") });
  assert.deepEqual(await found(project), ["likely src/pay.ts#mayRetry"]);
});

Deno.test("what was both read and used is one certain finding", async () => {
  using project = await watchedProject({ "src/order.ts": ORDER });
  const a = new Agent(project, "a");
  await a.shell("cat src/order.ts src/pay.ts");
  project.edit("src/pay.ts", "= 3", "= 4");
  assert.deepEqual(await found(project), ["certain src/pay.ts#LIMIT"]);
});

Deno.test("an import that led nowhere is followed once its file exists", async () => {
  using project = await watchedProject({ "lib/order.ts": ORDER });
  await new Agent(project, "a").read("lib/order.ts");
  project.write({ "lib/pay.ts": PAY });
  await new Agent(project, "b").read("lib/order.ts");
  project.edit("lib/pay.ts", "0.02", "0.03");
  assert.deepEqual(await found(project, "--session=b"), ["likely lib/pay.ts#fee"]);
});

const js = (used: string, unused: string) => `${used} { return 11; }\n${unused} { return 22; }\n`;
const FUNCTIONS = js("export function used()", "export function unused()");
const PYTHON = "def used():\n    return 11\n\ndef unused():\n    return 22\n";

/** The first file is read. In the last, 11 is used and 22 is not. */
const CASES: Record<string, Record<string, string>> = {
  "a chain of re-exports": {
    "a.ts": 'import { other as mine } from "./lib";\nexport const a = () => mine();\n',
    "lib/index.ts": 'export * from "./loop.ts";\nexport * from "./inner.ts";\n',
    "lib/loop.ts": 'export * from "./index.ts";\n',
    "lib/inner.ts": 'export { used as other, unused } from "./b.js";\n',
    "lib/b.ts": FUNCTIONS,
  },
  "a namespace": {
    "a.ts": 'import * as b from "./b.ts";\nexport const a = () => b.used();\n',
    "b.ts": FUNCTIONS,
  },
  "a namespace that is used as a value": {
    "a.ts": 'import * as b from "./b.ts";\nexport const a = () => wrap(b).used();\n',
    "b.ts": FUNCTIONS,
  },
  "a re-exported namespace": {
    "a.ts": 'import { b } from "./all.ts";\nexport const a = () => b.used();\n',
    "all.ts": 'export * as b from "./b.ts";\n',
    "b.ts": FUNCTIONS,
  },
  "a default export": {
    "a.ts": 'import b from "./b.ts";\nexport const a = () => b();\n',
    "b.ts": js("export default function used()", "export function unused()"),
  },
  "a bare statement": {
    "a.ts":
      'import {\n  unused,\n  used,\n} from "./b.ts";\n// unused\ntest("unused", () => used());\n',
    "b.ts": FUNCTIONS,
  },
  "require": {
    "a.js": 'const b = require("./b");\nfunction a() { return b.used(); }\n',
    "b.js": `${js("function used()", "function unused()")}module.exports = { used, unused };\n`,
  },
  "a method": {
    "a.ts": 'import { B } from "./b.ts";\nexport const a = () => new B().used();\n',
    "b.ts": `export class B {\n${js("used()", "unused()")}}\n`,
  },
  "a Python package": {
    "a.py": "from lib import used, unused\n\ndef a():\n    return used()\n",
    "lib/__init__.py": "from .b import used, unused\n",
    "lib/b.py": PYTHON,
  },
  "a Python module": {
    "a.py": "from lib import b\n\nprint(b.used())\n",
    "lib/__init__.py": "",
    "lib/b.py": PYTHON,
  },
  "a Go package": {
    "a.go": 'package main\n\nimport "shop/b"\n\nfunc a() int { return b.Used() }\n',
    "go.mod": "module shop\n",
    "b/b.go": `package b\n\n${js("func Used() int", "func Unused() int")}`,
  },
  "a Java package": {
    "shop/A.java": "package shop;\nclass A {\n  int a() { return B.used(); }\n}\n",
    "shop/B.java": `package shop;\nclass B {\n${js("static int used()", "static int unused()")}}\n`,
  },
  "Ruby's autoloading": {
    "app/jobs/a.rb": "class A\n  def a = Shop::B.used\nend\n",
    "app/models/shop/b.rb": "class Shop::B\n  def self.used = 11\n  def self.unused = 22\nend\n",
  },
  "Ruby's nesting": {
    "lib/shop/a.rb": "module Shop\n  class A\n    def a = B.new.used\n  end\nend\n",
    "lib/b.rb": "class B\nend\n",
    "lib/shop/b.rb": "module Shop\n  class B\n    def used = 11\n    def unused = 22\n  end\nend\n",
  },
  "a PHP namespace": {
    "app/A.php":
      "<?php\nnamespace App;\nuse App\\Shop\\B as Mine;\nfunction a() { return Mine::used(); }\n",
    "composer.json": '{"autoload": {"psr-4": {"App\\\\": "app/"}}}',
    "app/Shop/B.php": `<?php\nnamespace App\\Shop;\nclass B {\n${
      js("function used()", "function unused()")
    }}\n`,
  },
  "a C# namespace": {
    "Web/A.cs": "using Acme.Shop;\nnamespace Acme.Web;\nclass A {\n  int a() => B.Used();\n}\n",
    "Shop/B.cs": `namespace Acme.Shop;\nclass B {\n${
      js("static int Used()", "static int Unused()")
    }}\n`,
  },
  "a component's script": {
    "a.vue":
      '<template>\n  <p />\n</template>\n<script setup>\nimport { used } from "./b";\nconst a = used();\n</script>\n',
    "b.ts": FUNCTIONS,
  },
  "a Rust module": {
    "src/main.rs": "mod b;\n\nfn main() { b::used(); }\n",
    "Cargo.toml": '[package]\nname = "shop"\n',
    "src/b.rs": js("pub fn used() -> u8", "pub fn unused() -> u8"),
  },
};

for (const [name, files] of Object.entries(CASES)) {
  Deno.test(`only what is really used through ${name} is likely`, async () => {
    using project = await watchedProject(files);
    const paths = Object.keys(files);
    await new Agent(project, "a").read(paths[0]);
    project.edit(paths.at(-1)!, "22", "23");
    assert.deepEqual(await found(project), []);
    project.edit(paths.at(-1)!, "11", "12");
    assert.match(
      String(await found(project)),
      new RegExp(`^likely ${paths.at(-1)}#(Shop\\.)?(B\\.)?used$`, "i"),
    );
  });
}

Deno.test("a re-export that is pointed elsewhere is likely", async () => {
  using project = await watchedProject(CASES["a chain of re-exports"]);
  await new Agent(project, "a").read("a.ts");
  project.edit("lib/inner.ts", "used as other", "unused as other");
  assert.deepEqual(await found(project), ["likely lib/inner.ts#export:other"]);
});

Deno.test("what one session's read worked out serves the next only while it holds", async () => {
  using project = await watchedProject({ "src/order.ts": ORDER, "src/tax.ts": PAY });
  const evidence = ["--evidence=src/order.ts", "--evidence=src/tax.ts#fee"];
  await project.store(...evidence);
  // Only files that have lain untouched for a while can be known by their times.
  await new Promise((resolve) => setTimeout(resolve, 2200));
  const read = (session: string) => new Agent(project, session).read("src/order.ts");
  assert.match(await read("a"), /fact: Atom 1/);
  assert.match(await read("b"), /fact: Atom 1/);
  project.edit("src/tax.ts", "0.02", "0.03");
  project.edit("src/pay.ts", "0.02", "0.03");
  assert.match(await read("c"), /fact \[stale\]: Atom 1/);
  const { findings } = await project.json("impact");
  assert.deepEqual(findings.map(({ session, symbols }) => `${session} ${symbols}`), [
    "a fee",
    "b fee",
  ]);
});

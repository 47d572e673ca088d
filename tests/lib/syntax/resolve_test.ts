import assert from "node:assert/strict";
import { walkProject } from "../../../lib/files/walk.ts";
import { SOURCE_EXTENSIONS } from "../../../lib/languages/table.ts";
import { createResolver } from "../../../lib/syntax/resolve.ts";
import { TempProject } from "../../support/project.ts";

function resolverOf({ root }: TempProject) {
  const files = walkProject(root, { extensions: SOURCE_EXTENSIONS }).files.map(({ path }) => path);
  return createResolver({ root, files });
}

/** A row is `from specifier [name] => files`. Every file it names is created. */
function assertResolves(rows: string[], others: Record<string, string> = {}) {
  const parsed = rows.map((row) => row.split("=>").map((side) => side.split(" ").filter(Boolean)));
  const named = parsed.flatMap(([[from], files]) => [from, ...files]);
  using project = new TempProject({
    ...Object.fromEntries(named.map((path) => [path, ""])),
    ...others,
  });
  const resolver = resolverOf(project);
  for (const [[from, specifier, name], files] of parsed) {
    assert.deepEqual(resolver.resolve(from, specifier, name), files, `${from} ${specifier}`);
  }
}

Deno.test("relative JavaScript imports find sources, extensions and index files", () => {
  assertResolves([
    "src/a.ts ./b.js => src/b.ts",
    "src/a.ts ./c.mjs => src/c.mts",
    "src/a.ts ./d.service => src/d.service.ts",
    "src/a.ts ./e => src/e.tsx",
    "src/a.ts ./e/ => src/e/index.js",
    "src/e/f.ts . => src/e/index.js",
    "src/a.ts .. => index.ts",
    "src/a.ts ../../outside =>",
    "src/a.ts react =>",
  ]);
});

Deno.test("tsconfig paths and baseUrl apply through extends, comments and references", () => {
  assertResolves([
    "app/src/a.ts @lib/b => lib/b.ts",
    "app/src/a.ts @lib/special/c => special/c.ts",
    "app/src/a.ts lib/b => lib/b.ts",
    "web/src/a.ts @/d => web/src/d.ts",
    "loop/a.ts x =>",
  ], {
    "tsconfig.base.json":
      `\uFEFF{ // why\n "compilerOptions": { "baseUrl": ".", "paths": { "@lib/*": ["none/*", "lib/*"], "@lib/special/*": ["special/*"], } } }`,
    "app/tsconfig.json": `{ "extends": ["@other/config", "../tsconfig.base"] }`,
    "web/tsconfig.json": `{ "references": [{ "path": "./tsconfig.app.json" }] }`,
    "web/tsconfig.app.json": `{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }`,
    "loop/tsconfig.json": `{ "extends": "./tsconfig.json", "compilerOptions": 5 }`,
    "loop/jsconfig.json": `{ broken`,
  });
});

Deno.test("workspace packages resolve to their sources", () => {
  assertResolves([
    "app/a.ts @acme/cart => packages/cart/src/main.ts",
    "app/a.ts @acme/cart/dist/total => packages/cart/src/total.ts",
    "app/a.ts @acme/cart/dist => packages/cart/src/index.ts",
    "app/a.ts tax/rates/eu => packages/tax/code/eu.ts",
    "packages/tax/a.ts #own => packages/tax/code/own.ts",
  ], {
    "packages/cart/package.json": `{ "name": "@acme/cart", "main": "dist/main.js" }`,
    "packages/tax/package.json":
      `{ "name": "tax", "exports": { "./rates/*": { "import": "./code/*.js" } }, "imports": { "#own": "./code/own.js" } }`,
  });
});

Deno.test("settings behind a link are not read", () => {
  using outside = new TempProject({ "tsconfig.json": `{ "compilerOptions": { "baseUrl": "." } }` });
  using project = new TempProject({ "a.ts": "", "b.ts": "" });
  Deno.symlinkSync(outside.path("tsconfig.json"), project.path("tsconfig.json"));
  assert.deepEqual(resolverOf(project).resolve("a.ts", "b"), []);
});

Deno.test("Python imports resolve relatively and from source roots", () => {
  assertResolves([
    "backend/app/api/a.py ..models User => backend/app/models.py",
    "backend/app/api/a.py . b => backend/app/api/b.py",
    "backend/app/api/a.py . name => backend/app/api/__init__.py",
    "backend/app/api/a.py app.api b => backend/app/api/b.py",
    "scripts/run.py app => backend/app/__init__.py",
    "tests/t.py shop.cart => src/shop/cart.py",
    "backend/app/api/a.py b =>",
    "a.py ...far =>",
  ]);
});

Deno.test("Go imports resolve to a package's files", () => {
  assertResolves([
    "svc/main.go x.io/shop/cart => svc/cart/a.go svc/cart/b.go",
    "svc/cart/a_test.go . => svc/cart/a.go svc/cart/b.go",
    "svc/cart/a.go x.io/shop => svc/main.go",
    "svc/main.go x.io/shopping =>",
  ], { "svc/go.mod": "// why\nmodule x.io/shop\n" });
});

Deno.test("Java imports resolve to classes and packages in any source set", () => {
  const [main, test] = ["src/main/java/com/acme", "src/test/java/com/acme"];
  assertResolves([
    `${main}/A.java com.acme.cart.Cart.Line => ${main}/cart/Cart.java`,
    `${main}/A.java com.acme.cart => ${main}/cart/Cart.java ${main}/cart/Tax.java`,
    `${main}/A.java com.acme.cart Tax => ${main}/cart/Tax.java`,
    `${test}/ATest.java . A => ${main}/A.java`,
    `${main}/A.java acme.cart.Cart =>`,
    `${main}/A.java . String =>`,
  ]);
});

Deno.test("Rust paths follow the module tree and workspace crates", () => {
  assertResolves([
    "app/src/main.rs self::cart => app/src/cart.rs",
    "app/src/cart.rs self::line => app/src/cart/line.rs",
    "app/src/cart/line.rs super Cart => app/src/cart.rs",
    "app/src/cart/line.rs super::super::tax Rate => app/src/tax/mod.rs",
    "app/src/tax/mod.rs crate::cart line => app/src/cart/line.rs",
    "app/src/cart.rs crate Error => app/src/main.rs",
    "app/src/main.rs shop_core Id => core/src/lib.rs",
    "app/tests/all.rs self::common => app/tests/common/mod.rs",
    "app/src/main.rs std::fmt Display =>",
  ], { "core/Cargo.toml": '[package]\nname = "shop-core"\n' });
});

import assert from "node:assert/strict";
import { withParsed } from "../../../../lib/syntax/parser.ts";
import { assertDrift, contents } from "./support.ts";

Deno.test("of a package built on zod, only what makes a schema is one", async () => {
  const facts = await contents({
    "src/api.ts": `
      import { OpenAPIRegistry } from "@asteasolutions/zod-to-openapi";
      import { OpenAPIHono } from "@hono/zod-openapi";
      import { createInsertSchema } from "drizzle-zod";
      import { z, ZodError } from "zod";
      export const registry = new OpenAPIRegistry(), app = new OpenAPIHono();
      export const failure = new ZodError([]);
      export const TagId = registry.registerParameter("Tag", z.string().max(9).openapi({}));
      export const NewTask = createInsertSchema(tasks, { name: (it) => it.max(500) });`,
  }, "validation-rules");
  assert.deepEqual(Object.keys(facts).sort(), ["NewTask", "TagId"]);
  assert.match(facts.TagId, /max 9 characters/);
  assert.match(facts.NewTask, /500/);
});

Deno.test("no fact has an empty name", async () => {
  const files = {
    "src/eu-countries.js": 'export default ["BE", "BG"];',
    "src/a.test.js": 'it("", () => {});',
  };
  assert.deepEqual(await contents(files, "enum-constants"), { default: '"BE", "BG"' });
  assert.ok(!("" in await contents(files, "test-descriptions")));
});

Deno.test("Rust's lazy statics are read like any other", async () => {
  assert.deepEqual(
    await contents({
      "src/lib.rs": `
        lazy_static! {
          /// In bytes.
          pub static ref MAX_UPLOAD: usize = (4 << 10) * 6 / 2 - 1;
          static ref GRACE: Duration = Duration::from_secs(60 * 5);
          static ref PLANS: Vec<&'static str> = vec!["free", "pro"];
          static ref SEATS: HashMap<&'static str, u32> = {
            let mut m = HashMap::new(); m.insert("free", 1); m.insert("pro", 20); m
          };
          static ref POLICY: Policy = Policy { retries: 3 };
          static ref WORKERS: u32 =
            env::var("WORKERS").unwrap_or_else(|_| "8".to_string()).parse::<u32>().unwrap();
        }
        fn f() { lazy_static::lazy_static! { static ref BURST: u8 = 7; } }
        static TIER: LazyLock<u32> = std::sync::LazyLock::new(|| 2 * 21);
        static FEES: Lazy<Fees> = Lazy::new(|| HashMap::from([("card", 30)]));
        static QUOTAS: Lazy<Quotas> = Lazy::new(|| {
          let mut m = HashMap::new(); m.insert("free", 5); m
        });`,
    }, "enum-constants"),
    {
      MAX_UPLOAD: "12287",
      GRACE: "300 seconds",
      PLANS: '"free", "pro"',
      "SEATS.free": "1",
      "SEATS.pro": "20",
      "POLICY.retries": "3",
      WORKERS: "8",
      BURST: "7",
      TIER: "42",
      "FEES.card": "30",
      "QUOTAS.free": "5",
    },
  );
});

Deno.test("constants destructured from a literal are facts, and those passed on are not", async () => {
  assert.deepEqual(
    await contents({
      "src/cart.ts": `
        export const { MAX_ITEMS, min: MIN_ITEMS, tax: { VAT } } =
          { MAX_ITEMS: 50, min: 1, tax: { VAT: 0.2 } };
        const [LOW, , HIGH = 9] = [10, 20, 30] as const;
        const { REMOTE } = elsewhere;
        function f() { const [RETRIES] = [3]; const { VAT } = rates; }`,
    }, "enum-constants"),
    { MAX_ITEMS: "50", MIN_ITEMS: "1", VAT: "0.2", LOW: "10", HIGH: "30", RETRIES: "3" },
  );
});

Deno.test("an inline schema is read whatever its library is imported as", async () => {
  const route = (schema) => `app.post("/users", check(${schema}), save);`;
  const files = {
    "a.ts": `import { z as v } from "zod";\n${route("v.object({ a: v.string().max(11) })")}`,
    "b.ts": `import * as s from "yup";\n${route("s.object({ b: s.string().max(12) })")}`,
    "c.js": `const J = require("joi");\n${route("J.object({ c: J.string().max(13) })")}`,
    "d.ts": `import { object as shape, string } from "yup";
      ${route("shape({ d: string().max(14) })")}`,
    "e.ts": `import { z as v } from "zod";
      function short() { return v.string().max(15); }
      export const User = v.object({ e: short() });`,
  };
  await assertDrift(files, {
    drifts: [
      ["a.ts", "11", "21", "POST /users.a"],
      ["b.ts", "12", "22", "POST /users.b"],
      ["c.js", "13", "23", "POST /users.c"],
      ["d.ts", "14", "24", "POST /users.d"],
      ["e.ts", "15", "25", "User.e"],
    ],
  });
});

Deno.test("Go needs no semicolon before the bracket that ends a group, but does between", async () => {
  await assertDrift({ "a.go": "package a\nconst (MaxA = 1; MaxB = 2)\nconst (MaxC = 3)\n" }, {
    drifts: [["a.go", "= 2", "= 5", "MaxB"], ["a.go", "= 3", "= 6", "MaxC"]],
  });
  const hasErrors = (code) =>
    withParsed(
      { path: "a.go", text: `package a\n${code}\n` },
      (file) => file.hasErrors,
    );
  for (const code of ["const (A = 1)", "var (a = 1; b = 2)", "const (\nA = iota\nB)"]) {
    assert.equal(await hasErrors(code), false, code);
  }
  for (const code of ["const (A = 1 B = 2)", "const (A = 1; B = )", "const (A = 1; B = 2"]) {
    assert.equal(await hasErrors(code), true, code);
  }
});

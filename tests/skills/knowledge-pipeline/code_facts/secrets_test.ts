import assert from "node:assert/strict";
import { findCredential } from "../../../../lib/text/secrets.ts";
import { GRAPH, recorded } from "../core/support.ts";
import { contents } from "./support.ts";

const RANDOM = "a1B2c3D4e5".repeat(5);

Deno.test("a secret is masked wherever it is written, and its change is drift", async () => {
  using project = await recorded({
    "src/config.ts": `import { z } from "zod";
      export const LINK = process.env.DB_PASSWORD ?? "hunter2a";
      export const OTHER = process.env.API_TOKEN ? process.env.API_TOKEN : "hunter2b";
      export const ADMIN_PIN = 73914286;
      export enum Secrets { ApiKey = "hunter" }
      export enum Logins { Password = "hunter2c" }
      export const login = z.object({ password: z.literal("hunter"), pin: z.literal(73914286) });
      export const check = z.object({ token: z.string().refine((it) => it === "hunter2d") });
      connect(process.env.SMTP_PASSWORD || "73914286");`,
    "app/settings.py": `PROXY_AUTH = ("admin", "hunter")\nELASTIC_AUTH = ("admin", "hunter2e")\n`,
  });
  assert.doesNotMatch(project.read(GRAPH), /hunter|73914286/);
  project.edit("src/config.ts", "ADMIN_PIN = 73914286", "ADMIN_PIN = 73914287");
  assert.deepEqual(await project.findings(), ["drifted ADMIN_PIN src/config.ts"]);
});

Deno.test("an amount or a label with a secret's name stays readable", async () => {
  using project = await recorded({
    "src/auth.ts": `export const MAX_TOKENS = 4096, SALT = 12, DEFAULT_AUTH = "oauth2";
      export const JWT_AUTH_ALGORITHMS = "HS256,RS256,ES256";
      export enum Step { Password = "password", ResetToken = "reset.token.v2", Pin = 1004 }`,
  });
  assert.equal((await project.result()).facts.length, 5);
  assert.doesNotMatch(project.read(GRAPH), /<secret/);
});

Deno.test("a token that knowl refuses never reaches the graph", async () => {
  const tokens = ["npm_", "hf_", "lin_api_", "ntn_", "sk-", "ghp_", "GOCSPX-", "xapp-1", "pypi-AgE"]
    .map((start) => start + RANDOM);
  for (const token of tokens) assert.ok(findCredential(token), token);
  using project = await recorded({
    "a.py": tokens.map((token, index) => `SERVICE_${index} = "${token}"\n`).join(""),
  });
  assert.equal(project.read(GRAPH).match(/<secret/g)?.length, tokens.length);
  assert.doesNotMatch(project.read(GRAPH), /a1B2/);
});

Deno.test("the code of an error about a password is no secret", async () => {
  const files = { "errors.go": "package user\n\nconst ErrCodeEmptyPassword = 1013\n" };
  assert.deepEqual(await contents(files, "enum-constants"), { ErrCodeEmptyPassword: "1013" });
});

Deno.test("a secret is masked in an address, a command, a map, a schema and a document", async () => {
  const files = (key) => ({
    "cfg/cfg.go": `package cfg\nconst DefaultConn = "app:${key}@tcp(db:3306)/shop"\n`,
    "config/settings.py": `DEFAULT_DUMP = "mysqldump -u app --password ${key} shop"
DEFAULT_FEED = "https://maps.example.com/tiles?key=${key}&zoom=1"\n`,
    "src/Conf.java": `class Conf { static final Map DEFAULTS = Map.of("password", "${key}"); }`,
    "src/config.ts": `export const COOKIE_KEYS = ["${key}", "old"];
export const KEYS = new Map([["stripe_secret", "${key}"]]);
export type AdminPassword = "${key}" | "${key}2";
export const env = z.object({ ADMIN_PASSWORD: z.literal("${key}") });\n`,
    "db/schema.sql": `CREATE TABLE users (password varchar(20) NOT NULL DEFAULT '${key}');\n`,
    "prisma/schema.prisma": `model Bot {\n id Int @id\n apiToken String @default("${key}")\n}\n`,
    "openapi.yaml": `openapi: 3.0.0
paths:
  /a:
    get:
      parameters: [{name: api_key, in: query, schema: {type: string, default: "${key}"}}]\n`,
    "docs/knowledge/access.md": `# Access\n\nThe admin password must be \`${key}\`.\n`,
  });
  using project = await recorded(files("hunter2x9y4z"));
  assert.doesNotMatch(project.read(GRAPH), /hunter/i);
  project.commit();
  const changed = files("hunter3x9y4z");
  project.write(changed);
  const { findings, changes } = await project.result("--since", "HEAD");
  assert.deepEqual(new Set(findings.map(({ path }) => path)), new Set(Object.keys(changed)));
  const shown = changes.filter(({ path }) => path !== "src/Conf.java");
  assert.doesNotMatch(JSON.stringify([findings, shown]), /hunter/i);
});

Deno.test("a deleted secret is stale, though another in its file has the same value", async () => {
  const secret = (name) => `export const ${name} = "hunter2a";\n`;
  using project = await recorded({ "src/a.ts": secret("DB_PASSWORD") + secret("SMTP_PASSWORD") });
  project.write({ "src/a.ts": secret("DB_PASSWORD") });
  assert.equal(await project.gate(), 1);
  assert.doesNotMatch((await project.run()).stderr, /in clear/);
});

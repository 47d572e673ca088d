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
      export enum Step { Password = "password", ResetToken = "reset.token.v2", Pin = 1004 }`,
  });
  assert.equal((await project.result()).facts.length, 4);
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

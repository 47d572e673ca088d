import assert from "node:assert/strict";
import { Project } from "../core/support.ts";

const SETTINGS = `import os
UPLOAD_LIMIT = int(os.getenv("UPLOAD_LIMIT", "222"))
SIGNUP_OPEN = os.getenv("SIGNUP_OPEN", "false")
MAIL_DRIVER = os.getenv("MAIL_DRIVER", "ses")
DB_PORT = os.getenv("DB_PORT", "5432")
SESSION_AGE = os.getenv("SESSION_AGE", 1209600)
MAX_SEATS = 5
`;

async function contradictions(files) {
  using project = new Project({ "app/settings.py": SETTINGS, ...files });
  const { findings } = await project.result("--no-write");
  return findings.map(({ name, path, line, before, after }) =>
    `${path}:${line} ${name} ${before}/${after}`
  ).sort();
}

Deno.test("a reference that gives another default contradicts the code", async () => {
  const atom = (status) => `---\ntitle: Seats\nstatus: ${status}\n---\n\n\`MAX_SEATS\` is 25.\n`;
  assert.deepEqual(
    await contradictions({
      ".env.example": "# Defaults to 100.\nUPLOAD_LIMIT=100\n",
      ".knowl/atoms/a.md": atom("active"),
      ".knowl/atoms/b.md": atom("superseded"),
      "doc/db.rst": "``DB_PORT``\n-----------\n\nDefault: ``5433``\n",
      "docs/a.md": "| Variable | Default |\n| --- | --- |\n| `SIGNUP_OPEN` | `true` |\n",
      "docs/b.mdx": '<ParamField path="MAIL_DRIVER" default="smtp">The driver.</ParamField>\n',
    }),
    [
      ".env.example:1 UPLOAD_LIMIT 100/222",
      ".knowl/atoms/a.md:6 MAX_SEATS at most 25/5",
      "doc/db.rst:4 DB_PORT 5433/5432",
      "docs/a.md:3 SIGNUP_OPEN true/false",
      "docs/b.mdx:1 MAIL_DRIVER smtp/ses",
    ],
  );
});

Deno.test("another spelling, a condition or no value is no contradiction", async () => {
  const entries = {
    SIGNUP_OPEN: "Default: `0`",
    SESSION_AGE: "Defaults to two weeks.",
    DB_PORT: "Defaults to `3306` for MariaDB and `5432` for PostgreSQL.",
    MAIL_DRIVER: "Default: `<your driver>`",
    UPLOAD_LIMIT: "The proxy's default is 100.",
  };
  const text = Object.entries(entries).map(([name, said]) => `## \`${name}\`\n\n${said}\n`).join(
    "\n",
  );
  assert.deepEqual(await contradictions({ "docs/settings.md": text }), []);
});

Deno.test("naming a fact in any document counts as documenting it", async () => {
  using project = new Project({
    "src/plans/limits.ts": "export const MAX_SEATS = 5;\nexport const TRIAL_DAYS = 14;\n",
    "templates/help/plans.html": "<p>See <code>MAX_SEATS</code>.</p>\n",
    "CHANGELOG.md": "Added `TRIAL_DAYS`.\n",
  });
  const { gaps, skipped } = await project.result("--no-write");
  assert.deepEqual(gaps.flatMap(({ undocumented }) => undocumented), [
    "business_term:plans:trial-days",
  ]);
  assert.deepEqual(skipped.map(({ path }) => path), ["CHANGELOG.md"]);
});

Deno.test("labels, lengths and numbers in words are compared, and a missing docsDir is named", async () => {
  using project = new Project({
    "harness.config.json": '{ "docsDir": "handbok" }',
    "src/pay.ts":
      "export const REFUND_WINDOW_DAYS = 120;\nexport const MAX_USERNAME_LENGTH = 24;\n" +
      "export const SETTLEMENT_SLA_HOURS = 24;\n",
    "README.md":
      "A username is at most 36 ASCII characters.\n\nThe refund window is one hundred twenty days.\n",
    "flow.md": '::: mermaid\nflowchart LR\n  A["Settlement SLA: 48 hours"] --> B\n:::\n',
  });
  const { findings, remarks } = await project.result("--no-write");
  assert.deepEqual(findings.map(({ name }) => name).sort(), [
    "MAX_USERNAME_LENGTH",
    "SETTLEMENT_SLA_HOURS",
  ]);
  assert.match(remarks.join(), /"handbok"/);
});

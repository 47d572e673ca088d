import assert from "node:assert/strict";
import { findChanges } from "../../../../skills/knowledge-pipeline/detect/changes/find.ts";
import { outdatedByChange } from "../../../../skills/knowledge-pipeline/detect/outdated/by_change.ts";
import { changeOf } from "../../../support/memory_tree.ts";

/** In `code`, `«old|new»` is the edit. */
async function outdated(code, documents) {
  const side = (group) =>
    Object.fromEntries(
      Object.entries(code).map(([path, text]) => [path, text.replace(/«([^|]*)\|([^»]*)»/g, group)])
        .filter(([, text]) => text !== ""),
    );
  const change = changeOf({ ...side("$1"), ...documents }, { ...side("$2"), ...documents });
  const changes = await findChanges(change, { unreadable() {} });
  return (await outdatedByChange(change, { changes })).passages;
}

const TTL = { "src/auth.ts": "export const INVITE_TTL_SECONDS = «3600|7200»;\n" };
const SIGNUP = {
  "app/settings.py": 'import os\nSIGNUP_OPEN = os.getenv("SIGNUP_OPEN", "«true|false»")\n',
};
const ROLES = {
  "src/roles.ts": 'export const ROLES = ["owner", "admin"«, "auditor"|», "guest"];\n',
};
const ROUTE = {
  "src/app.ts": 'import express from "express";\nconst app = express();\n' +
    'app.get("/api/«loans|rentals»/:id", show);\napp.get("/api/books", list);\n',
};

const FEATURES = {
  "config/features.yml": "mail:\n  enabled: true\nsearch:\n  enabled: «true|false»\n" +
    "export:\n  enabled: true\n",
};
const LOG = {
  "src/log.ts": 'export const log = open(join(root, "../logs/«shop|current».log"));\n',
};

/** The code, a line that it makes false, and that line put right. */
const STATED = [
  [FEATURES, "Search is enabled by default.", "Search is disabled by default."],
  [LOG, "Look in `/data/logs/shop.log`.", "Look in `/data/logs/current.log`."],
  [
    {
      "src/debug.ts":
        'export function isOn() {\n  return store.get("«debugLogging|verbose»");\n}\n',
    },
    "Set `debugLogging` in the browser.",
    "Set `verbose` in the browser.",
  ],
  [
    {
      "sort.go": 'package a\n\nvar sortFields = []string{"name", "created_at", "«source|kind»"}\n',
    },
    "Sort by `name`, `created_at` or `source`.",
    "Sort by `name`, `created_at` or `kind`.",
  ],
  [
    {
      "roles.py": 'class Role(Enum):\n    owner = "Owner"\n    admin = "Admin"\n' +
        '    manager = "«Manager|Lead»"\n    guest = "Guest"\n',
    },
    "The roles are Owner, Admin, Manager and Guest.",
    "The roles are Owner, Admin, Lead and Guest.",
  ],
  [
    { "jobs.ts": 'export const MAIL_CHECK_CRON = "0 0 */«6|2» * * *";\n' },
    "Mail is checked every 6 hours.",
    "Mail is checked every 2 hours.",
  ],
  [ROUTE, "Open `shop.example.org/api/loans/<id>`.", "Open `shop.example.org/api/rentals/<id>`."],
  [
    {
      "hooks.py": "from fastapi import APIRouter\nrouter = APIRouter()\n\n" +
        '@router.post("/chat/«action|reply»")\ndef act():\n    pass\n',
    },
    "Replies arrive at `/v1/events/chat/action`.",
    "Replies arrive at `/v1/events/chat/reply`.",
  ],
  [
    { "rate_limits.ts": "export const apiRateLimit = { max: «300|600», window: 60 };\n" },
    "The API takes 300 requests per minute.",
    "The API takes 600 requests per minute.",
  ],
  [TTL, "An invitation expires after one hour.", "An invitation expires after 2 hours."],
  [TTL, "Invites are valid for 60 minutes.", "Invites are valid for 120 minutes."],
  [
    TTL,
    "`INVITE_TTL_SECONDS` (default `3600`, or 1h)",
    "`INVITE_TTL_SECONDS` (default `7200`, or 2h)",
  ],
  [
    { "upload.go": "package up\n\nconst maxUploadBytes = «10|25» << 20\n" },
    "Uploads may have up to 10 MB.",
    "Uploads may have up to 25 MB.",
  ],
  [
    { "tax.py": "VAT_RATE = «0.19|0.21»\n" },
    "We add 19% VAT to each order.",
    "We add 21% VAT to each order.",
  ],
  [
    { "models.py": "from datetime import timedelta as td\nDEFAULT_GRACE = td(hours=«1|2»)\n" },
    "* Grace time: 1 hour.",
    "* Grace time: 2 hours.",
  ],
  [
    { "jobs.ts": 'export const MAIL_CHECK_CRON = "*/«10|5» * * * *";\n' },
    "Mail is checked every 10 minutes.",
    "Mail is checked every 5 minutes.",
  ],
  [SIGNUP, "`SIGNUP_OPEN` is enabled by default.", "`SIGNUP_OPEN` is disabled by default."],
  [
    { "compose.yaml": 'services:\n  web:\n    ports:\n      - "«5230|8080»:80"\n' },
    "Open http://localhost:5230 and sign in.",
    "Open http://localhost:8080 and sign in.",
  ],
  [{ "go.mod": "module a\n\ngo «1.22.0|1.23.1»\n" }, "You need Go 1.22.", "You need Go 1.23."],
  [ROLES, "A member is an `owner`, `admin`, `auditor` or `guest`.", undefined],
  [ROUTE, "Call `GET /api/loans/{id}`.", "Call `GET /api/rentals/{id}`."],
  [
    { "src/mail.ts": "export function «sendInvite|inviteMember»(to: string) {}\n" },
    "Always call `sendInvite()`.",
    "Always call `inviteMember()`.",
  ],
  [
    { "src/mail.ts": "export const host = process.env.«SMTP_HOST|MAIL_HOST»;\n" },
    "Set SMTP_HOST first.",
    "Set MAIL_HOST first.",
  ],
  [
    { "Makefile": "«seed|fixtures»: build\n\t./load\n" },
    "Run `make seed`.",
    "Run `make fixtures`.",
  ],
  [
    { "src/a/pay.ts": "«export const a = 1;|»", "src/b/pay.ts": "«|export const a = 1;»" },
    "See [payments](src/a/pay.ts).",
    "See [payments](src/b/pay.ts).",
  ],
];

/** The code, and a line that it leaves true. */
const UNTOUCHED = [
  [
    {
      "Cargo.toml":
        '[dependencies]\nshop-sqlite = { path = "crates/shop-sqlite", version = "1.2.0-beta.«3|4»" }\n',
    },
    "Shop also supports sqlite 3 and above.",
  ],
  [
    {
      "oidc.go":
        'package a\n\nvar scopes = []string{"openid", «"profile"|oidc.ScopeProfile», "email"}\n',
    },
    "The scopes are `openid`, `profile` and `email`.",
  ],
  [
    {
      "config.go": "package a\n\ntype mailConfig struct {\n" +
        '\tEnabled bool `env:"SHOP_MAIL_ENABLED" default:"«true|false»"`\n}\n',
    },
    "| Variable | Default |\n| - | - |\n| `SHOP_IMPORT_ENABLED` | `true` |",
  ],
  [
    {
      "config.ts":
        'export const ocrOptions = {\n  config_key: "«SHOP_OCR_IMAGE_DPI|SHOP_OCR_PIXELS»",\n};\n',
      "ocr.py": 'DPI = env("SHOP_OCR_IMAGE_DPI")\n',
    },
    "## Configuration of OCR\n\n### `SHOP_OCR_IMAGE_DPI=<num>`",
  ],
  [FEATURES, "The `proxy.enabled` switch defaults to `true`."],
  [
    {
      "client.go":
        'package a\n\nconst (\n\tOpenEvent = "open"\n«\tPingEvent = "ping"\n|»\tTextEvent = "text"\n)\n',
      "server.go": 'package b\n\nconst pingEvent = "ping"\n',
    },
    "The event is `open`, `ping` or `text`.",
  ],
  [{ "setup.py": "«name = 'shop'|»" }, "List the plugin in your `setup.py`. Then run `setup.py`."],
  [
    { "cli.go": 'package a\n\nvar flag = "«env-topic|topic»"\n' },
    "The option `--env-topic` will be removed.",
  ],
  [{ ...LOG, "src/tail.ts": 'tail("logs/shop.log");\n' }, "Read `logs/shop.log`."],
  [LOG, "It was previously `logs/shop.log`."],
  [LOG, "Older lines are in `logs/shop.log.gz`."],
  [
    { "src/a.ts": 'import { merge } from "«lodash/merge|es-toolkit/compat»";\nmerge();\n' },
    "Plugins may use `lodash/merge`.",
  ],
  [TTL, "Setting up takes one hour."],
  [TTL, "An invitation may have 3600 bytes."],
  [TTL, "Invitations used to expire after 1 hour."],
  [TTL, "Set `INVITE_TTL_SECONDS` to 3600 for a short life."],
  [TTL, "`RESET_TTL_SECONDS` defaults to 3600."],
  [
    { "limits.ts": "export const MAX_SEATS = «5|10»;\nexport const MAX_SEAT_INVITES = 5;\n" },
    "You may have up to 5 seat invites.",
  ],
  [
    {
      "src/invites.ts": "export const EXPIRY_DAYS = «30|60»;\n",
      "src/trials.ts": "export const TRIAL_EXPIRY_DAYS = 30;\n",
    },
    "A trial expires after 30 days.",
  ],
  [
    { "usage.py": "def share(used, quota):\n    return used / quota * «100|1000»\n" },
    "Each account has a quota of 100 projects.",
  ],
  [{ "limits.ts": "export const MAX_SEATS = «5|10»;\n" }, "Add the seats in step 5."],
  [SIGNUP, "Set `SIGNUP_OPEN` to `true` to let anybody in."],
  [
    {
      "a.ts":
        "class A {\n  constructor() {\n    this.a = 5;\n  }\n}\nexport const MAX_SEATS = «5|6»;\n",
    },
    "It takes 5 steps.",
  ],
  [ROLES, "Ask an auditor first."],
  [ROUTE, "Call `GET /api/books` for the list."],
  [{ "src/a.ts": "export function «sendInvite|invite»() {}\n" }, "`sendInvite` was removed."],
  [
    {
      "src/a.ts": "«export function sendInvite() {}|»\n",
      "src/b.ts": "«|export function sendInvite() {}»\n",
    },
    "Always call `sendInvite()`.",
  ],
  [{ "src/a.ts": '«import { useMemo } from "react";\nuseMemo();|run();»\n' }, "Avoid `useMemo`."],
];

for (const [code, line, corrected] of STATED) {
  Deno.test(`outdated: ${line}`, async () => {
    const passages = await outdated(code, { "README.md": `# Guide\n\n${line}\n` });
    assert.deepEqual(passages.map((it) => [it.line, it.text, it.corrected]), [[
      3,
      line,
      corrected,
    ]]);
  });
}

for (const [code, line] of UNTOUCHED) {
  Deno.test(`still true: ${line}`, async () => {
    assert.deepEqual(await outdated(code, { "README.md": `# Guide\n\n${line}\n` }), []);
  });
}

Deno.test("every format of document is searched, and only while it is in force", async () => {
  const atom = (status) =>
    `---\ntitle: Invitations\nstatus: ${status}\n---\n\nInvites expire in 1 hour.\n`;
  const passages = await outdated(TTL, {
    ".env.example": "# Defaults to 3600.\nINVITE_TTL_SECONDS=\n",
    ".knowl/atoms/a.md": atom("active"),
    ".knowl/atoms/b.md": atom("superseded"),
    "docs/a.adoc": "== Invitations\n\nThey expire after 1 hour.\n",
    "docs/a.rst": "Invitations\n===========\n\nThey expire after\n1 hour.\n",
    "docs/flow.mmd": 'flowchart LR\n  A["Invite expires: 1 hour"] --> B\n',
    "templates/mail.html": '<p>{% trans "This invitation expires in 1 hour." %}</p>\n',
  });
  assert.deepEqual(passages.map(({ path, line }) => `${path}:${line}`), [
    ".env.example:1",
    ".knowl/atoms/a.md:6",
    "docs/a.adoc:3",
    "docs/a.rst:5",
    "docs/flow.mmd:2",
    "templates/mail.html:1",
  ]);
});

Deno.test("a secret is never quoted", async () => {
  const code = {
    "compose.yaml": "services:\n  db:\n    environment:\n      DB_PASSWORD: «h9Xq2LmZ|k4Tt8WpB»\n",
  };
  assert.deepEqual(
    await outdated(code, { "README.md": "`DB_PASSWORD` defaults to `h9Xq2LmZ`.\n" }),
    [],
  );
});

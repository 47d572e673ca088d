import assert from "node:assert/strict";
import { afterEdit, compare, testEdits } from "./support.ts";

const FILES = {
  "src/main/resources/application.yml": `shop:
  refund-days: \${REFUND_DAYS:30}
  max-upload: 10MB
  session-timeout: 2h
  guest-checkout: true
  allowed-currencies: [EUR, USD]
  api-secret: hunter2hunter2
server:
  port: 8080
---
spring.config.activate.on-profile: dev
shop.max-items: 3
`,
  "src/main/resources/application-dev.properties": "shop.max-orders = 7\n",
  "src/main/resources/messages_de.properties": "title = Laden\n",
  "Web/appsettings.json":
    '{ // Comment\n "Lockout": { "MaxAttempts": 5, }, "Logging": { "Level": "Warning" } }',
  "config/limits.yml": 'production:\n  seats: <%= ENV.fetch("SEATS") { 25 } %>\n',
  "config.toml": "[trial]\nlength_days = 14\n",
  "conf/app.ini": "[login]\nMIN_PASSWORD_LENGTH = 8 ; characters\n",
  ".env.example": "# INVITE_TTL=48\nSMTP_HOST=mail\n",
  ".env": "MAX_USERS=11\n",
  "compose.yml":
    'services:\n  db:\n    image: postgres:16.1\n    ports: ["5432:5432"]\n    environment: [TZ=UTC]\n',
  "package.json":
    '{ "version": "1.2.3", "scripts": { "dev": "vite" }, "dependencies": { "a": "^4.0.0" } }',
  "package-lock.json": '{ "lockfileVersion": 2 }',
  "Dockerfile": "FROM node:22\nENV WORKERS=4 \\\n  MODE=slow\nEXPOSE 3000\n",
  "Makefile": "lint: deps\n\techo\n",
};

testEdits("settings", FILES, [
  [":30}", ":3}", "rule: `shop.refund-days` changes from 30 to 3."],
  ["${REFUND_DAYS:30}", '"30"'],
  ["10MB", "1MB", "breaking: `shop.max-upload` changes from `10MB` to `1MB`."],
  ["2h", "120m"],
  [
    "checkout: true",
    "checkout: false",
    "rule: `shop.guest-checkout` changes from `true` to `false`.",
  ],
  ["[EUR, USD]", "[USD, EUR]"],
  ["[EUR, USD]", "[EUR]", "breaking: `shop.allowed-currencies` no longer includes `USD`."],
  ["8080", "9090", "detail: `server.port` changes from 8080 to 9090."],
  ["max-items: 3", "max-items: 4", "detail: `dev.shop.max-items` changes from 3 to 4."],
  ["orders = 7", "orders = 8", "detail: `shop.max-orders` changes from 7 to 8."],
  ["Laden", "Shop"],
  ['Attempts": 5', 'Attempts": 9', "rule: `Lockout.MaxAttempts` changes from 5 to 9."],
  ["Warning", "Debug", "detail: `Logging.Level` changes from `Warning` to `Debug`."],
  ["{ 25 }", "{ 50 }", "rule: `production.seats` changes from 25 to 50."],
  ["days = 14", "days = 7", "rule: `trial.length_days` changes from 14 to 7."],
  ["LENGTH = 8", "LENGTH = 12", "breaking: `login.MIN_PASSWORD_LENGTH` changes from 8 to 12."],
  ["TTL=48", "TTL=24", "rule: `INVITE_TTL` changes from 48 to 24."],
  ["# INVITE", "INVITE"],
  ["SMTP_HOST", "MAIL_HOST", "detail: `SMTP_HOST` is now called `MAIL_HOST`."],
  ["USERS=11", "USERS=12"],
  ["16.1", "16.2"],
  ["TZ=UTC", "TZ=CET", "detail: `services.db.environment.TZ` changes from `UTC` to `CET`."],
  ["1.2.3", "1.3.0"],
  ["^4.0.0", "^5.0.0"],
  ['Version": 2', 'Version": 3'],
  ["slow", "fast", "detail: `ENV.MODE` changes from `slow` to `fast`."],
  ["lint:", "check:", "detail: `targets.lint` is gone.", "detail: `targets.check` is new."],
]);

for (
  const [from, to, line, value] of [
    [":30}", ":3}", 2, { name: "REFUND_DAYS", before: 30, after: 3 }],
    ["2h", "30m", 4, { name: "session-timeout", before: 2, after: 0.5, unit: "h" }],
    ['"5432:', '"5450:', 4, { name: "ports", before: 5432, after: 5450 }],
    ["EXPOSE 3000", "EXPOSE 80", 4, { name: "EXPOSE", before: 3000, after: 80 }],
    ['"dev": "vite"', "", 1, { name: "dev", before: "dev", after: undefined }],
    ["days = 14", "days = 7", 2, { name: "length_days", before: 14, after: 7 }],
  ] as const
) {
  Deno.test(`a setting gives the value that documents may state: ${from}`, async () => {
    const { changes: [change] } = await afterEdit(FILES, from, to);
    const { names: [name], ...rest } = change.values!.at(-1)!;
    assert.deepEqual([change.line, { name, ...rest }], [line, value]);
  });
}

Deno.test("a changed secret is never quoted", async () => {
  const { changes } = await afterEdit(FILES, "hunter2hunter2", "swordfish99");
  assert.deepEqual(changes.map(({ level, name }) => [level, name]), [[
    "detail",
    "shop.api-secret",
  ]]);
  assert.doesNotMatch(JSON.stringify(changes), /hunter|swordfish/);
});

Deno.test("settings that move to another syntax are compared across it", async () => {
  const { said } = await compare(
    { "application.properties": "shop.refundDays=30\nshop.max-items=3\n" },
    { "application.yml": "shop:\n  refund-days: 30\n  max-items: 4\n" },
  );
  assert.deepEqual(said, ["rule: `shop.max-items` changes from 3 to 4."]);
});

Deno.test("a broken file of settings is reported, unless it is a template", async () => {
  const { said, unreadable } = await afterEdit(FILES, "days = 14", "days = ");
  assert.deepEqual([said, unreadable.map(({ path, line }) => [path, line])], [[], [[
    "config.toml",
    2,
  ]]]);
  const template = (days: number) => ({
    "config/app.yml": `{{ if .On }}\ndays: ${days}\n{{ end }}`,
  });
  assert.deepEqual(await compare(template(1), template(2)), {
    changes: [],
    said: [],
    unreadable: [],
  });
});

testEdits("sections", {
  "appsettings.json": `{ "Rates": [
    { "Endpoint": "/login", "Limit": 5 }, { "Endpoint": "/invite", "Limit": 20 }
  ], "Redis": { "Pool": { "MaxActive": 8 } } }`,
}, [
  ['{ "Endpoint": "/login", "Limit": 5 },', "", "rule: `Rates./login.Limit` is gone."],
  ['"MaxActive": 8', '"MaxActive": 4', "detail: `Redis.Pool.MaxActive` changes from 8 to 4."],
  [
    '"Redis"',
    '"Trial": { "Days": 14, "Seats": 3 }, "Redis"',
    "rule: `Trial` now has `Days: 14`, `Seats: 3`.",
  ],
]);

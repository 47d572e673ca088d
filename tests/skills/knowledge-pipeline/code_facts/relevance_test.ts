import assert from "node:assert/strict";
import { contents } from "./support.ts";

const constants = (files) => contents(files, "enum-constants");

Deno.test("a screen's state, layout and movement stay out, and its rules stay in", async () => {
  assert.deepEqual(
    await constants({
      "src/Order.tsx": `
        enum DialogMode { Create, Edit }
        type ActiveTab = "items" | "notes";
        const FADE_MS = 150, ASPECT_RATIO = 0.56;
        const INITIAL_FORM = { note: "", gift: false, total: 0, quantity: 1 };
        const MAX_TABS = 8, PROFIT_MARGIN = 0.3, MAX_IMAGE_WIDTH = 4096;`,
    }),
    { "INITIAL_FORM.quantity": "1", MAX_TABS: "8", PROFIT_MARGIN: "0.3", MAX_IMAGE_WIDTH: "4096" },
  );
});

Deno.test("strings that only name something stay out, and settings beside them stay in", async () => {
  assert.deepEqual(
    await constants({
      "src/main/java/shop/ConfigKeys.java": `class ConfigKeys {
        static final String POOL_SIZE = "db.pool-size", MAIL_ENABLED = "shop.mail.enabled";
        static final String DEFAULT_REGION = "eu"; }`,
      "src/http.ts": `export const TRACE = "X-Trace-Id", CARTS = "shop:cart:", HTTP_404 = 404;`,
      "src/messages.ts": 'export const SAVED = "Saved", MAX_MESSAGE_LENGTH = 280;',
      "scripts/release.py": 'NOTES_HEADER = "# Release notes"\n',
      "app/settings.py": 'REMOTE_USER = "X-Remote-User"\n',
    }),
    { DEFAULT_REGION: '"eu"', MAX_MESSAGE_LENGTH: "280", REMOTE_USER: '"X-Remote-User"' },
  );
});

Deno.test("generated clients, logging, queries and dated migrations stay out", async () => {
  assert.deepEqual(
    await constants({
      "src/client/types.gen.ts": 'export type Status = "a" | "b";',
      "src/__generated__/api.ts": "export enum Role { Admin }",
      "src/db.ts": `
        export const USER_SELECT = { id: true }, WHERE_OPEN = { state: { not: "paid" } };
        export const INCLUDED_FEATURES = { sso: true };`,
      "app/versions/2024-01-31_abc.py": "BATCH_SIZE = 100\n",
      "app/conf.py": `
BASE_DIR = Path(__file__) - 2
OUTPUT = {"version": 1, "formatters": {}, "handlers": {"file": {"backupCount": 5}}}
`,
    }),
    { "INCLUDED_FEATURES.sso": "true" },
  );
});

Deno.test("themes, assets and classes may be what a product is about", async () => {
  assert.deepEqual(
    await constants({
      "app/assets/rules.py": 'ASSET_CLASSES = ["bond", "equity"]\nUSEFUL_LIFE_YEARS = 5\n',
      "src/api/public/limits.ts": `
        export const DEFAULT_THEME = "dark", CUSTOM_EMOJI_LIMIT = 50;
        export const BADGE_CLASSES = { ok: "badge-ok" };`,
      "public/widget.js": "const MAX_DOTS = 3;",
    }),
    {
      ASSET_CLASSES: '"bond", "equity"',
      USEFUL_LIFE_YEARS: "5",
      DEFAULT_THEME: '"dark"',
      CUSTOM_EMOJI_LIMIT: "50",
    },
  );
});

Deno.test("sample data, selectors, slots and tools' flags stay out, and their look-alikes stay in", async () => {
  assert.deepEqual(
    await constants({
      "scripts/sample_data.py": 'BRANCHES = ["main", "develop"]\n',
      "packages/shop-msw/handlers/orders.ts": "export const PAGE_COUNT = 3;",
      "tooling/prettier/index.js": "const config = { tabSize: 2 };",
      "src/page.ts": `
        const EXAMPLE_SHA1 = "5048d319", SCROLLBAR_HIDE_DELAY = 1000, TOKEN_ENV = "SHOP_TOKEN";
        const BLOCK_SELECTORS = ["p", "li"], SOURCES = ["img[srcset]", "a[href]"];
        const HEAP = "-Xmx4096m -XX:+UseG1GC", GREETING_SLOT = "#{customerName}";
        const SAMPLE_RATE = 0.1, SAMPLE_PRICE = 5, MAX_SELECTORS = 12, DEFAULT_ENV = "production";
        const SUBJECT_RESET = "Password Reset", TOTAL = "Total seconds.", AGO = " days ago";
        const KIND = "Content-Type", TRACER_EVENT_LOAD = "Cache.Load";
        const SESSION_KEY_TTL = "30m", SAMPLE_RETENTION_DAYS = 90;
        const TAKE_COUNT = Number(process.env.TAKE_COUNT || "") || 50;
        const CODE_PATTERN = "[a-z]";`,
      "src/jobs.rs": `
        impl QueryId for Page { const HAS_STATIC_QUERY_ID: bool = false; }
        impl Job for Mail { const DEDUPLICATED: bool = true; }`,
    }),
    {
      SESSION_KEY_TTL: '"30m"',
      SAMPLE_RETENTION_DAYS: "90",
      TAKE_COUNT: "50",
      SAMPLE_RATE: "0.1",
      SAMPLE_PRICE: "5",
      MAX_SELECTORS: "12",
      DEFAULT_ENV: '"production"',
      CODE_PATTERN: '"[a-z]"',
      DEDUPLICATED: "true",
    },
  );
});

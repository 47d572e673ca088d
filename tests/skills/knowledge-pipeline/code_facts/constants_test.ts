import assert from "node:assert/strict";
import { runKnowledgePipeline } from "../../../../skills/knowledge-pipeline/mod.ts";
import { TempProject } from "../../../support/project.ts";
import { assertDrift, contents } from "./support.ts";

const constants = (files) => contents(files, "enum-constants");

const typescript = {
  "src/units.ts": "export const HOUR = 60 * 60;\nexport default { grace: 2 };\n",
  "src/orders.ts": `
    import units, { HOUR as H } from "./units";
    import { z } from "zod";
    export const SESSION_SECONDS = 24 * H + units.grace;
    export const API = '/api', USERS_PATH = \`\${API}/users\`;
    export const enum Level { Low, High }
    export enum Status { Open = "open", Paid = "paid" }
    export type Plan = 'free' | 'pro';
    export const ROLES = ["admin", "user"] as const;
    export const Currency = Object.freeze({ EUR: "eur", USD: "usd" });
    export const Channel = z.enum(["mail", "sms"]);
    export const config = { refunds: { windowDays: 30 }, port: Number(process.env.PORT ?? 3000) };
    export class Cart { static readonly MAX_ITEMS = 1_00; total = 0; }
    export function retry() {
      const MAX_ATTEMPTS = 0x5;
      return parseInt(process.env.RETRY_DELAY || "250", 10) * MAX_ATTEMPTS;
    }`,
};

Deno.test("TypeScript constants, enums, unions and settings are evaluated", async () => {
  assert.deepEqual(await constants(typescript), {
    HOUR: "3600",
    grace: "2",
    SESSION_SECONDS: "86402",
    API: '"/api"',
    USERS_PATH: '"/api/users"',
    Level: "High = 1, Low = 0",
    Status: 'Open = "open", Paid = "paid"',
    Plan: '"free", "pro"',
    ROLES: '"admin", "user"',
    Currency: 'EUR = "eur", USD = "usd"',
    Channel: '"mail", "sms"',
    "config.refunds.windowDays": "30",
    "config.port": "3000",
    MAX_ITEMS: "100",
    MAX_ATTEMPTS: "5",
    RETRY_DELAY: "250",
  });
});

Deno.test("order is a change only where it gives members their values", () =>
  assertDrift(typescript, {
    drifts: [
      ["src/orders.ts", "Low, High", "High, Low", "Level"],
      ["src/units.ts", "60 * 60", "60 * 61", "SESSION_SECONDS"],
      ["src/orders.ts", "| 'pro'", "| 'pro' | 'team'", "Plan"],
    ],
    same: [
      ["src/orders.ts", 'Open = "open", Paid = "paid"', "Paid = 'paid', /* x */ Open = 'open',"],
      ["src/orders.ts", "'free' | 'pro'", '\n | "pro"\n | "free"'],
      ["src/units.ts", "60 * 60", "3.6e3"],
    ],
  }));

Deno.test("Python constants follow settings instances and keep their unit", async () => {
  assert.deepEqual(
    await constants({
      "app/__init__.py": "",
      "app/core.py": `
from pydantic_settings import BaseSettings
class Settings(BaseSettings):
    API_V1_STR: str = "/api/v1"
    expire_minutes: int = 60 * 24 * 8
settings = Settings()
`,
      "app/shop.py": `
import os, enum
from datetime import timedelta
from decimal import Decimal
from typing import Literal
from django.db import models
from .core import settings
LOGIN_URL = f"{settings.API_V1_STR}/login"
REFUND_WINDOW = timedelta(days=30)
VAT = Decimal("0.20")
PAGE_SIZE = int(os.getenv("PAGE_SIZE", "25"))
Mode = Literal["live", "trial"]
SIZE_CHOICES = (("s", "Small"), ("l", "Large"))
class Tier(enum.Enum):
    GOLD = enum.auto()
    BRONZE = enum.auto()
class State(models.TextChoices):
    DRAFT = "d", "Draft"
`,
    }),
    {
      API_V1_STR: '"/api/v1"',
      "Settings.expire_minutes": "11520",
      LOGIN_URL: '"/api/v1/login"',
      REFUND_WINDOW: "30 days",
      VAT: "0.2",
      PAGE_SIZE: "25",
      Mode: '"live", "trial"',
      SIZE_CHOICES: '"l", "s"',
      Tier: "BRONZE = 2, GOLD = 1",
      State: 'DRAFT = "d"',
    },
  );
});

Deno.test("Go constants of one type are an enum, and division truncates", async () => {
  assert.deepEqual(
    await constants({
      "go.mod": "module example.com/shop\n",
      "limits/limits.go": "package limits\nconst Base = 7\n",
      "order/order.go": `package order
import ("os"; "time"; "example.com/shop/limits")
type State int
const (
  Open State = iota + 1
  _
  Paid
)
const Timeout = 30 * time.Second
const Half, Exact = limits.Base / 2, limits.Base / 2.0
type Config struct { Workers int \`envDefault:"4"\` }
func port() string {
  port := os.Getenv("PORT")
  if port == "" {
    port = "8080"
  }
  return port
}
`,
    }),
    {
      Base: "7",
      State: "Open = 1, Paid = 3",
      Timeout: "30 seconds",
      Half: "3",
      Exact: "3.5",
      "Config.Workers": "4",
      PORT: "8080",
    },
  );
});

Deno.test("Java constants, enums and placeholders", async () => {
  assert.deepEqual(
    await constants({
      "src/main/java/shop/Limits.java": "package shop;\ninterface Limits { int DAYS = 14; }\n",
      "src/main/java/shop/Order.java": `package shop;
import java.time.Duration;
class Order {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(Order.class);
  static final Duration SLA = Duration.ofHours(24);
  static final BigDecimal FEE = new BigDecimal("0.2");
  static final long GRACE_DAYS = Limits.DAYS * 2L;
  @Value("\${order.retries:3}") private int retries;
  enum State { PAID(2), OPEN(1); private final int code; State(int code) {} }
}`,
    }),
    {
      DAYS: "14",
      SLA: "24 hours",
      FEE: "0.2",
      GRACE_DAYS: "28",
      "order.retries": "3",
      "Order.State": "OPEN = 1, PAID = 2",
    },
  );
});

Deno.test("Rust constants and enums, without those of test modules", async () => {
  assert.deepEqual(
    await constants({
      "src/limits.rs": "pub const BASE: u64 = 5u64;\n",
      "src/lib.rs": `mod limits;
use std::time::Duration;
pub const TTL: Duration = Duration::from_secs(crate::limits::BASE * 60);
pub enum State { Paid, Open }
pub enum Code { A = 4, B }
fn port() -> String { std::env::var("PORT").unwrap_or_else(|_| "8080".to_string()) }
#[cfg(test)]
mod tests { const SAMPLE_SIZE: u8 = 3; }
#[cfg(all(unix, test))]
mod unix_tests { const SAMPLE_LIMIT: u8 = 3; }
`,
    }),
    { BASE: "5", TTL: "300 seconds", State: "Open, Paid", Code: "A = 4, B = 5", PORT: "8080" },
  );
});

Deno.test("presentation and plumbing stay out", async () => {
  assert.deepEqual(
    await constants({
      "src/Card.tsx": `
        const styles = { card: { padding: 4 } };
        const BRAND = "#ff0044", WRAPPER = "flex items-center gap-2", CARD_WIDTH = 320;
        const EMPTY_MESSAGE = "Nothing", FIND_ALL = "SELECT * FROM orders";
        type Size = "sm" | "md" | "lg";
        const MAX_UPLOADS = 5;`,
      "src/api.ts": `
        export const FUNCTION_NAME = "list", NotFound = "error.order.not_found";
        export const OrderSchema = { properties: { id: { type: "string" } } };
        export const read = (config) => config.get("db.url", { infer: true });`,
      "src/locales/en.ts": "export const MAX = 3;",
      "app/migrations/0001.py": "BATCH_SIZE = 100\n",
      "vite.config.ts": "export default { server: { port: 3000 } };",
    }),
    { MAX_UPLOADS: "5" },
  );
});

Deno.test("a secret never reaches the graph, yet its change is drift", async () => {
  const files = {
    "src/config.ts": `
      export const JWT_SECRET = process.env.JWT_SECRET || "hunter2a";
      export const AUTH_HEADER = "Bearer " + JWT_SECRET;
      export const DATABASE_URL = "postgres://shop:hunter2b@db/shop";
      export const config = { smtp: { password: "hunter2c" } };
      export const env = z.object({ API_KEY: z.string().default("hunter2d") });`,
    "app/settings.py": `
class Settings(BaseSettings):
    db_password: str = Field("hunter2e", min_length=8)
`,
  };
  using project = new TempProject(files);
  await runKnowledgePipeline(project.root, { fix: true });
  const graph = project.read(".harness/knowledge/graph.jsonl");
  assert.match(graph, /JWT_SECRET/);
  assert.doesNotMatch(graph, /hunter2/);
  await assertDrift(files, {
    drifts: [
      ["src/config.ts", "hunter2a", "other", "JWT_SECRET"],
      ["src/config.ts", "hunter2b", "other", "DATABASE_URL"],
      ["src/config.ts", "hunter2d", "other", "env.API_KEY"],
    ],
  });
});

Deno.test("cycles, doubling and long chains of constants end", async () => {
  const steps = Array.from({ length: 2000 }, (_, at) => at);
  const found = await constants({
    "src/a.ts": 'import { MAX_B } from "./b";\nexport const MAX_A = MAX_B + 1;\n',
    "src/b.ts": 'import { MAX_A } from "./a";\nexport const MAX_B = MAX_A + 1;\n',
    "src/chain.ts": steps.map((n) => `const N${n} = N${n + 1} + 1;\n`).join(""),
    "src/double.ts": 'const S0 = "ab", L0 = [1];\n' + steps.slice(0, 60)
      .map((n) => `const S${n + 1} = S${n} + S${n}, L${n + 1} = [L${n}, L${n}];\n`).join(""),
  });
  assert.equal(found.S2, '"abababab"');
  assert.match(found.MAX_A, /\+ 1/);
});

Deno.test("a word of presentation does not hide a business value", async () => {
  assert.deepEqual(
    await constants({
      "src/shop.ts": `
        export const THEME_PRICE = 4, MAX_CLASSES = 6;
        export enum Color { Red }
        export class Uploads { private maxSize = 10; private sent = 0; }`,
    }),
    { THEME_PRICE: "4", MAX_CLASSES: "6", Color: "Red = 0", "Uploads.maxSize": "10" },
  );
});

Deno.test("a setting read through a configuration object gives its default", async () => {
  assert.deepEqual(
    await constants({
      "app/config.py": `
from starlette.config import Config
import environ
config, env = Config(".env"), environ.Env()
POOL_TIMEOUT = config("DB_POOL_TIMEOUT", cast=int, default=30)
FILE_MAX_SIZE = env.int("FILE_MAX_SIZE", default=2 * 1024)
`,
    }),
    { POOL_TIMEOUT: "30", FILE_MAX_SIZE: "2048" },
  );
});

Deno.test("wrapping a setting's read or putting a comment in it is no change", () =>
  assertDrift({
    "app/conf.py": 'def tls():\n    return os.getenv("USE_TLS", "yes")\n',
    "src/conf.ts": `const PAGE_SIZE = Number(process.env.PER_PAGE ?? 30);
      export const wait = () => sleep(process.env.WAIT ?? 30);`,
  }, {
    drifts: [["src/conf.ts", "WAIT ?? 30", "WAIT ?? 40", "WAIT"]],
    same: [
      ["app/conf.py", "getenv(", "getenv(  # on in production\n"],
      ["src/conf.ts", "Number(", "Number(\n// a\n// b\n// c\n// d\n"],
    ],
  }));

Deno.test("Django's settings are found past a nearer module of that name", async () => {
  const found = await constants({
    "shop/settings.py": "MAX_WIDTH = 1920\n",
    "shop/common/settings/__init__.py": "",
    "shop/common/images.py":
      "from django.conf import settings\nMAX_SIZES = (settings.MAX_WIDTH, 9)\n",
  });
  assert.equal(found.MAX_SIZES, "[1920, 9]");
});

Deno.test("a default that `cmp.Or` gives a setting is its value", async () => {
  const files = {
    "plans.go": `package plans
import ("cmp"; "os")
func Load() { use(cmp.Or(os.Getenv("TRIAL_DAYS"), "14")) }
`,
  };
  assert.deepEqual(await constants(files), { TRIAL_DAYS: "14" });
});

Deno.test("a Go variable that is declared beside an error has the call's value", async () => {
  const files = {
    "plans.go": `package plans
import "strconv"
var MaxSeats, _ = strconv.Atoi("5")
var MaxGuests = MaxSeats * 2
`,
  };
  assert.deepEqual(await constants(files), { MaxSeats: "5", MaxGuests: "10" });
});

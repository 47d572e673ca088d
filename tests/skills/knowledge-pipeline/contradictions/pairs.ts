/** Model-labelled pairs of a document's text and the code, or other document, it is held against. */

type Files = Record<string, string>;
export type Pair = [text: string, other: Files];

const ts = (code: string): Files => ({ "src/shop/rules.ts": `export ${code};\n` });
const py = (code: string): Files => ({ "src/shop/rules.py": `${code}\n` });
const go = (code: string): Files => ({
  "src/shop/rules.go": `package shop\nimport "time"\n${code}`,
});
const rust = (code: string): Files => ({ "src/shop/rules.rs": `pub ${code}\n` });
const java = (name: string, body: string): Files => ({
  [`src/shop/${name}.java`]:
    `import jakarta.validation.constraints.*;\npublic class ${name} {\n${body}\n}\n`,
});
const zod = (name: string, fields: string): Files => ({
  "src/shop/forms.ts":
    `import { z } from "zod";\nexport const ${name} = z.object({ ${fields} });\n`,
});
const pydantic = (name: string, field: string) =>
  py(`from pydantic import BaseModel, Field\nclass ${name}(BaseModel):\n    ${field}`);

export function knowledge(text: string, domain = "shop") {
  const body = text.startsWith("# ") ? text : `# Rules\n\n${text}`;
  return `---\ntype: business_rule\ndomain: ${domain}\n---\n${body}\n`;
}
const doc = (text: string, domain = "support"): Files => ({
  [`docs/knowledge/${domain}/other.md`]: knowledge(text, domain),
});

const REFUND = ts("const REFUND_WINDOW_DAYS = 30");
const SLA = ts("const SETTLEMENT_SLA_HOURS = 24");
const SESSION = ts("const SESSION_TIMEOUT_MS = 30 * 60 * 1000");
const TOKEN = py("ACCESS_TOKEN_EXPIRE_MINUTES = 60 * 24 * 8");
const LOGIN = ts("const MAX_LOGIN_ATTEMPTS = 3");
const PASSWORD = zod("signupSchema", "password: z.string().min(8).max(64)");
const PHONE = java("Owner", '@Pattern(regexp = "\\\\d{10}") private String telephone;');
const STATUS = ts('enum OrderStatus { Pending = "pending", Paid = "paid", Shipped = "shipped" }');
const UPLOAD = ts("const MAX_UPLOAD_BYTES = 10 * 1024 * 1024");
const VAT = ts("const VAT_RATE = 0.19");
const SHIPPING = ts("const FREE_SHIPPING_THRESHOLD_CENTS = 5000");
const TRIAL = py("TRIAL_DAYS = 14");
const AUDIT = go("const AuditLogRetention = 90 * 24 * time.Hour");

export const CONTRADICTING: Pair[] = [
  ["Refunds last 14 days.", REFUND],
  ["The refund window is two weeks.", REFUND],
  ["Customers may request a refund within 14 days of purchase.", REFUND],
  ["Refunds are accepted for up to fourteen days after delivery.", REFUND],
  ["We offer a 14-day refund window.", REFUND],
  ["You have 14 days to ask for a refund.", REFUND],
  ["`REFUND_WINDOW_DAYS` is 14.", REFUND],
  ["# Refund window\n\nIt lasts 14 days.", REFUND],
  ["| Rule | Value |\n|---|---|\n| Refund window | 14 days |", REFUND],
  ["Orders can be refunded within 14 days.", REFUND],
  ["- **Settlement SLA**: 48h", SLA],
  ["Payments must settle within 2 days.", SLA],
  ["# Settlement SLA\n\nSettlement completes within 48 hours.", SLA],
  ["Sessions expire after 15 minutes of inactivity.", SESSION],
  ["An idle session times out after one hour.", SESSION],
  ["Access tokens are valid for 7 days.", TOKEN],
  ["An account is locked after 5 failed login attempts.", LOGIN],
  ["Users get at most five login attempts.", LOGIN],
  ["Passwords must be at least 12 characters long.", PASSWORD],
  ["A password has between 8 and 128 characters.", PASSWORD],
  ["The minimum password length is 10.", PASSWORD],
  ["Passwords shorter than 6 characters are rejected.", PASSWORD],
  ["An owner's telephone must be exactly 11 digits.", PHONE],
  ["`Owner.telephone` has 12 digits.", PHONE],
  ["An order's status is one of pending, paid, shipped or cancelled.", STATUS],
  ["Order statuses:\n\n- `pending`: not yet paid\n- `paid`: money received", STATUS],
  ["# Order status\n\n- Pending\n- Paid\n- Delivered", STATUS],
  ["Uploads are limited to 25 MB.", UPLOAD],
  ["An upload cannot exceed 5MB.", UPLOAD],
  ["VAT is charged at 20%.", VAT],
  ["Orders over $75 qualify for free shipping.", SHIPPING],
  ["Shipping is free for orders of $35 or more.", SHIPPING],
  ["The free trial lasts one month.", TRIAL],
  ["Every new account starts with a 30-day trial.", TRIAL],
  ["Audit logs are kept for one year.", AUDIT],
  ["A cart holds no more than 100 items.", rust("const MAX_CART_ITEMS: usize = 50;")],
  ["Failed webhooks are retried 3 times.", ts("const WEBHOOK_MAX_RETRIES = 5")],
  ["The API allows 60 requests per minute.", ts("const MAX_REQUESTS_PER_MINUTE = 100")],
  ["The rate limit is 60 requests per minute.", ts("const RATE_LIMIT_PER_MINUTE = 100")],
  ["A late fee of $25 applies.", java("Fees", "static final double LATE_FEE = 15.0;")],
  ["Inventory is synced every 10 minutes.", ts("const INVENTORY_SYNC_INTERVAL_SECONDS = 300")],
  ["Teams can have up to 25 members.", ts("const MAX_TEAM_SIZE = 10")],
  ["The minimum order amount is €10.", ts("const MIN_ORDER_AMOUNT = 15")],
  ["Password reset links expire in 2 hours.", ts("const PASSWORD_RESET_TTL_SECONDS = 3600")],
  ["Invoices are due within 45 days.", ts("const INVOICE_DUE_DAYS = 30")],
  ["The timeout is 10 seconds.", ts("const TIMEOUT_SECONDS = 30")],
  ["Refunds last 14 days.", doc("The refund window is 30 days.")],
  ["The settlement SLA is 24 hours.", doc("Settlement SLA: 2 days")],
  ["Backups are retained for 30 days.", doc("We keep backups for 90 days.")],
  ["Usernames are at most 20 characters.", doc("A username may have up to 30 characters.")],
  ["Refund requests must be made within 45 days.", REFUND],
  ["A customer can get a refund up to 60 days after buying.", REFUND],
  ["The window for refunds is 14 days.", REFUND],
  ["Refund period: 21 days", REFUND],
  ["Refunds are only possible during the first 14 days.", REFUND],
  ["Carts are abandoned after 48 hours.", ts("const CART_ABANDONMENT_HOURS = 24")],
  ["The platform commission is 12.5% of each sale.", ts("const COMMISSION_PERCENT = 10")],
  ["Discounts are capped at 40%.", ts("const MAX_DISCOUNT_PERCENT = 50")],
  ["Customers can withdraw at most $2,000 per day.", ts("const DAILY_WITHDRAWAL_LIMIT = 1000")],
  ["The daily transfer limit is $5,000.", py("DAILY_TRANSFER_LIMIT_USD = 10_000")],
  [
    "Product titles may not be longer than 80 characters.",
    pydantic("Product", "title: str = Field(max_length=255)"),
  ],
  ["Users must be at least 21 years old.", ts("const MIN_AGE = 18")],
  ["The minimum age is 16.", ts("const MINIMUM_AGE = 18")],
  ["Search returns 25 results per page by default.", ts("const DEFAULT_PAGE_SIZE = 20")],
  ["The default page size is 50.", ts("const DEFAULT_PAGE_SIZE = 20")],
  [
    "Invitations expire after three days.",
    py("from datetime import timedelta\nINVITE_EXPIRY = timedelta(days=7)"),
  ],
  ["Accounts stay locked for 30 minutes.", ts("const LOCKOUT_DURATION_MINUTES = 15")],
  ["We retry a failed payment up to 4 times.", ts("const MAX_PAYMENT_RETRIES = 3")],
  ["Each user can create no more than 5 API keys.", ts("const MAX_API_KEYS_PER_USER = 10")],
  ["Attachments larger than 20 MB are rejected.", ts("const MAX_ATTACHMENT_SIZE_MB = 10")],
  ["Deleted files are retained for 60 days.", py("DELETED_FILE_RETENTION_DAYS = 30")],
  [
    "Bookings can be cancelled free of charge up to 48 hours before arrival.",
    ts("const FREE_CANCELLATION_HOURS = 24"),
  ],
  ["The cancellation fee is €15.", ts("const CANCELLATION_FEE_CENTS = 2000")],
  ["Supported currencies are USD, EUR and GBP.", ts('type Currency = "USD" | "EUR"')],
  [
    "A user's role is admin, editor or viewer.",
    py(
      'from enum import Enum\nclass UserRole(Enum):\n    ADMIN = "admin"\n    EDITOR = "editor"\n    VIEWER = "viewer"\n    OWNER = "owner"',
    ),
  ],
  [
    "The quantity of a line item must be between 1 and 50.",
    pydantic("LineItem", "quantity: int = Field(ge=1, le=99)"),
  ],
  ["Cached prices expire after 10 minutes.", ts("const PRICE_CACHE_TTL_SECONDS = 300")],
  ["Coupons are valid for 90 days from the date of issue.", ts("const COUPON_VALIDITY_DAYS = 30")],
  ["Payouts are made 7 days after the sale.", ts("const PAYOUT_DELAY_DAYS = 2")],
  ["Chargebacks must be disputed within 10 days.", ts("const CHARGEBACK_DISPUTE_WINDOW_DAYS = 7")],
  [
    "The session timeout is set to 20 minutes.",
    ts("const config = { session: { timeoutMinutes: 30 } }"),
  ],
  ["The tax rate is 8.25 percent.", ts("const TAX_RATE = 0.07")],
  [
    "Customers may request a refund within 14 days.",
    doc("Refunds are allowed for 30 days after purchase."),
  ],
  ["The late fee is $25.", doc("We charge a $35 late fee.")],
  ["Sessions time out after 30 minutes.", doc("The session timeout is 1 hour.")],
];

/** Contradictions whose wording could also be a special case, or shares no word with the name. */
export const BEYOND_REACH: Pair[] = [
  ["Our refund policy allows returns within 14 days.", REFUND],
  ["The grace period for late payments is 10 days.", ts("const GRACE_PERIOD_DAYS = 7")],
  ["A one-time password is valid for 10 minutes.", py("OTP_TTL_SECONDS = 300")],
  [
    "Tickets have three priorities: low, medium and high.",
    ts("enum Priority { Low, Medium, High, Urgent }"),
  ],
  ["Loyalty points expire after 12 months.", ts("const POINTS_EXPIRY_MONTHS = 24")],
];

export const COMPATIBLE: Pair[] = [
  ["Refunds last 30 days.", REFUND],
  ["The refund window is one month.", REFUND],
  ["Refunds are processed within 5 business days.", REFUND],
  ["Refunds take 5 days to reach the card.", REFUND],
  ["A refund email is sent within 2 hours.", REFUND],
  ["Refund links expire after 2 days.", REFUND],
  ["Enterprise refunds last 60 days.", REFUND],
  ["For gift cards the refund window is 7 days.", REFUND],
  ["The refund window was 14 days until last spring.", REFUND],
  ["Should the refund window be 14 days?", REFUND],
  ["The refund window is not 14 days.", REFUND],
  ["We changed the refund window from 14 to 30 days.", REFUND],
  ["Support can extend the refund window by 7 days.", REFUND],
  ["A reminder goes out 3 days before the refund window closes.", REFUND],
  ["Refunds over $500 need a manager's approval.", REFUND],
  ["The return window is 14 days.", REFUND],
  ["## Example\n\nThe refund window is 14 days.", REFUND],
  ["```\nThe refund window is 14 days.\n```", REFUND],
  ["The refund window is ~~14 days~~ 30 days.", REFUND],
  ["The settlement SLA is 1 day.", SLA],
  ["The settlement SLA is 24 hours.", ts("const SETTLEMENT_SLA_MS = 86_400_000")],
  ["The support SLA is 4 hours.", SLA],
  ["Settlement reports are kept for 7 years.", SLA],
  ["Sessions expire after half an hour.", SESSION],
  ["Sessions are refreshed every 5 minutes.", SESSION],
  ["A typical session lasts about 12 minutes.", SESSION],
  ["Refresh tokens are valid for 30 days.", TOKEN],
  ["Access tokens are issued within 2 seconds.", TOKEN],
  ["Access tokens last 8 days and refresh tokens last 30 days.", TOKEN],
  ["After 3 failed login attempts the account is locked for 15 minutes.", LOGIN],
  ["Passwords have at least 8 and at most 64 characters.", PASSWORD],
  ["Passwords must contain at least 1 digit.", PASSWORD],
  ["Passwords expire after 90 days.", PASSWORD],
  ["Password hints are at most 20 characters.", PASSWORD],
  ["An owner's telephone has 10 digits.", PHONE],
  ["A clinic's telephone has 12 digits.", PHONE],
  ["An order is pending, paid or shipped.", STATUS],
  ["Orders that can be cancelled are pending or paid.", STATUS],
  ["Order statuses include pending and paid.", STATUS],
  ["An invoice's status is pending, paid or void.", STATUS],
  ["Uploads are limited to 10 MB.", UPLOAD],
  ["VAT is 19%.", VAT],
  ["The reduced VAT rate is 7%.", VAT],
  ["Orders over $50 ship free.", SHIPPING],
  ["Express shipping costs $15.", SHIPPING],
  ["The trial lasts two weeks.", TRIAL],
  ["Trial data is deleted after 60 days.", TRIAL],
  ["Access logs are kept for 30 days.", AUDIT],
  ["The default page size is 20.", ts("const MAX_PAGE_SIZE = 100")],
  ["The minimum order amount is $10.", ts("const MAX_ORDER_AMOUNT = 5000")],
  ["Teams can have up to 25 members.", ts("const MAX_TEAMS = 3")],
  ["The timeout is 10 seconds.", {
    ...ts("const TIMEOUT = 10"),
    "src/billing/client.ts": "export const TIMEOUT = 45;\n",
  }],
  ["The timeout is 10 seconds.", { "src/billing/client.ts": "export const TIMEOUT = 45;\n" }],
  ["The timeout is 10 seconds.", doc("The timeout is 45 seconds.", "billing")],
  ["Refunds last 14 days.", doc("The refund window is two weeks.")],
  ["Refunds last 14 days.", doc("Refunds are approved within 2 days.")],
  ["# Free plan\n\nStorage is limited to 5 GB.", doc("# Pro plan\n\nStorage is limited to 50 GB.")],
  ["Usernames are at least 3 characters.", doc("A username may have up to 30 characters.")],
  ["Refunds are issued to the original card within 10 days.", REFUND],
  ["Refund requests are reviewed within 2 days.", REFUND],
  ["We keep refund records for 7 years.", REFUND],
  ["Refund disputes must be raised within 90 days.", REFUND],
  ["Partial refunds are available for 60 days.", REFUND],
  ["Refunds appear on your statement in 3-5 business days.", REFUND],
  ["Refunds are paid out within 5 days.", REFUND],
  ["Our competitor offers a 90-day refund window.", REFUND],
  ["In Germany the refund window is 14 days.", REFUND],
  ["The refund window is 720 hours.", REFUND],
  ["The refund fee is 2%.", REFUND],
  ["A customer may have 3 refunds per year.", REFUND],
  ["The refund team has 4 people.", REFUND],
  ["Refunds are sent within 3 days.", REFUND],
  ["Last year 12% of orders had discounts.", ts("const MAX_DISCOUNT_PERCENT = 50")],
  ["Students get a 10% discount.", ts("const MAX_DISCOUNT_PERCENT = 50")],
  ["The student discount is 10%.", ts("const DISCOUNT_RATE = 0.2")],
  [
    "Blog titles may not be longer than 80 characters.",
    pydantic("Product", "title: str = Field(max_length=255)"),
  ],
  [
    "Product descriptions are at most 2000 characters.",
    pydantic("Product", "title: str = Field(max_length=255)"),
  ],
  ["The minimum age is 18.", ts("const MINIMUM_AGE = 18")],
  ["The maximum page size is 100.", ts("const DEFAULT_PAGE_SIZE = 20")],
  [
    "Invitations are resent after three days.",
    py("from datetime import timedelta\nINVITE_EXPIRY = timedelta(days=7)"),
  ],
  ["We wait 5 minutes between payment retries.", ts("const MAX_PAYMENT_RETRIES = 3")],
  ["API keys are 32 characters long.", ts("const MAX_API_KEYS_PER_USER = 10")],
  ["An email may have 5 attachments.", ts("const MAX_ATTACHMENT_SIZE_MB = 10")],
  ["Supported currencies are USD and EUR.", ts('type Currency = "USD" | "EUR"')],
  ["Only the roles admin and editor can publish.", ts('type Role = "admin" | "editor" | "viewer"')],
  ["Roles that can publish:\n\n- admin\n- editor", ts('type Role = "admin" | "editor" | "viewer"')],
  ["Admin sessions expire after 5 minutes.", ts("const SESSION_TIMEOUT_MINUTES = 30")],
  ["Training sessions last 2 hours.", ts("const SESSION_TIMEOUT_MINUTES = 30")],
  [
    "Users are warned 2 minutes before the session expires.",
    ts("const SESSION_TIMEOUT_MINUTES = 30"),
  ],
  ["The tax rate is 7%.", ts("const TAX_RATE = 0.07")],
  ["The conversion rate is 3%.", ts("const TAX_RATE = 0.07")],
  ["Tax is due within 30 days.", ts("const TAX_RATE = 0.07")],
  ["The late fee is $25.", doc("The setup fee is $35.")],
  ["Refunds last 14 days.", doc("Refunds take 5 days.")],
  ["Refunds last 14 days.", doc("Refunds for digital goods last 2 days.")],
  ["Invoices are due in 30 days.", doc("Invoices are kept for 7 years.")],
  ["Orders ship within 2 days.", doc("Orders ship within 7 days to Alaska.")],
  ["The upload limit is 10 MB.", doc("The upload limit is 10,485,760 bytes.")],
  ['{{< setting name="refund window" default="14 days" >}}', REFUND],
  ["Uploads may be up to 10 MB, and up to 5 GB across all visitors.", UPLOAD],
  ["A note is required when the order status is pending or paid.", STATUS],
  ["Order statuses:\n\n- Pending review\n- Paid\n- Shipped", STATUS],
  ["`refundLinkWindow` is 2 days.", REFUND],
  ["The maximum range size is 2^32.", ts("const MAX_RANGE_SIZE = 2 ** 32")],
];

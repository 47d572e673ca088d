/** What pairs are made of: a document's text and the code, or other document, it is held against. */

type Files = Record<string, string>;
export type Pair = [text: string, other: Files];

export const ts = (code: string): Files => ({ "src/shop/rules.ts": `export ${code};\n` });
export const py = (code: string): Files => ({ "src/shop/rules.py": `${code}\n` });
export const go = (code: string): Files => ({
  "src/shop/rules.go": `package shop\nimport "time"\n${code}`,
});
export const rust = (code: string): Files => ({ "src/shop/rules.rs": `pub ${code}\n` });
export const java = (name: string, body: string): Files => ({
  [`src/shop/${name}.java`]:
    `import jakarta.validation.constraints.*;\npublic class ${name} {\n${body}\n}\n`,
});
export const zod = (name: string, fields: string): Files => ({
  "src/shop/forms.ts":
    `import { z } from "zod";\nexport const ${name} = z.object({ ${fields} });\n`,
});
export const pydantic = (name: string, field: string) =>
  py(`from pydantic import BaseModel, Field\nclass ${name}(BaseModel):\n    ${field}`);

export function knowledge(text: string, domain = "shop") {
  const body = text.startsWith("# ") ? text : `# Rules\n\n${text}`;
  return `---\ntype: business_rule\ndomain: ${domain}\n---\n${body}\n`;
}
export const doc = (text: string, domain = "support"): Files => ({
  [`docs/knowledge/${domain}/other.md`]: knowledge(text, domain),
});

export const REFUND = ts("const REFUND_WINDOW_DAYS = 30");
export const SLA = ts("const SETTLEMENT_SLA_HOURS = 24");
export const SESSION = ts("const SESSION_TIMEOUT_MS = 30 * 60 * 1000");
export const TOKEN = py("ACCESS_TOKEN_EXPIRE_MINUTES = 60 * 24 * 8");
export const LOGIN = ts("const MAX_LOGIN_ATTEMPTS = 3");
export const PASSWORD = zod("signupSchema", "password: z.string().min(8).max(64)");
export const PHONE = java("Owner", '@Pattern(regexp = "\\\\d{10}") private String telephone;');
export const STATUS = ts(
  'enum OrderStatus { Pending = "pending", Paid = "paid", Shipped = "shipped" }',
);
export const UPLOAD = ts("const MAX_UPLOAD_BYTES = 10 * 1024 * 1024");
export const VAT = ts("const VAT_RATE = 0.19");
export const SHIPPING = ts("const FREE_SHIPPING_THRESHOLD_CENTS = 5000");
export const TRIAL = py("TRIAL_DAYS = 14");
export const AUDIT = go("const AuditLogRetention = 90 * 24 * time.Hour");

/** In another domain than the document's. */
export const elsewhere = (code: string): Files => ({
  "src/billing/limits.ts": `export ${code};\n`,
});

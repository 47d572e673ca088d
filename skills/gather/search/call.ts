/** One call to Tavily or Exa, which differ only in their header and their wording of errors. */

import { createHttp, readJson, type Transport } from "../../../lib/http/client.ts";
import { kindOfStatus, redact, ServiceError } from "../../../lib/http/errors.ts";
import { addressOf } from "../../../lib/services/endpoints.ts";
import { oneLine } from "../../../lib/terminal/text.ts";
import type { Services } from "../services.ts";

/** What a person needs to know of each search service. */
export const BACKENDS = {
  tavily: { name: "Tavily", variable: "TAVILY_API_KEY", site: "https://app.tavily.com" },
  exa: { name: "Exa", variable: "EXA_API_KEY", site: "https://dashboard.exa.ai" },
} as const;

const OUT_OF_CREDIT = new Set([402, 432, 433]);

/** How to reach the services. */
export interface Connection {
  services: Services;
  transport: Transport;
}

type Complaint = string | { error?: Complaint; detail?: Complaint; message?: Complaint } | null;

/** Posts `body` and gives the reply's JSON. Every failure is a `ServiceError`. */
export async function callBackend<T extends object>(
  { backend, path, body }: { backend: keyof typeof BACKENDS; path: string; body: object },
  { services, transport }: Connection,
): Promise<T> {
  const { name: service, variable } = BACKENDS[backend];
  const token = services[backend]?.token;
  if (!token) throw new ServiceError("auth", `${service} needs a key: set ${variable}`);
  const origin = addressOf(backend, services[backend]);
  const header = backend === "exa" ? { header: "x-api-key", scheme: "" } : {};
  // Calls are paid for, so none is repeated.
  const http = createHttp({
    ...transport,
    service,
    retries: 0,
    auth: { token, origin, ...header },
  });
  const response = await http(origin + path, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  const { status } = response;
  if (response.ok) return await readJson<T>(response, service);
  const said = oneLine(redact(wordsOf(await response.json().catch(() => null)), token), 300);
  const kind = OUT_OF_CREDIT.has(status) ? "rate_limit" : kindOfStatus(status);
  const advice = status === 401
    ? `Check ${variable}`
    : kind === "rate_limit" && "A rate limit or the plan's quota has been reached";
  const parts = [`${service} answered ${status}${said && `: ${said}`}`, advice];
  throw new ServiceError(kind, parts.filter(Boolean).join(". "));
}

function wordsOf(complaint: Complaint | undefined): string {
  if (typeof complaint === "string") return complaint;
  return complaint ? wordsOf(complaint.detail ?? complaint.error ?? complaint.message) : "";
}

/** Requests to an Atlassian Cloud site, which Jira and Confluence answer alike. */

import { createHttp, readJson, type Transport } from "../../http/client.ts";
import { kindOfStatus, redact, ServiceError } from "../../http/errors.ts";
import { oneLine } from "../../terminal/text.ts";
import { type Endpoint, isLoopback, SERVICES } from "../endpoints.ts";

const PRODUCTS = {
  jira: { service: "Jira", scheme: "Basic" },
  confluence: { service: "Confluence", scheme: "Bearer" },
};

/** One product of a site. */
export interface Site {
  /** Its address without credentials, `/wiki` or a trailing slash. */
  address: string;
  /** Whether that is Atlassian's gateway for scoped tokens, which serves no pages to people. */
  isGateway: boolean;
  /** @throws {ServiceError} For any reply but a successful one with JSON. */
  get<Body extends object>(
    path: string,
    query?: Record<string, string | undefined>,
  ): Promise<{ body: Body; headers: Headers }>;
}

/** @throws {ServiceError} If the address or the token is missing, or the token would go in clear. */
export function openSite(product: keyof typeof PRODUCTS, options: Endpoint & Transport): Site {
  const { service, scheme } = PRODUCTS[product];
  const { tokens: [tokenVariable], addressVariable } = SERVICES[product];
  const url = URL.parse(options.url ?? "");
  if (!options.token) throw new ServiceError("auth", `${tokenVariable} is not set`);
  if (!url) throw new ServiceError("invalid", `${addressVariable} is not set`);
  if (url.protocol !== "https:" && !isLoopback(url)) {
    throw new ServiceError("invalid", `${addressVariable} must be an https address`);
  }
  const address = url.origin + url.pathname.replace(/(?:\/wiki)?\/*$/, "");
  const isGateway = /\/ex\/(?:jira|confluence)\/[^/]+$/.test(address);
  const auth = { ...credentialsOf(options.token, isGateway ? "Bearer" : scheme), origin: address };
  const http = createHttp({ ...options, service, auth });
  const scopeAdvice = isGateway
    ? " with the scopes to read"
    : `; a scoped token needs ${addressVariable}=https://api.atlassian.com/ex/${product}/CLOUD_ID`;
  const secrets = [auth.token, options.token, options.token.split(":").at(-1)];
  return {
    address,
    isGateway,
    async get<Body extends object>(path: string, query = {}) {
      const target = new URL(address + path);
      for (const [name, value] of Object.entries<string | undefined>(query)) {
        if (value) target.searchParams.set(name, value);
      }
      const response = await http(target, { headers: { accept: "application/json" } });
      const { headers } = response;
      // Jira may answer a bad token as it would a stranger: with success, and nothing in it.
      const isRefused = /FAILED|DENIED/.test(headers.get("x-seraph-loginreason") ?? "");
      const status = isRefused ? 401 : response.status;
      if (status < 300) return { body: await readJson<Body>(response, service), headers };
      const kind = kindOfStatus(status);
      const said = kind === "auth"
        ? `set ${tokenVariable} to a valid EMAIL:API_TOKEN${scopeAdvice}`
        : oneLine(secrets.reduce<string>(redact, await complaintIn(response)), 300);
      throw new ServiceError(kind, `${service} answered ${status}${said && `: ${said}`}`, status);
    },
  };
}

/** Where links for people start: the site that the gateway names, else the address in use. */
export function linkBase({ address, isGateway }: Site, named: string | undefined): string {
  const url = isGateway ? URL.parse(named ?? "") : null;
  return url && /^https?:$/.test(url.protocol) ? url.origin : address;
}

/** Takes `email:token`, the same in Base64, a whole header, or a token of the usual scheme. */
function credentialsOf(value: string, usual: string): { scheme: string; token: string } {
  const [, scheme, token] = /^(Basic|Bearer) +(.+)$/i.exec(value) ?? [];
  if (scheme) return { scheme, token };
  if (value.includes(":")) {
    return { scheme: "Basic", token: new TextEncoder().encode(value).toBase64() };
  }
  const isBase64 = /^(?:[A-Za-z\d+/]{4})*(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/.test(value);
  return {
    scheme: isBase64 && /^[!-9;-~]+:[!-~]+$/.test(atob(value)) ? "Basic" : usual,
    token: value,
  };
}

async function complaintIn(response: Response): Promise<string> {
  type Complaint = { errorMessages?: string[]; errors?: { title?: string }[]; message?: string };
  const body: Complaint | null = await response.json().catch(() => null);
  return String(body?.errorMessages?.[0] ?? body?.errors?.[0]?.title ?? body?.message ?? "");
}

/** Notion's SDK on our HTTP client, which keeps the token and does the waiting. */

import type { Client } from "@notionhq/client";
import { createHttp, type Transport } from "../../http/client.ts";
import { kindOfStatus, redact, ServiceError } from "../../http/errors.ts";
import { oneLine } from "../../terminal/text.ts";
import { addressOf, type Endpoint } from "../endpoints.ts";

/** The first version with the Markdown endpoint. */
const API_VERSION = "2026-03-11";
/** Notion allows an average of three requests a second. */
const CONCURRENCY = 3;
/**
 * The SDK's clock also runs while a request queues, so the HTTP client's is the one that counts.
 */
const NEVER_MS = 2 ** 31 - 1;

const ADVICE: Record<number, string | undefined> = {
  401: "set NOTION_API_KEY to a valid token",
  403: "the integration needs the capability to read content",
  404: "the page does not exist, or is not shared with the integration",
  429: "rate limit; try again later",
};

/** Runs one call of the SDK. Every failure is a {@link ServiceError}. */
export type NotionCall = <T>(call: (notion: Client) => Promise<T>) => Promise<T>;

export function notionCaller(options: Endpoint & Transport): NotionCall {
  const { token } = options;
  const baseUrl = addressOf("notion", options).replace(/\/v1$/, "");
  const auth = { token, origin: baseUrl };
  const http = createHttp({ concurrency: CONCURRENCY, ...options, service: "Notion", auth });
  let client: Client | undefined;
  return async (call) => {
    if (!token) throw new ServiceError("auth", "Cannot read Notion: NOTION_API_KEY is not set");
    const { Client, isHTTPResponseError } = await import("@notionhq/client");
    client ??= new Client({
      baseUrl,
      notionVersion: API_VERSION,
      retry: false,
      timeoutMs: NEVER_MS,
      logger: () => {},
      fetch: (url, { method, headers, body } = {}) =>
        http(url, { method, headers, body: body as string | undefined }),
    });
    try {
      return await call(client);
    } catch (error) {
      if (error instanceof SyntaxError) {
        throw new ServiceError("unavailable", "Notion answered without JSON");
      }
      if (!isHTTPResponseError(error)) throw error;
      const { status, code, message } = error;
      const said = oneLine(redact(ADVICE[status] ?? message, token), 300);
      throw new ServiceError(
        kindOfStatus(status),
        `Notion answered ${status} ${code}: ${said}`,
        status,
      );
    }
  };
}

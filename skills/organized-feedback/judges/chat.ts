/** One question to an OpenAI-compatible endpoint, answered in JSON. */

import { createHttp, readJson } from "../../../lib/http/client.ts";
import { kindOfStatus, redact, ServiceError } from "../../../lib/http/errors.ts";
import { isMapping } from "../../../lib/mapping.ts";
import { oneLine } from "../../../lib/terminal/text.ts";

const SERVICE = "The model endpoint";
/** A local model on a small machine can take minutes. */
const TIMEOUT_MS = 300_000;

/** Which model, and where. */
export interface ModelOptions {
  model: string;
  url: string;
  token?: string;
  fetch: typeof fetch;
  onStatus?: (status: string) => void;
}

interface Completion {
  choices?: ({ finish_reason?: string; message?: { content?: unknown } } | null)[];
  error?: { message?: unknown };
}

const OVER_CONTEXT = /context.(?:length|size|window)|too (?:long|large|many tokens)|answered 413/i;

/** Says that the question or its answer did not fit in the model's context. */
export const TOO_LONG = Symbol("too long");

/** Asks, and gives the JSON in the answer, `undefined` if it holds none, or {@link TOO_LONG}. */
export type Chat = (instructions: string, input: unknown) => Promise<unknown>;

/** A {@link Chat} with this model. It throws a `ServiceError` if the endpoint fails. */
export function createChat({ model, url, token, fetch, onStatus }: ModelOptions): Chat {
  const auth = { token, origin: url };
  const http = createHttp({ service: SERVICE, fetch, onStatus, auth, timeoutMs: TIMEOUT_MS });
  return async (instructions, input) => {
    const messages = [
      { role: "system", content: instructions },
      { role: "user", content: JSON.stringify(input) },
    ];
    // No temperature or response format: some compatible servers and models refuse either.
    const response = await http(`${url}/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ model, messages }),
    });
    if (!response.ok) {
      const failure = await failureOf(response, token);
      if (failure.kind === "invalid" && OVER_CONTEXT.test(failure.message)) return TOO_LONG;
      throw failure;
    }
    const choice = (await readJson<Completion>(response, SERVICE)).choices?.[0];
    if (choice?.finish_reason === "length") return TOO_LONG;
    return jsonIn(redact(textOf(choice?.message?.content), token));
  };
}

/** Some reasoning models answer with a list of parts, of which the thinking is not the answer. */
function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  if (!Array.isArray(content)) return "";
  return content.map((part: unknown) =>
    isMapping(part)
      ? (/^(?:output_)?text$/.test(String(part.type ?? "text")) ? textOf(part.text) : "")
      : textOf(part)
  ).join("");
}

async function failureOf(response: Response, token: string | undefined): Promise<ServiceError> {
  const { status } = response;
  const body: Completion | null = await response.json().catch(() => null);
  const said = body?.error?.message;
  const detail = typeof said === "string" ? `: ${oneLine(redact(said, token), 200)}` : "";
  const advice = "check --model, OPENAI_BASE_URL and OPENAI_API_KEY";
  return new ServiceError(
    kindOfStatus(status),
    `${SERVICE} answered ${status}${detail} (${advice})`,
    status,
  );
}

/** Models wrap their JSON in fences, prose and reasoning. */
function jsonIn(content: string): unknown {
  const answer = content.split("</think>").at(-1) ?? "";
  const end = Math.max(answer.lastIndexOf("}"), answer.lastIndexOf("]")) + 1;
  try {
    return JSON.parse(answer.slice(answer.search(/\{\s{0,99}"|\[\s{0,99}[{\]]/), end));
  } catch {
    return undefined;
  }
}

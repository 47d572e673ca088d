/** One question to an OpenAI-compatible endpoint, answered in JSON. */

import { createHttp, readJson } from "../../../lib/http/client.ts";
import { kindOfStatus, redact, ServiceError } from "../../../lib/http/errors.ts";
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
}

interface Completion {
  choices?: ({ message?: { content?: unknown } } | null)[];
  error?: { message?: unknown };
}

/** Asks, and gives the JSON in the answer, or `undefined` if it holds none. */
export type Chat = (instructions: string, input: unknown) => Promise<unknown>;

/** A {@link Chat} with this model. It throws a `ServiceError` if the endpoint fails. */
export function createChat({ model, url, token, fetch }: ModelOptions): Chat {
  const auth = { token, origin: url };
  const http = createHttp({ service: SERVICE, fetch, auth, timeoutMs: TIMEOUT_MS });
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
    if (!response.ok) throw await failureOf(response, token);
    const content = (await readJson<Completion>(response, SERVICE)).choices?.[0]?.message?.content;
    return typeof content === "string" ? jsonIn(redact(content, token)) : undefined;
  };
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

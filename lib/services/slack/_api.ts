/** Calls to Slack's Web API, whose failures come as successful replies. */

import { createHttp, readJson, type Transport } from "../../http/client.ts";
import { type FailureKind, kindOfStatus, redact, ServiceError } from "../../http/errors.ts";
import { oneLine } from "../../terminal/text.ts";
import { addressOf, type Endpoint } from "../endpoints.ts";

/** The only methods that are ever called. `conversations.join` is absent on purpose. */
type ReadMethod = "conversations.replies" | "conversations.history" | "users.info";

export type SlackCall = <T>(
  method: ReadMethod,
  form: Record<string, string | undefined>,
) => Promise<T>;

interface Envelope {
  ok?: boolean;
  error?: string;
  needed?: string;
}

const BAD_TOKEN: [FailureKind, string] = ["auth", "set SLACK_BOT_TOKEN to a valid token"];
const FAILURES = new Map<string, [FailureKind, string]>([
  ["invalid_auth", BAD_TOKEN],
  ["not_authed", BAD_TOKEN],
  ["token_revoked", BAD_TOKEN],
  ["token_expired", BAD_TOKEN],
  ["account_inactive", BAD_TOKEN],
  ["missing_scope", ["auth", "the token lacks a scope"]],
  ["not_allowed_token_type", ["auth", "set SLACK_BOT_TOKEN to a user token, xoxp-..."]],
  ["not_in_channel", ["auth", "invite the app to the channel with /invite, or use a user token"]],
  ["channel_not_found", ["not_found", "no such channel, or the app was not invited to it"]],
  ["thread_not_found", ["not_found", "the message may have been deleted"]],
  ["user_not_found", ["not_found", "no such user"]],
  ["ratelimited", ["rate_limit", "the rate limit is reached; try again later"]],
]);

export function slackCaller(options: Endpoint & Transport): SlackCall {
  const { token } = options;
  const base = addressOf("slack", options);
  const http = createHttp({ ...options, service: "Slack", auth: { token, origin: base } });
  return async <T>(method: ReadMethod, form: Record<string, string | undefined>): Promise<T> => {
    if (!token) throw new ServiceError("auth", "Cannot read Slack: SLACK_BOT_TOKEN is not set");
    const body = new URLSearchParams();
    for (const [name, value] of Object.entries(form)) if (value) body.set(name, value);
    const response = await http(`${base}/${method}`, {
      method: "POST",
      headers: { "content-type": "application/x-www-form-urlencoded" },
      body: body.toString(),
    });
    const { status } = response;
    if (!response.ok) {
      const advice = status === 429 ? " (rate limit; try again later)" : "";
      throw new ServiceError(kindOfStatus(status), `Slack answered ${status}${advice}`, status);
    }
    const reply = await readJson<Envelope & T>(response, "Slack");
    if (reply.ok) return reply;
    const [kind, advice] = FAILURES.get(reply.error ?? "") ?? ["unavailable", "try again later"];
    const said = `${reply.error ?? "no reason given"} (${advice}${
      reply.needed ? `: ${reply.needed}` : ""
    })`;
    throw new ServiceError(kind, `Slack refused ${method}: ${oneLine(redact(said, token), 300)}`);
  };
}

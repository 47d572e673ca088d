/** The front door's part: everything that the grant of the URL mode depends on, as flags. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import { SERVICES } from "../../../lib/services/endpoints.ts";
import type { Env, Io } from "../../../lib/terminal/io.ts";
import { blockedRangesOf, checkUrl } from "../guard/precheck.ts";
import { systemResolver } from "../guard/resolver.ts";
import type { Handler } from "../handlers/handler.ts";
import { HANDLERS, routeOf } from "../handlers/table.ts";
import { settleFolder } from "../output/folder.ts";
import { servicesOf } from "../services.ts";
import { confirmPrivate } from "./confirm.ts";
import { confirmedUrls, readRequest } from "./request.ts";

const PROXY_VARIABLES = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"]
  .flatMap((name) => [name, name.toLowerCase()]);

export async function settleUrls(invocation: Invocation, io: Io): Promise<string[]> {
  const { targets, piped } = await readRequest(invocation, io);
  if (targets.length === 0 && !invocation.has("refresh")) return ["help"];
  const routing = { services: servicesOf(io.env) };
  const routed = targets.map((target) => ({ target, ...routeOf(new URL(target.url), routing) }));
  const handlers = HANDLERS.filter((handler) => routed.some((it) => it.handler === handler));
  const placed = invocation.has("refresh")
    ? HANDLERS
    : routed.filter(({ target }) => !("stem" in target)).map(({ handler }) => handler);
  const variables = [...new Set(placed.map(({ folderVariable }) => folderVariable))];
  const folderFlags = await settleFolder(invocation, io, variables);
  const given = confirmedUrls(invocation);
  const answers = await confirmPrivate(targets, given, io);
  const open = await rangesInUse(handlers, [...given, ...answers], io.env);
  return [
    ...folderFlags,
    ...piped.map((url) => `--from-stdin=${url}`),
    ...answers.map((url) => `--allow-private=${url}`),
    ...handlers.map(({ name }) => `--handler=${name}`),
    ...open.map((range) => `--open-range=${range}`),
  ];
}

/** The private ranges that the sandbox cannot deny, as a confirmed URL or a service is in them. */
async function rangesInUse(handlers: Handler[], confirmed: string[], env: Env): Promise<string[]> {
  const access = handlers.map((handler) => handler.access(env));
  if (!access.some(({ net }) => net === "any")) return [];
  const granted = new Set(access.flatMap((needs) => needs.env));
  const configured = Object.values(SERVICES).map(({ addressVariable }) => addressVariable)
    .filter((variable) => granted.has(variable));
  const addresses = [...configured, ...PROXY_VARIABLES].flatMap((variable) => env(variable) ?? []);
  const hosts = [...confirmed, ...addresses]
    .flatMap((address) => URL.parse(`http://${address.trim().replace(/^\w+:\/\//, "")}`) ?? []);
  const verdicts = await Promise.all(hosts.map((host) => checkUrl(host, systemResolver)));
  return blockedRangesOf(verdicts.flatMap((it) => it.addresses)).map(({ range }) => range);
}

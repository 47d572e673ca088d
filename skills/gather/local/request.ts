/** What a `--local` command line asks for. The grant and the run both go by it. */

import type { Invocation } from "../../../lib/command/invocation.ts";
import { InputError } from "../../../lib/errors.ts";
import { findRoot } from "../../../lib/files/paths.ts";
import { isBrowserQuery } from "../debug/trigger.ts";
import { findUrls } from "../urls.ts";

export interface LocalRequest {
  query: string;
  root: string;
  /** The page to open; set only for a browser-debugging query. */
  page?: string;
}

/** @throws {InputError} If there is no query, or `--page` is no web address. */
export function localRequest(invocation: Invocation, cwd: string): LocalRequest {
  const query = invocation.operands.join(" ");
  if (query.trim() === "") {
    throw new InputError('Cannot use --local without a query, as in --local "retry policy"');
  }
  const named = invocation.value("page");
  if (named !== undefined && !isWebAddress(named)) {
    throw new InputError(`Cannot use --page "${named}": expected an http or https URL`);
  }
  const isDebugging = isBrowserQuery(query, { hasNamedPage: named !== undefined });
  const page = isDebugging ? named ?? findUrls(query).find(isWebAddress) : undefined;
  return { query, root: findRoot(cwd) ?? cwd, page };
}

function isWebAddress(text: string): boolean {
  return /^https?:$/.test(URL.parse(text)?.protocol ?? "");
}

/** A generic URL: the precheck, then Tavily if there is a key, then our own fetch. */

import { orFailure, ServiceError } from "../../../lib/http/errors.ts";
import { explainBlock } from "../guard/guard.ts";
import { type Context, type Page, TargetError } from "../handlers/handler.ts";
import type { MainContent } from "../html/page.ts";
import { slugOf, slugOfUrl } from "../output/names.ts";
import { extractWithTavily } from "../search/tavily.ts";
import { withoutSecrets, withoutSecretsInPage } from "../secrets.ts";
import { convertReply, splitTitle } from "./convert.ts";
import { fetchGuarded } from "./fetch.ts";

export async function readWebPage(url: URL, context: Context): Promise<Page> {
  const clearance = context.trail.precheck = await context.guard(url);
  if (clearance.status === "blocked") {
    throw new TargetError("url_safety_blocked", explainBlock(url, clearance));
  }
  // Nobody else is told of a private URL, of a name that may be private, or of a credential.
  const isPublic = clearance.status === "passed" && clearance.addresses.length > 0 &&
    withoutSecrets(url) === url.href;
  let content = isPublic ? await askTavily(url, context) : undefined;
  if (!content) {
    const reply = await fetchGuarded(url, clearance, context);
    context.trail.method = "webfetch-fallback";
    content = await convertReply(reply);
  }
  const { title, markdown, notes = [] } = content;
  context.trail.notes.push(...notes);
  if (!markdown.trim()) {
    throw new TargetError("empty_content", "The page has no text; it may need a browser to show");
  }
  const name = slugOf(withoutSecretsInPage(title, url)) || slugOfUrl(new URL(withoutSecrets(url)));
  return { name, title, markdown };
}

async function askTavily(url: URL, context: Context): Promise<MainContent | undefined> {
  if (!context.services.tavily?.token) return undefined;
  const extract = await orFailure(extractWithTavily(url, context));
  if (extract instanceof ServiceError) {
    context.trail.notes.push(`Fetched directly instead. ${extract.message}`);
    return undefined;
  }
  context.trail.method = "tavily-extract";
  return splitTitle(extract.markdown, extract.title);
}

/** Downloading the files of a thread. */

import { MIB } from "../../../lib/files/text.ts";
import { createHttp, type Http } from "../../../lib/http/client.ts";
import { kindOfStatus, orFailure, ServiceError } from "../../../lib/http/errors.ts";
import { addressOf } from "../../../lib/services/endpoints.ts";
import { isSlackHost } from "../../../lib/services/slack/links.ts";
import type { SlackFile } from "../../../lib/services/slack/types.ts";
import type { Context } from "../handlers/handler.ts";

const MAX_FILE_BYTES = 50 * MIB;
const MAX_THREAD_BYTES = 200 * MIB;

/** The content of each file that could be had. The others leave a note: the thread matters more. */
export async function downloadFiles(
  files: SlackFile[],
  { services, transport, trail }: Context,
): Promise<Map<SlackFile, Uint8Array>> {
  const { origin } = new URL(addressOf("slack", services.slack));
  const http = createHttp({
    ...transport,
    service: "Slack",
    maxBytes: MAX_FILE_BYTES,
    auth: { token: services.slack?.token, origin, alsoTo: isAtSlack },
    mayRedirect: (url) => isAtSlack(url) || url.origin === "https://slack-files.com",
  });
  const downloads = new Map<SlackFile, Uint8Array>();
  let total = 0;
  for (const file of files.filter(({ state }) => state === "stored")) {
    const bytes = total > MAX_THREAD_BYTES
      ? new Error(`the thread's files are over the limit of ${MAX_THREAD_BYTES / MIB} MiB`)
      : await orFailure(download(file, { http, origin }));
    if (bytes instanceof Error) {
      trail.notes.push(`Did not download "${file.name ?? file.id}": ${bytes.message}`);
      continue;
    }
    total += bytes.length;
    downloads.set(file, bytes);
  }
  return downloads;
}

async function download(
  file: SlackFile,
  { http, origin }: { http: Http; origin: string },
): Promise<Uint8Array> {
  const url = URL.parse(file.url ?? "");
  if (!url || !(url.origin === origin || isAtSlack(url))) {
    throw new ServiceError("invalid", "it is not on one of Slack's hosts");
  }
  const response = await http(url);
  if (!response.ok) {
    throw new ServiceError(kindOfStatus(response.status), `Slack answered ${response.status}`);
  }
  // Without the scope, Slack answers with status 200 and its sign-in page.
  const isPage = response.headers.get("content-type")?.includes("text/html");
  const bytes = await response.bytes();
  const isUploadedPage = /html/.test(file.mimeType ?? "") && bytes.length === file.size;
  if (isPage && !isUploadedPage) {
    throw new ServiceError("auth", "Slack sent its sign-in page; the token needs files:read");
  }
  return bytes;
}

function isAtSlack({ protocol, host }: URL): boolean {
  return protocol === "https:" && isSlackHost(host);
}

/** Getting the review, and an outside judge's items, from wherever the command line points. */

import { InputError } from "../../lib/errors.ts";
import { decodeText, MIB, readBytes, readText } from "../../lib/files/text.ts";
import { endpointOf } from "../../lib/services/endpoints.ts";
import { githubEndpoint } from "../../lib/services/github/endpoint.ts";
import type { Io } from "../../lib/terminal/io.ts";
import { withProgress } from "../../lib/terminal/progress.ts";
import { parsePullAddress } from "./forge/address.ts";
import { fetchReview } from "./forge/fetch.ts";
import { addressOfNumber } from "./forge/number.ts";
import { parseLabels } from "./judges/labels.ts";
import type { Input, Plan } from "./plan.ts";
import { parseReview } from "./review/parse.ts";
import type { Item, Review } from "./types.ts";

const MAX_BYTES = 32 * MIB;

/** The review that the plan names. */
export async function loadReview({ source }: Plan, io: Io): Promise<Review> {
  if ("url" in source) return await fetchFrom(source.url, io);
  if ("number" in source) return await fetchFrom(addressOfNumber(source, io), io);
  return parseReview(await read(source, io), { name: source.name });
}

/** The items of the agent or model that the plan names, if it names one. */
export async function loadItems(
  { labels, model }: Plan,
  { review, io }: { review: Review; io: Io },
): Promise<{ items?: Item[]; remarks?: string[] }> {
  if (labels) return { items: parseLabels(await read(labels, io), { review, name: labels.name }) };
  if (model === undefined) return {};
  const { url = "", token } = endpointOf("openai", io.env);
  if (!token && !io.env("OPENAI_BASE_URL")) {
    throw new InputError(
      "Cannot use --model: set OPENAI_API_KEY, or OPENAI_BASE_URL for a local one",
    );
  }
  const { judgeWithModel } = await import("./judges/model.ts");
  const options = { model, url, token, fetch: io.fetch };
  return await withProgress(
    io,
    (report) => judgeWithModel(review, { ...options, onStatus: report }),
  );
}

async function fetchFrom(url: string, io: Io): Promise<Review> {
  const { forge, owner, repo, number } = parsePullAddress(url);
  const name = `${owner}/${repo}#${number}`;
  // Only the named forge's variables are in the grant.
  const endpoint = forge === "github" ? githubEndpoint(io.env) : endpointOf(forge, io.env);
  const review = await withProgress(io, (report) => {
    report(`Fetching ${name}`);
    return fetchReview(url, { [forge]: endpoint, fetch: io.fetch, onStatus: report });
  });
  if (review.units.length > 0) return review;
  throw new InputError(`Cannot use ${name}: it has no reviews or comments yet`);
}

async function read({ name, path }: Input, { stdin }: Io): Promise<string> {
  if (path) return readText(path, { maxBytes: MAX_BYTES });
  if (!stdin) throw new InputError(`Cannot read ${name}: nothing is piped in`);
  return decodeText(await readBytes(stdin(), { maxBytes: MAX_BYTES, label: name }));
}

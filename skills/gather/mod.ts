/**
 * Turns URLs, searches and local topics into Markdown that can be cited.
 *
 * @example Take the main content of a page, and check a URL before fetching it
 * ```ts
 * import assert from "node:assert/strict";
 * import { checkUrl, extractMainContent } from "@lorekit/lorekit/gather";
 *
 * const html = '<nav>Home</nav><main><h1>Retries</h1><p>See <a href="/limits">limits</a>.</main>';
 * assert.deepEqual(extractMainContent(html, "https://example.com/retries"), {
 *   title: "Retries",
 *   markdown: "See [limits](https://example.com/limits).",
 * });
 *
 * const verdict = await checkUrl("https://wiki.example/", () => Promise.resolve(["10.0.0.7"]));
 * assert.equal(verdict.reason, "private_ipv4_target");
 * ```
 *
 * @example Find where a topic lives in a project
 * ```ts
 * import assert from "node:assert/strict";
 * import { gatherLocal } from "@lorekit/lorekit/gather";
 *
 * const root = await Deno.makeTempDir();
 * await Deno.writeTextFile(`${root}/limits.ts`, "export const MAX_RETRIES = 3;");
 * const { files } = await gatherLocal("retry", { root, outputDir: `${root}/notes` });
 * assert.deepEqual(files.map(({ path }) => path), ["limits.ts"]);
 * await Deno.remove(root, { recursive: true });
 * ```
 *
 * @module
 */

export { InputError } from "../../lib/errors.ts";
export { type FailureKind, ServiceError } from "../../lib/http/errors.ts";
export type { Endpoint } from "../../lib/services/endpoints.ts";
export type { BrowserOptions, BrowserResult } from "./debug/types.ts";
export { type FetchOptions, gather, type GatherOptions } from "./gather.ts";
export { refresh, type RefreshReport } from "./gather.ts";
export { checkUrl, type Resolver, type UrlVerdict } from "./guard/precheck.ts";
export type { BlockReason } from "./guard/ranges.ts";
export { extractMainContent, type MainContent } from "./html/page.ts";
export type { Unsearched } from "./local/corpus.ts";
export { gatherLocal, type LocalOptions, type LocalResult } from "./local/gather_local.ts";
export type { RankedFile } from "./local/ranking/rank.ts";
export type { Skipped } from "./output/stored.ts";
export type { GatherResult } from "./result.ts";
export type { RouteOptions, SearchRoute, TimeRange, Topic } from "./search/route.ts";
export { search, type SearchHit, type SearchOptions, type SearchResult } from "./search/search.ts";
export type { Services } from "./services.ts";

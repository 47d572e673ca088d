/** Putting the outcome of one target into its folder. */

import { basename, join } from "node:path";
import { lstatIfPresent } from "../../../lib/files/paths.ts";
import { assertConfined, writeAtomic } from "../../../lib/files/write.ts";
import { escapeLine } from "../../../lib/markdown/write.ts";
import type { Attach, Content, Page, Trail } from "../handlers/handler.ts";
import type { GatherResult } from "../result.ts";
import { withoutSecretsInUrls } from "../secrets.ts";
import { Attachments, hasContent } from "./attachments.ts";
import type { Catalogue } from "./catalogue.ts";
import { writeMeta } from "./meta.ts";
import { META_SUFFIX } from "./meta_format.ts";
import { slugOfUrl } from "./names.ts";
import type { Stored } from "./stored.ts";

/** A target that has been tried. */
export interface Attempt {
  url: string;
  handler: string;
  identity: string;
  trail: Trail;
  time: Date;
  /** The file to replace, where the target was given as one. */
  stored?: Stored;
}

/** Where a source's files are. */
interface Destination {
  folder: string;
  stem: string;
  attachments: ReadonlyMap<string, string>;
}

/** Saves content under the name that its source already has, or else under a free one. */
export function saveContent(
  catalogue: Catalogue,
  attempt: Attempt,
  content: Content,
): GatherResult {
  const { folder } = catalogue;
  const earlier = attempt.stored ?? catalogue.find(attempt.identity);
  const stem = earlier?.file ? earlier.stem : catalogue.claim(content.name, attempt.identity);
  const isPage = "markdown" in content;
  const attachments = new Attachments(folder, stem);
  const attach: Attach = (file) => attachments.attach(file);
  const output = join(folder, `${stem}.${isPage ? "md" : content.extension}`);
  const bytes = isPage
    ? new TextEncoder().encode(renderPage(content, attempt.url, attach))
    : content.bytes;
  const change = replace(folder, output, bytes);
  const place = { folder, stem, attachments: attachments.attached };
  const result = record(attempt, place, { status: "success", change, output });
  // An earlier failure was recorded under a name made from the URL.
  if (earlier && earlier.stem !== stem) Deno.removeSync(join(folder, earlier.stem + META_SUFFIX));
  return result;
}

/** Records a failure, leaving any earlier copy as it is. */
export function saveFailure(
  catalogue: Catalogue,
  attempt: Attempt,
  failure: GatherResult["failure"],
): GatherResult {
  const { folder } = catalogue;
  const earlier = attempt.stored ?? catalogue.find(attempt.identity);
  const stem = earlier?.stem ?? catalogue.claim(slugOfUrl(new URL(attempt.url)), attempt.identity);
  const copy = earlier?.file && join(folder, earlier.file);
  const kept = copy && lstatIfPresent(copy) ? { kept: copy } : {};
  const place = { folder, stem, attachments: new Attachments(folder, stem).earlier };
  return record(attempt, place, { status: "failed", failure, ...kept });
}

/** An unchanged file is not touched, so that its modification time stays too. */
function replace(folder: string, path: string, bytes: Uint8Array): GatherResult["change"] {
  assertConfined(folder, path);
  if (hasContent(path, bytes)) return "unchanged";
  const before = lstatIfPresent(path);
  writeAtomic(path, bytes, { within: folder });
  return before ? "changed" : "created";
}

function record(
  { url, handler, trail, time }: Attempt,
  { folder, stem, attachments }: Destination,
  outcome: Omit<GatherResult, "url" | "handler" | "notes">,
): GatherResult {
  const { precheck, notes } = trail;
  const meta = writeMeta(folder, stem, {
    source_url: url,
    final_url: trail.finalUrl,
    retrieved_at_utc: time.toISOString().replace(/\.\d+Z$/, "Z"),
    handler,
    format: trail.format,
    safety_precheck: precheck && {
      status: precheck.status,
      blocked_reason_code: precheck.reason ?? "",
      host: precheck.host,
      resolved_ips: precheck.addresses,
    },
    method: (outcome.output && trail.method) ?? "none",
    status: outcome.status,
    output_file: basename(outcome.output ?? ""),
    kept_file: outcome.kept && basename(outcome.kept),
    attachments: attachments.size > 0 ? Object.fromEntries(attachments) : undefined,
    failure_reason: outcome.failure?.reason,
    failure_detail: outcome.failure?.message,
    notes: notes.length > 0 ? notes.map(withoutSecretsInUrls) : undefined,
  });
  return { url, handler, ...outcome, meta, notes };
}

/** The whole file. Nothing in it depends on when it was fetched. */
function renderPage(page: Page, source: string, attach: Attach): string {
  const { title, preface } = page;
  const markdown = typeof page.markdown === "string" ? page.markdown : page.markdown(attach);
  const quoted = [preface?.above, `Source: ${source}`, preface?.below].filter(Boolean);
  const parts = [
    `# ${escapeLine(title.trim() || source)}`,
    quoted.map((line) => `> ${line}`).join("\n"),
    markdown.replace(/\r\n?/g, "\n").trimEnd(),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** The report of one query and its meta file. */

import { join } from "node:path";
import { lstatIfPresent, projectPath } from "../../../../lib/files/paths.ts";
import { MIB, readText } from "../../../../lib/files/text.ts";
import { writeAtomic } from "../../../../lib/files/write.ts";
import type { BrowserResult } from "../../debug/types.ts";
import { META_SUFFIX, META_VERSION } from "../../output/meta_format.ts";
import { slugOf } from "../../output/names.ts";
import { isReport } from "../own_output.ts";

const PLAIN = /^(?!(true|false|null|yes|no|on|off|y|n)$)[a-z]([\w ./-]*\w)?$/i;
/** What JSON leaves as it is and YAML does not allow, or takes for a line break. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

type MetaFields = Record<string, string | number | undefined>;

/** Writes `local-<slug>.md` and `local-<slug>.meta.yaml`. */
export class ReportFiles {
  readonly slug: string;
  readonly #folder: string;
  readonly #query: string;
  readonly #time: Date;

  constructor(folder: string, { query, time }: { query: string; time: Date }) {
    this.slug = slugOf(query) || "query";
    this.#folder = folder;
    this.#query = query;
    this.#time = time;
  }

  /** Gives the report's path. */
  save(markdown: string, browser?: BrowserResult): Promise<string> {
    return this.#withStem((stem) => {
      const path = this.#write(`${stem}.md`, markdown);
      this.#writeMeta(stem, {
        status: "success",
        output_md: `${stem}.md`,
        page_url: browser?.page,
        debug_dir: browser?.folder && projectPath(this.#folder, browser.folder),
        browser_limitation: browser?.limitation,
      });
      return path;
    });
  }

  /** Leaves an earlier report as it is. */
  saveFailure(reason: string): Promise<void> {
    const outcome = { status: "failed", output_md: "", failure_reason: reason };
    return this.#withStem((stem) => this.#writeMeta(stem, outcome));
  }

  /** `C++` and `C#` have one slug, and neither report may replace the other. */
  async #withStem<T>(write: (stem: string) => T): Promise<T> {
    // Windows cannot lock a folder. Each file is still replaced in one step there.
    using lock = Deno.build.os === "windows" ? undefined : Deno.openSync(this.#folder);
    await lock?.lock(true);
    for (let number = 1;; number++) {
      const stem = `local-${this.slug}${number > 1 ? `-${number}` : ""}`;
      if (this.#isOurs(stem)) return write(stem);
    }
  }

  #isOurs(stem: string): boolean {
    const meta = this.#read(stem + META_SUFFIX);
    if (meta !== undefined) return isMetaOf(meta, this.#query);
    // Without a meta file it is either a report, or somebody's `local-setup.md`.
    const markdown = this.#read(`${stem}.md`);
    return markdown === undefined || isReport(markdown);
  }

  /** Empty for what cannot be one of ours: a link, a folder or a huge file. */
  #read(name: string): string | undefined {
    const path = join(this.#folder, name);
    const info = lstatIfPresent(path);
    if (!info) return undefined;
    return info.isFile && info.size <= MIB ? readText(path, { maxBytes: MIB }) : "";
  }

  #write(name: string, text: string): string {
    const path = join(this.#folder, name);
    writeAtomic(path, text, { within: this.#folder, flush: false });
    return path;
  }

  #writeMeta(stem: string, outcome: MetaFields): void {
    const meta = renderMeta({
      mode: "local",
      query_raw: this.#query,
      query_slug: this.slug,
      subagent_type: "none",
      attempts: 1,
      ...outcome,
      generated_at_utc: this.#time.toISOString().replace(/\.\d+Z$/, "Z"),
    });
    this.#write(stem + META_SUFFIX, meta);
  }
}

/** It is flat, so it is written without the YAML library, whose start takes a tenth of a search. */
function renderMeta(fields: MetaFields): string {
  return Object.entries<string | number | undefined>({ version: META_VERSION, ...fields })
    .map(([key, value]) => value === undefined ? "" : `${key}: ${scalar(value)}\n`).join("");
}

/** Whether `meta` is that of `query`, letter case and spacing aside. */
function isMetaOf(meta: string, query: string): boolean {
  const bare = (text: string): string =>
    text.trim().replace(/^(["'])(.*)\1$/, "$2").replace(/\s+/g, " ").trim().toLowerCase();
  const written = /^query_raw:(.*)/m.exec(meta)?.[1];
  return written !== undefined && bare(written) === bare(scalar(query));
}

function scalar(value: string | number): string {
  if (typeof value === "number" || PLAIN.test(value)) return String(value);
  return JSON.stringify(value)
    .replace(UNPRINTABLE, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

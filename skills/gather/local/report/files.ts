/** The report of one query and its meta file. */

import { join } from "node:path";
import { InputError } from "../../../../lib/errors.ts";
import { lstatIfPresent, projectPath } from "../../../../lib/files/paths.ts";
import { MIB, readText } from "../../../../lib/files/text.ts";
import { assertConfined, writeAtomic } from "../../../../lib/files/write.ts";
import type { BrowserResult } from "../../debug/types.ts";
import { Catalogue } from "../../output/catalogue.ts";
import { readMeta, writeMeta } from "../../output/meta.ts";
import { slugOf } from "../../output/names.ts";
import { isReport } from "../own_output.ts";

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
      const path = join(this.#folder, `${stem}.md`);
      assertConfined(this.#folder, path);
      writeAtomic(path, markdown, { within: this.#folder, flush: false });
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
  #withStem<T>(write: (stem: string) => T): Promise<T> {
    return new Catalogue(this.#folder).exclusively(() => {
      for (let number = 1;; number++) {
        const stem = `local-${this.slug}${number > 1 ? `-${number}` : ""}`;
        if (this.#isOurs(stem)) return write(stem);
      }
    });
  }

  #isOurs(stem: string): boolean {
    const plain = (query = ""): string => query.toLowerCase().replace(/\s+/g, " ").trim();
    try {
      const meta = readMeta(this.#folder, stem);
      if (meta) return plain(meta.query_raw) === plain(this.#query);
      // Without a meta file it is either a report, or somebody's `local-setup.md`.
      const path = join(this.#folder, `${stem}.md`);
      return !lstatIfPresent(path)?.isFile ||
        isReport(readText(path, { maxBytes: MIB }));
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  #writeMeta(stem: string, outcome: Record<string, unknown>): void {
    writeMeta(this.#folder, stem, {
      mode: "local",
      query_raw: this.#query,
      query_slug: this.slug,
      subagent_type: "none",
      attempts: 1,
      ...outcome,
      generated_at_utc: this.#time.toISOString().replace(/\.\d+Z$/, "Z"),
    });
  }
}

/** Searching a project for a topic and saving the report. */

import { resolve } from "node:path";
import { InputError, messageOf, rethrowIfDenied } from "../../../lib/errors.ts";
import type { BrowserOptions, BrowserResult } from "../debug/types.ts";
import { createFolder } from "../output/folder.ts";
import { withoutSecretsInUrls } from "../secrets.ts";
import { Corpus, type Unsearched } from "./corpus.ts";
import { find } from "./findings.ts";
import { ReportFiles } from "./report/files.ts";
import type { RankedFile } from "./ranking/rank.ts";
import { renderReport } from "./report/render.ts";

const MAX_FILES = 20;

/** Options of {@linkcode gatherLocal}. */
export interface LocalOptions {
  /** The project's folder. */
  root: string;
  /** The folder for the report. It is created if need be. */
  outputDir: string;
  /** A page to open, whose errors are traced to the project's files. */
  browser?: BrowserOptions;
  /** The clock. */
  now?: () => Date;
}

/** The result of {@linkcode gatherLocal}. */
export interface LocalResult {
  /** The absolute path of the report. */
  output: string;
  /** Up to 20 files that match, best first. */
  files: RankedFile[];
  /** What could not be read. Absent if everything was. */
  unsearched?: Unsearched[];
  /** How the visit to the page went, if one was asked for. */
  browser?: BrowserResult;
}

/**
 * Ranks a project's text files for a query, and writes a report on the best with its meta file.
 *
 * @throws {InputError} If the query is empty, or a folder cannot be used.
 */
export async function gatherLocal(text: string, options: LocalOptions): Promise<LocalResult> {
  const query = withoutSecretsInUrls(text);
  if (query.trim() === "") throw new InputError("Cannot search the project: the query is empty");
  const folder = resolve(options.outputDir);
  const time = options.now?.() ?? new Date();
  createFolder(folder);
  const report = new ReportFiles(folder, { query, time });
  try {
    const corpus = new Corpus(resolve(options.root), folder);
    const debugging = options.browser && await (await import("../debug/debug.ts"))
      .debugPage(options.browser, { corpus, folder, query, slug: report.slug, time });
    // The host and port of a page say nothing about the code.
    const topic = options.browser ? query.replace(/\bhttps?:\/\/[^\s/]*/gi, " ") : query;
    const findings = await find(corpus, { text: topic, suspects: debugging?.suspects ?? [] });
    const markdown = renderReport(query, findings, debugging?.blocks ?? []);
    return {
      output: await report.save(markdown, debugging?.result),
      files: findings.files.slice(0, MAX_FILES)
        .map(({ path, score }) => ({ path, score: Number(score.toPrecision(4)) })),
      ...corpus.unsearched.length > 0 && { unsearched: corpus.unsearched },
      ...debugging && { browser: debugging.result },
    };
  } catch (error) {
    rethrowIfDenied(error);
    await report.saveFailure(messageOf(error));
    throw error;
  }
}

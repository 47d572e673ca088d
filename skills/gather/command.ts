/** The command line of gather. */

import { helpText } from "../../lib/command/parse.ts";
import { type CommandSpec, JSON_OPTION } from "../../lib/command/spec.ts";
import type { ExitCode } from "../../lib/errors.ts";
import type { Skill } from "../../lib/skill.ts";
import type { Io } from "../../lib/terminal/io.ts";
import { ALL_FORMATS } from "./google/link.ts";
import { grant } from "./grant.ts";
import { modeOf } from "./mode.ts";
import { settleFolder } from "./output/folder.ts";

const command: CommandSpec = {
  name: "gather",
  summary: "Turn URLs, searches and local topics into Markdown that can be cited",
  operands: [{
    name: "[input...]",
    help: "URLs, text with URLs in it, gathered files to fetch again, or - for stdin; or the query",
  }],
  options: [
    { flags: "-o, --output-dir <folder>", help: "where to write (default: .cwf/projects)" },
    { flags: "--format <format>", help: "the export format of Google files", choices: ALL_FORMATS },
    { flags: "--allow-private <url>", help: "fetch this one private URL", repeatable: true },
    { flags: "--refresh", help: "fetch the whole output folder again and say what changed" },
    { flags: "--timeout <seconds>", help: "the time allowed for a page or a call (default: 30)" },
    { flags: "--search", help: 'search the web; "code" before the query searches code' },
    { flags: "--news", help: "search news" },
    { flags: "--deep", help: "search in depth and print each page's content" },
    { flags: "--backend <name>", help: "the search service", choices: ["tavily", "exa"] },
    { flags: "--topic <topic>", help: "the search topic", choices: ["general", "news", "finance"] },
    {
      flags: "--time-range <range>",
      help: "how far back to search",
      choices: ["day", "week", "month", "year", "any"],
    },
    { flags: "--tokens <count>", help: "the size of a code search's result, 1000 to 50000" },
    { flags: "--if-no-key <action>", help: "without a search key", choices: ["skip", "setup"] },
    { flags: "--local", help: "search this project's files and write a report" },
    { flags: "--page <url>", help: "the page to open for a browser-debugging query" },
    JSON_OPTION,
    { flags: "--from-stdin <url>", help: "a URL read from stdin", hidden: true },
    { flags: "--default-dir <folder>", help: "the project's own output folder", hidden: true },
    { flags: "--handler <name>", help: "a handler that some target needs", hidden: true },
    { flags: "--open-range <range>", help: "a private range that is in use", hidden: true },
  ],
  notes: `Supported URLs: Google Docs, Slides and Sheets; Slack threads; Notion pages; GitHub pull
requests, issues and repositories; any other web page, PDF or text.

Variables:
  CWF_GATHER_OUTPUT_DIR   the output folder; CWF_GATHER_GOOGLE_OUTPUT_DIR and
                          CWF_GATHER_NOTION_OUTPUT_DIR set it for one service
  TAVILY_API_KEY          web search, and extracting pages (https://app.tavily.com)
  EXA_API_KEY             code search (https://dashboard.exa.ai)
  LOREKIT_BROWSER         the Chromium or Chrome for --page, if it is not on PATH
  SLACK_BOT_TOKEN, NOTION_API_KEY, GITHUB_TOKEN

A search query goes to an outside service: keep confidential code out of it.

Exit codes: 0 done, 1 a target or the search failed, 2 could not run, 3 a search key is missing.`,
  examples: [
    "lorekit gather https://docs.deno.com/runtime/fundamentals/security/",
    "lorekit gather https://github.com/denoland/deno/issues/1 --output-dir docs/sources",
    "lorekit gather http://localhost:3000/docs --allow-private http://localhost:3000/docs",
    "lorekit gather < meeting-notes.txt",
    "lorekit gather --refresh",
    'lorekit gather --search --news "deno release"',
    'lorekit gather --search code "retry with backoff"',
    'lorekit gather --local "how are refunds retried"',
    'lorekit gather --local "console error in the cart" --page http://localhost:3000/cart',
  ],
};

function printUsage(io: Io): ExitCode {
  io.out(helpText(command));
  return 0;
}

/** The gather skill. */
export const skill: Skill = {
  command,
  grant,
  async settle(invocation, io) {
    const mode = modeOf(invocation);
    if (mode === "local") return await settleFolder(invocation, io);
    if (mode !== "urls") return [];
    return await (await import("./url_mode/settle.ts")).settleUrls(invocation, io);
  },
  async run(invocation, io) {
    switch (modeOf(invocation)) {
      case "help":
        return printUsage(io);
      case "search":
        return await (await import("./search/run.ts")).runSearch(invocation, io);
      case "local":
        return await (await import("./local/run.ts")).runLocal(invocation, io);
      case "urls":
        return await (await import("./url_mode/run.ts")).runUrls(invocation, io) ?? printUsage(io);
    }
  },
};

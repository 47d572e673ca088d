/** The command line of collect-evidence. */

import { JSON_OPTION } from "../../lib/command/spec.ts";
import type { Skill } from "../../lib/skill.ts";
import { grant } from "./grant.ts";

/** Prints the evidence bundle for a pull request. */
export const skill: Skill = {
  command: {
    name: "collect-evidence",
    summary: "Print all the evidence behind a pull request as JSON, changing nothing",
    operands: [{
      name: "[pull-request...]",
      help: "its number or URL; several give one bundle a line",
    }],
    options: [
      { flags: "--repo <owner/repo>", help: "default: GITHUB_REPOSITORY, then the origin remote" },
      {
        flags: "--merged-since <date>",
        help: "every pull request merged since then, one bundle a line",
      },
      {
        flags: "--discover",
        help: "without a manifest comment, find the links in the pull request",
      },
      { flags: "--print-manifest", help: "print the manifest comment to post; implies --discover" },
      JSON_OPTION,
    ],
    notes: [
      "Tokens: GITHUB_TOKEN or GH_TOKEN; optionally LINEAR_API_KEY, SLACK_BOT_TOKEN, NOTION_API_KEY.",
      "Exits 0 if all the evidence is sufficient, 1 if not, and 2 if it could not run.",
    ].join("\n"),
    examples: [
      "lorekit collect-evidence 42",
      "lorekit collect-evidence https://github.com/acme/shop/pull/42 --discover",
      "lorekit collect-evidence --merged-since 2026-01-01 --discover > bundles.jsonl",
      "lorekit collect-evidence 42 --repo acme/shop --print-manifest",
    ],
  },
  grant: (_invocation, surroundings) => grant(surroundings),
  run: async (invocation, io) => await (await import("./print.ts")).printEvidence(invocation, io),
};

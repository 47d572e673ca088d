/** Commands that find atoms and learn from their use. */

import { CATEGORY } from "./atoms.ts";
import { ID_OPERAND, type Subcommand } from "./subcommand.ts";

const usage = () => import("../handlers/usage.ts");

export const query: Subcommand = {
  name: "query",
  summary: "Search active atoms, and check each hit against the disk",
  operands: [{ name: "<text...>", help: "any text; there is no query syntax" }],
  freeText: true,
  options: [
    { flags: "--limit <count>", help: "the most hits to give; default 10" },
    { ...CATEGORY, help: "only this category" },
  ],
  examples: ['lorekit knowl query "payment retries" --limit 3'],
  needs: () => ({ model: "use" }),
  load: async () => (await import("../handlers/search.ts")).query,
};

export const embed: Subcommand = {
  name: "embed",
  summary: "Turn on search by meaning: fetch a sentence model once and index the atoms",
  options: [
    { flags: "--model-dir <folder>", help: "take the ONNX model and tokenizer.json from here" },
    { flags: "--runtime-dir <folder>", help: "take onnxruntime-web from this unpacked package" },
    { flags: "--off", help: "go back to search by words, and drop the vectors" },
  ],
  notes: "It downloads all-MiniLM-L6-v2 (24 MB) from huggingface.co and its runtime (145 MB\n" +
    "unpacked) from npm. If it is stopped, it goes on from there when run again.",
  examples: ["lorekit knowl embed", "lorekit knowl embed --model-dir ~/models/all-MiniLM-L6-v2"],
  needs: (invocation) => invocation.has("off") ? {} : { model: "install" },
  load: async () => (await import("../handlers/embed.ts")).embed,
};

export const about: Subcommand = {
  name: "about",
  summary: "List what is known about a file, folder or symbol",
  operands: [{ name: "<locator>", help: "a path or any locator" }],
  examples: ["lorekit knowl about src/pay.ts", "lorekit knowl about symbol://src/pay.ts#charge"],
  load: async () => (await import("../handlers/search.ts")).about,
};

export const feedback: Subcommand = {
  name: "feedback",
  summary: "Log what became of a retrieved atom; with no flag, that it was rejected",
  operands: [ID_OPERAND],
  options: [
    { flags: "--used", help: "it was acted on" },
    { flags: "--useful", help: "it helped" },
    { flags: "--caused-correction", help: "it was wrong, and work had to be corrected" },
  ],
  examples: ["lorekit knowl feedback 3f2a9c1e --used --useful"],
  load: async () => (await usage()).feedback,
};

export const access: Subcommand = {
  name: "access",
  summary: "List frequently used, stale and correction-causing atoms",
  examples: ["lorekit knowl access"],
  load: async () => (await usage()).access,
};

export const gc: Subcommand = {
  name: "gc",
  summary: "Preview the purging of duplicates and the archiving of old state",
  options: [
    { flags: "--apply", help: "act instead of previewing" },
    { flags: "--stale-days <days>", help: "archive state untouched for this long; default 60" },
    { flags: "--compress-days <days>", help: "compress what is archived this long; default 30" },
    { flags: "--min-bytes <bytes>", help: "compress only content this large; default 180" },
    { flags: "--ignore-access", help: "do not spare hot atoms" },
  ],
  notes: "An atom is hot after three retrievals, or one in the last 21 days.",
  examples: ["lorekit knowl gc", "lorekit knowl gc --apply"],
  load: async () => (await usage()).gc,
};

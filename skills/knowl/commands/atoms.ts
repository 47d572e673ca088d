/** Commands that write and show atoms. */

import type { OptionSpec } from "../../../lib/command/spec.ts";
import { CATEGORIES, FRESHNESSES, PROVENANCES, STATUSES, TIERS } from "../atoms/atom.ts";
import { ID_OPERAND, type Subcommand } from "./subcommand.ts";

const writing = () => import("../handlers/write_atoms.ts");
const reading = () => import("../handlers/read_atoms.ts");

export const CATEGORY: OptionSpec = {
  flags: "--category <category>",
  help: "the kind of thing it says",
  choices: CATEGORIES,
};

const FIELDS: OptionSpec[] = [
  CATEGORY,
  { flags: "--title <title>", help: "one line" },
  { flags: "--content <markdown>", help: "what is known" },
  { flags: "--evidence <locator>", help: "what it rests on; see below", repeatable: true },
  { flags: "--path <path>", help: "a file, folder or glob that it is about", repeatable: true },
  { flags: "--guidance", help: "advice for its paths: it reminds, and never needs a review" },
  { flags: "--tag <tag>", help: "a label", repeatable: true },
  { flags: "--source <text>", help: "where it comes from" },
  { flags: "--source-commit <sha>", help: "the commit it comes from" },
  { flags: "--reasoning <text>", help: "why it holds" },
  { flags: "--alternative <text>", help: "what else was considered", repeatable: true },
  { flags: "--confidence <number>", help: "from 0 to 1" },
  { flags: "--provenance <how>", help: "how it came to be known", choices: PROVENANCES },
  { flags: "--tier <tier>", help: "whether anyone has confirmed it", choices: TIERS },
];

const LOCATORS = `Evidence is [RELATIONSHIP:]LOCATOR.
  RELATIONSHIP  supports (the default), contradicts or derived_from
  LOCATOR       symbol://src/a.ts#Class.method, a path, a URL or TYPE:value
                part of a file: src/a.ts#auth.session, src/a.ts:10-20, README.md#Limits,
                app.yaml#limits.seats, schema.prisma#User
  TYPE          file, symbol, commit, test, command, url, user or agent`;

export const store: Subcommand = {
  name: "store",
  summary: "Store an atom; the same category, title and content give the same id",
  options: FIELDS,
  notes: `--category, --title and --content are required.\n\n${LOCATORS}`,
  examples: [
    'lorekit knowl store --category constraint --title "Retry limit" \\\n' +
    '    --content "A payment is tried three times." --evidence symbol://src/pay.ts#charge',
  ],
  load: async () => (await writing()).store,
};

export const update: Subcommand = {
  name: "update",
  summary: "Change an atom, which keeps its id",
  operands: [ID_OPERAND],
  options: [
    ...FIELDS,
    { flags: "--status <status>", help: "any but active retires it", choices: STATUSES },
    { flags: "--freshness <freshness>", help: "set the flag by hand", choices: FRESHNESSES },
    { flags: "--no-guidance", help: "let changes flag it again" },
    { flags: "--remove-evidence <locator>", help: "take evidence away", repeatable: true },
    { flags: "--remove-path <path>", help: "take a path away", repeatable: true },
    { flags: "--remove-tag <tag>", help: "take a tag away", repeatable: true },
  ],
  notes: `Repeatable flags add to the atom's lists. Only "reviewed" re-anchors.\n\n${LOCATORS}`,
  examples: ['lorekit knowl update 3f2a9c1e --content "A payment is tried five times."'],
  load: async () => (await writing()).update,
};

export const supersede: Subcommand = {
  name: "supersede",
  summary: "Retire an atom in favour of another",
  operands: [ID_OPERAND, { name: "[successor]", help: "the atom that replaces it" }],
  options: [{ flags: "--by <successor>", help: "the same as the second operand" }],
  examples: ["lorekit knowl supersede 3f2a9c1e 7b3115ef"],
  load: async () => (await writing()).supersede,
};

const SINCE: OptionSpec = {
  flags: "--since <ref>",
  help: "default: what pr last compared this branch with, or the default branch",
};

export const reviewed: Subcommand = {
  name: "reviewed",
  summary: "Say that atoms hold for the code as it is: re-anchor them and clear their flags",
  operands: [{ name: "[id...]", help: "atoms' ids, or their first digits" }],
  options: [
    { flags: "--all", help: "every atom that is flagged or stale" },
    { flags: "--possible", help: "every atom whose flag is not likely" },
    { flags: "--reason <text>", help: "why they still hold" },
    SINCE,
  ],
  notes: "It also settles a merge conflict that two reviews left in an atom.",
  examples: [
    "lorekit knowl reviewed 3f2a9c1e",
    'lorekit knowl reviewed --possible --reason "Only logging changed"',
  ],
  needs: (invocation) => ({ git: invocation.has("all") || invocation.has("possible") }),
  load: async () => (await import("../handlers/review.ts")).reviewed,
};

export const review: Subcommand = {
  name: "review",
  summary: "Walk through the flags at a terminal, each with the lines that changed",
  options: [SINCE],
  examples: ["lorekit knowl review"],
  needs: () => ({ git: true }),
  load: async () => (await import("../handlers/review.ts")).review,
};

export const list: Subcommand = {
  name: "list",
  summary: "List atoms",
  options: [
    { ...CATEGORY, help: "only this category" },
    { flags: "--status <status>", help: "default: active", choices: [...STATUSES, "all"] },
    { flags: "--all", help: "the same as --status all" },
    { flags: "--freshness <freshness>", help: "only this freshness", choices: FRESHNESSES },
    { flags: "--tag <tag>", help: "only atoms with this tag" },
  ],
  examples: ["lorekit knowl list --freshness needs_review"],
  load: async () => (await reading()).list,
};

export const show: Subcommand = {
  name: "show",
  summary: "Show one atom",
  operands: [ID_OPERAND],
  examples: ["lorekit knowl show 3f2a9c1e"],
  load: async () => (await reading()).show,
};

export const evidence: Subcommand = {
  name: "evidence",
  summary: "Check an atom's evidence: current, moved, stale or untracked",
  operands: [ID_OPERAND],
  examples: ["lorekit knowl evidence 3f2a9c1e --json"],
  load: async () => (await reading()).evidence,
};

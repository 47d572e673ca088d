/**
 * A query through the MCP server over 10,000 atoms, as the SDK's client sees it, against an empty
 * `deno run`. Each atom is anchored to a function of its own in a generated project.
 * @module
 */

// @ts-types="@modelcontextprotocol/sdk/client/index"
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { initProject } from "../../skills/knowl/init.ts";
import { scratchFolder } from "../_script.ts";
import {
  type Cost,
  emptyDenoRun,
  measure,
  median,
  repoPath,
  reportRatio,
  timeCall,
} from "./_harness.ts";
import { letFilesSettle, storeAtoms } from "./_knowl_project.ts";

const ATOMS = 10_000;
const FUNCTIONS_PER_FILE = 20;
const QUERIES_PER_ROUND = 100;

const VERBS =
  ("charge refund cancel approve reserve ship audit export merge renew suspend verify " +
    "archive split quote settle notify import rank expire").split(" ");
const NOUNS = ("Invoice Order Coupon Parcel Wallet Ledger Basket Account Voucher Payout Ticket " +
  "Review Supplier Contract Booking Receipt Customer Warranty Shipment Discount Session Dispute " +
  "Catalogue Mandate Deposit").split(" ");

function writeProject(root: string): void {
  Deno.mkdirSync(`${root}/src`);
  for (let file = 0; file < ATOMS / FUNCTIONS_PER_FILE; file++) {
    const functions = VERBS.map((verb, at) =>
      `export function ${verb}${NOUNS[file % NOUNS.length]}(amount: number): number {\n` +
      `  return amount * ${file} + ${at};\n}\n`
    );
    Deno.writeTextFileSync(`${root}/src/part${file}.ts`, functions.join("\n"));
  }
}

/** By turns one word, two words and a question. A word is in 400 or 500 of the atoms. */
function queryAt(at: number): string {
  const [verb, noun] = [VERBS[at % VERBS.length], NOUNS[at * 7 % NOUNS.length]];
  return [noun, `${verb} ${noun}`, `how do we ${verb} a ${noun} that is overdue?`][at % 3];
}

async function medianQuery(client: Client, wording: (at: number) => string): Promise<Cost> {
  const times: number[] = [];
  for (let at = 0; at < QUERIES_PER_ROUND; at++) {
    const query = wording(at);
    const { ms } = await timeCall(async () => {
      const { content } = await client.callTool({ name: "knowl_query", arguments: { query } });
      const [{ text }] = content as { text: string }[];
      if (JSON.parse(text).atoms.length !== 10) throw new Error(`"${query}" gave ${text}`);
    });
    times.push(ms);
  }
  return { ms: median(times) };
}

using scratch = scratchFolder();
const root = scratch.path;
const client = new Client({ name: "bench", version: "1" });
try {
  writeProject(root);
  initProject(root);
  await storeAtoms(root, ATOMS);
  await letFilesSettle();
  const args = ["run", "-A", repoPath("cli/main.ts"), "knowl", "serve", root];
  await client.connect(
    new StdioClientTransport({ command: Deno.execPath(), args, env: Deno.env.toObject() }),
  );
  const { baseline, usual, everywhere } = await measure({
    baseline: emptyDenoRun,
    usual: () => medianQuery(client, queryAt),
    everywhere: () => medianQuery(client, () => "idempotent"),
  });
  const against = { baseline, baselineName: "an empty deno run", target: 0.25 };
  reportRatio("MCP query, 10,000 atoms", { cost: usual, ...against });
  reportRatio("the same, for a word in every atom", { cost: everywhere, ...against });
} finally {
  await client.close();
}

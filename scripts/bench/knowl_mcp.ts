/**
 * A query through the MCP server over 10,000 atoms, as the SDK's client sees it, against an empty
 * `deno run`. Each atom is anchored to a function of its own in a generated project.
 *
 * Then the same after `embed`, which this runs. The model embeds a few atoms and the rest get copies
 * of their vectors, since that saves minutes and a query compares every vector all the same.
 * @module
 */

// @ts-types="@modelcontextprotocol/sdk/client/index"
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { modelInUse, useModel } from "../../skills/knowl/embedding/setting.ts";
import { initProject } from "../../skills/knowl/init.ts";
import { Store } from "../../skills/knowl/store.ts";
import { scratchFolder } from "../_script.ts";
import {
  type Cost,
  emptyDenoRun,
  measure,
  median,
  repoPath,
  reportMemory,
  reportRatio,
  timeCall,
  timeLorekit,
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

/** Takes the model that `embed` gives an empty project. One query then embeds as many as it may. */
async function embedSome(root: string): Promise<void> {
  using empty = scratchFolder();
  initProject(empty.path);
  await timeLorekit(["knowl", "embed"], { cwd: empty.path });
  using from = new Store(empty.path);
  using to = new Store(root);
  useModel(to.vault.db, modelInUse(from.vault.db));
  await timeLorekit(["knowl", "query", "rule"], { cwd: root });
}

/** Gives each atom that has no vectors a row of its own, filled from an atom that has. */
function copyVectors(root: string): void {
  using store = new Store(root);
  store.vault.db.exec(`
    CREATE TEMP TABLE samples AS SELECT bytes FROM vectors;
    INSERT INTO vectors SELECT key, bytes FROM atom_files
      JOIN samples ON samples.rowid = 1 + key % (SELECT count(*) FROM samples);
    INSERT INTO embedded_atoms SELECT NULL, key, key, id, 'fact' FROM atom_files
      WHERE key NOT IN (SELECT key FROM embedded_atoms)`);
}

/** Runs `work` against a server, and gives the peak memory of that too. */
async function serving<T>(root: string, work: (client: Client) => Promise<T>): Promise<T & Cost> {
  const peak = `${root}/peak`;
  const serve = [Deno.execPath(), "run", "-A", repoPath("cli/main.ts"), "knowl", "serve", root];
  const args = ["--format=%M", `--output=${peak}`, ...serve];
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: "time", args, env: Deno.env.toObject() }),
  );
  const result = await work(client).finally(() => client.close());
  return { ...result, ms: NaN, megabytes: Number(Deno.readTextFileSync(peak)) / 1024 };
}

function timeQueries(client: Client): Promise<Record<"baseline" | "usual" | "everywhere", Cost>> {
  return measure({
    baseline: emptyDenoRun,
    usual: () => medianQuery(client, queryAt),
    everywhere: () => medianQuery(client, () => "idempotent"),
  });
}

using scratch = scratchFolder();
const root = scratch.path;
writeProject(root);
initProject(root);
await storeAtoms(root, ATOMS);
await letFilesSettle();
const byWords = await serving(root, timeQueries);
await embedSome(root);
copyVectors(root);
const fused = await serving(root, timeQueries);

for (const [name, costs, target] of [["", byWords, 0.25], [" embedded", fused, 2]] as const) {
  const against = { baseline: costs.baseline, baselineName: "an empty deno run", target };
  reportRatio(`MCP query, 10,000${name} atoms`, { cost: costs.usual, ...against });
  reportRatio("the same, for a word in every atom", { cost: costs.everywhere, ...against });
}
reportMemory("the server, with the model", fused, 400);

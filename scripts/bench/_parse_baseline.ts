/**
 * The baseline of the parsing benchmarks: reads and parses a folder's source files on one thread
 * and does nothing with the trees.
 *
 *     deno run -A scripts/bench/_parse_baseline.ts FOLDER
 * @module
 */
import { contentSkip, walkProject } from "../../lib/files/walk.ts";
import { loadGrammar } from "../../lib/syntax/grammars.ts";
import { languageOf, SOURCE_EXTENSIONS } from "../../lib/languages/table.ts";
import { MAX_SOURCE_BYTES } from "../../lib/syntax/limits.ts";

const [root] = Deno.args;
if (root === undefined) {
  console.error("Usage: _parse_baseline.ts FOLDER");
  Deno.exit(2);
}

const parsed = { files: 0, bytes: 0 };
for (const { path, size } of walkProject(root, { extensions: SOURCE_EXTENSIONS }).files) {
  const language = languageOf(path);
  if (!language || size > MAX_SOURCE_BYTES) continue;
  const text = Deno.readTextFileSync(`${root}/${path}`);
  // The product skips these, so parsing them would flatter it.
  if (contentSkip(path, text)) continue;
  (await loadGrammar(path)).parser.parse(text)?.delete();
  parsed.files++;
  parsed.bytes += size;
}
console.log(JSON.stringify(parsed));

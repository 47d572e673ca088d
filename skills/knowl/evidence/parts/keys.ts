/** The keys of YAML and JSON, named by their path with dots: `jobs.test.steps.0`. */

import { lineFinder } from "../../../../lib/text/lines.ts";
import type { PartFormat } from "./part.ts";

export const format: PartFormat = {
  noun: "key",
  spelling: (name) =>
    name.replace(/\[(\d+)\]/g, ".$1").replace(/^[/.]|"/g, "").replaceAll("/", "."),
  async partsOf({ path, text }) {
    const entries = /\.ya?ml$/i.test(path)
      ? (await import("../../../../lib/yaml.ts")).yamlEntries(text)
      : (await import("../../../../lib/jsonc.ts")).jsonEntries(text);
    const lineAt = lineFinder(text);
    return entries?.map(({ path, start, end, canonical }) => (
      { name: path.join("."), line: lineAt(start), endLine: lineAt(end - 1), essence: canonical }
    ));
  },
};

import { printJson } from "../../../lib/terminal/io.ts";
import { counted, oneLine } from "../../../lib/terminal/text.ts";
import { projectStatus } from "../atoms/status.ts";
import type { Handler } from "../commands/subcommand.ts";
import { changeSetting, CONFIG_KEYS, getSetting, type Setting } from "../config.ts";
import { ignoredAtomsWarning, initProject } from "../init.ts";
import { initRoot, KNOWL_FOLDER } from "../project.ts";
import { Store } from "../store.ts";
import { printLines, problemLine, remark, reporting } from "./session.ts";

const FILL_IT =
  'To fill it from your agent instructions and decision records, run "lorekit knowl propose".';

export const init: Handler = async (invocation, io) => {
  const result = initProject(initRoot(io.cwd, invocation.operands[0]));
  using store = new Store(result.root);
  await store.operate(() => store.atoms.sync());
  const warning = ignoredAtomsWarning(result.root);
  if (warning) remark(io, warning);
  const place = oneLine(`${KNOWL_FOLDER} in ${result.root}`);
  if (invocation.has("json")) printJson(io, result);
  else {printLines(
      io,
      result.created ? [`Set up ${place}. Commit it.`, FILL_IT] : [`Found ${place}.`],
    );}
  return 0;
};

export const status = reporting({
  quiet: true,
  run: projectStatus,
  text: (status, paint) => [
    `${counted(status.atoms, "atom")} in ${oneLine(status.root)}`,
    ...Object.entries({
      Status: status.byStatus,
      Category: status.byCategory,
      Freshness: status.byFreshness,
      Evidence: status.evidence,
    }).flatMap(([label, counts]) => {
      const parts = Object.entries(counts).flatMap(([key, count]) =>
        count ? `${count} ${key}` : []
      );
      return parts.length > 0 ? `  ${label.padEnd(11)}${parts.join(", ")}` : [];
    }),
    ...status.problems.map((problem) => `${paint("red", "Malformed")}: ${problemLine(problem)}`),
    ...status.warnings.map((warning) => `${paint("yellow", "Warning")}: ${oneLine(warning)}`),
  ],
});

export const config = reporting<Setting | Setting[]>({
  quiet: true,
  run(store, { subcommand, operands: [key, value] }) {
    const { root } = store;
    if (subcommand !== "config get") return store.writing(() => changeSetting(root, key, value));
    return key ? getSetting(root, key) : CONFIG_KEYS.map((each) => getSetting(root, each));
  },
  text: (result) =>
    Array.isArray(result)
      ? result.map((setting) => `${setting.key} = ${valueText(setting)}`)
      : [valueText(result)],
});

function valueText(setting: Setting): string {
  return setting.value === null ? `${setting.default} (not set)` : String(setting.value);
}

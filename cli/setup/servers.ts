/** lorekit's entry in a host's list of MCP servers. */

import { parse, stringify } from "smol-toml";
import { fieldsOf, type Mapping } from "../../lib/mapping.ts";
import type { ServerList } from "../../skills/knowl/hook/hosts/host.ts";
import { asObject, changeJson } from "./json_settings.ts";

const NAME = "lorekit";
const BY_PATH = /skills[\\/]knowl[\\/]main\.ts serve|[\\/]\S* knowl serve/;

/** Whether `setup` may write the entry: it is missing, or holds the paths of an earlier install. */
export function isReplaceable(entry: unknown): boolean {
  const { command, args = [] } = fieldsOf(entry);
  return entry === undefined || BY_PATH.test([command, args].flat().join(" "));
}

/** The list's text after `change`, which is given lorekit's entry and gives it anew, or not at all. */
export function changeServer(
  text: string | undefined,
  list: ServerList,
  change: (entry: Mapping | undefined) => Mapping | undefined,
): string | undefined {
  const inSettings = (settings: Mapping): void => {
    const servers = asObject(settings[list.key] ?? {}, `"${list.key}"`);
    const entry = NAME in servers ? asObject(servers[NAME], `"${list.key}.${NAME}"`) : undefined;
    const changed = change(entry);
    if (changed) settings[list.key] = Object.assign(servers, { [NAME]: changed });
    else if (entry) {
      delete servers[NAME];
      if (Object.keys(servers).length === 0) delete settings[list.key];
    }
  };
  return list.path.endsWith(".toml")
    ? changeToml(text, { key: list.key, change: inSettings })
    : changeJson(text, { change: inSettings, hasComments: list.hasComments });
}

/** Only lorekit's own table is rewritten, since printing the whole would lose its comments. */
function changeToml(
  text: string | undefined,
  { key, change }: { key: string; change(settings: Mapping): void },
): string | undefined {
  const entryIn = (settings: Mapping): unknown => fieldsOf(settings[key])[NAME];
  const settings: Mapping = parse(text ?? "");
  const before = JSON.stringify(entryIn(settings));
  change(settings);
  const entry = entryIn(settings);
  if (JSON.stringify(entry) === before) return text;
  // Up to its last line that is no comment: a comment after that is about the next table.
  const table = String.raw`^\[${key}\.${NAME}(\..*)?\].*\n?((\s*#.*\n)*\s*[^\s[#].*\n?)*\n?`;
  const others = (text ?? "").replace(new RegExp(table, "gm"), "").trimEnd();
  const own = entry ? stringify({ [key]: { [NAME]: entry } }).trim() : "";
  const changed = [others, own].filter(Boolean).join("\n\n");
  if (JSON.stringify(entryIn(tryParse(changed))) !== JSON.stringify(entry)) {
    throw new Error(`it lists its servers inline, and not as tables such as [${key}.${NAME}]`);
  }
  return changed ? `${changed}\n` : undefined;
}

function tryParse(text: string): Mapping {
  try {
    return parse(text);
  } catch {
    return {};
  }
}

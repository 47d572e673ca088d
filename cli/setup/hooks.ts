/** lorekit's entries in a host's lists of hooks. Every other hook stays where it is. */

import { isMapping, type Mapping } from "../../lib/mapping.ts";
import { startsOurHook } from "../../skills/knowl/hook/hosts/installed.ts";
import { asObject } from "./json_settings.ts";

/** Makes each of `entries` lorekit's one hook for its event, and takes lorekit out of other events. */
export function setHooks(settings: Mapping, entries: Readonly<Record<string, Mapping>>): void {
  const hooks = asObject(settings.hooks ?? {}, '"hooks"');
  const before = JSON.stringify(hooks);
  for (const event of new Set([...Object.keys(hooks), ...Object.keys(entries)])) {
    const [list, wanted] = [hooks[event] ?? [], entries[event]];
    if (!Array.isArray(list)) {
      if (wanted) throw new Error(`"hooks.${event}" is not a list`);
      continue;
    }
    const ours = list.filter(holdsOurs);
    if (ours.length === 0 && !wanted) continue;
    // Codex approves a hook by its place in the list, so one that is right is not moved.
    if (JSON.stringify(ours) === JSON.stringify([wanted])) continue;
    const changed = [...list.flatMap(withoutOurs), ...wanted ? [wanted] : []];
    if (changed.length > 0) hooks[event] = changed;
    else delete hooks[event];
  }
  if (JSON.stringify(hooks) === before) return;
  if (Object.keys(hooks).length > 0) settings.hooks = hooks;
  else delete settings.hooks;
}

function holdsOurs(entry: unknown): boolean {
  return startsOurHook(JSON.stringify(entry));
}

/** An entry is a hook, or a group of them under one matcher. */
function withoutOurs(entry: unknown): unknown[] {
  if (!holdsOurs(entry)) return [entry];
  if (!isMapping(entry) || !Array.isArray(entry.hooks)) return [];
  const hooks = entry.hooks.filter((hook) => !holdsOurs(hook));
  return hooks.length > 0 ? [{ ...entry, hooks }] : [];
}

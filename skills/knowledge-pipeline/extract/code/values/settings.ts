/** Finds reads of the environment that come with a default, inside functions too. */
import { defaultedSetting, settingName } from "../../../../../lib/model/fold/settings.ts";
import type { Assignment, Compound, Declaration, If, Node } from "../../../../../lib/model/form.ts";
import {
  childrenOf,
  dottedName,
  is,
  operandsOf,
  reference,
} from "../../../../../lib/model/nodes.ts";
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";
import { shortened } from "./shorten.ts";
import type { Site } from "./sites.ts";

/** A setting and its default. */
export interface Setting {
  name: string;
  value: Node;
  /** That of the variable or entry which takes the value, however the value is wrapped. */
  line: number;
  scope?: string;
}

type Defaulted = Pick<Setting, "name" | "value">;

/** Collects the settings of one file, as its nodes are shown to it. */
export class SettingsFinder {
  readonly found: Setting[] = [];
  #assigned: Declaration | Assignment | undefined;

  constructor(readonly file: ParsedFile) {}

  /** Notes the default that `node` gives, if it gives one. */
  notice(node: Compound, site: Site): void {
    if (node.kind === "declaration" || node.kind === "assign") this.#assigned = node;
    const setting = node.kind === "if" ? fallback(node, this.#assigned) : withDefault(node);
    if (!setting) return;
    const value = shortened(setting.value, this.file);
    const line = node.kind === "if" ? (node.then[0] as Assignment).line : holderLine(node, site);
    this.found.push({ name: setting.name, value, line: line ?? 1, scope: site.scope || undefined });
  }
}

function withDefault(node: Node): Defaulted | undefined {
  if (is(node, "call")) return defaultedSetting(node);
  if (!is(node, "operation")) return undefined;
  const { operator, args: [read, second, third] } = node;
  if (operator !== "??" && operator !== "||" && operator !== "?:") return undefined;
  const name = settingName(read);
  if (name === undefined || (operator === "?:" && name !== settingName(second))) return undefined;
  // Many objects are called `env`, but only the environment's keys are capitals.
  if (!/^[A-Z]/.test(name) && !holds(read, (it) => is(it, "call") || !!operandsOf(it, "[]"))) {
    return;
  }
  if (holds(read, (it) => is(it, "call") && !!defaultedSetting(it))) return undefined;
  return { name, value: operator === "?:" ? third : second };
}

function holds(node: Node, test: (node: Node) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => holds(child, test));
}

/** Without an operator for it: `x := os.Getenv("X"); if x == "" { x = "30" }`. */
function fallback(branch: If, read?: Declaration | Assignment): Defaulted | undefined {
  const [variable, blank] = operandsOf(branch.condition, "==") ?? [];
  const [then] = branch.then;
  if (blank !== "" || !is(variable, "name") || !is(then, "assign") || !read) return undefined;
  const targets = [then.target, is(read, "assign") ? read.target : reference([read.name])];
  const name = targets.every((it) => dottedName(it) === variable.name) && settingName(read.value);
  return name ? { name, value: then.value } : undefined;
}

function holderLine(read: Compound, { ancestors }: Site): number | undefined {
  let node = read;
  for (const parent of ancestors.toReversed()) {
    if (parent.kind === "table") return parent.entries.find(({ value }) => value === node)?.line;
    if (/^(declaration|assign|jump)$/.test(parent.kind)) return parent.line;
    if (!/^(call|access|operation|list)$/.test(parent.kind)) break;
    node = parent;
  }
  return node.line;
}

/** Walks a module, and tells of each node where it stands. */
import type { Language } from "../../../../../lib/languages/language.ts";
import type { Compound, Module, Node } from "../../../../../lib/model/form.ts";
import { forEachChild, has, isScalar } from "../../../../../lib/model/nodes.ts";
import type { ParsedFile } from "../../../../../lib/syntax/parser.ts";

const IDENTIFIER = /^[\p{L}\d_$]+$/u;

/** Where the node that is being visited stands. It changes as the walk goes on. */
export class Site {
  /** The nodes around it, outermost first. */
  readonly ancestors: Compound[] = [];

  constructor(readonly language: Language) {}

  /** Whether it lies in a function. */
  get inFunction(): boolean {
    return this.ancestors.some(({ kind }) => kind === "function");
  }

  /** The names of the declarations around it, joined with dots. */
  get scope(): string {
    const { habits, lookup } = this.language;
    const valuesHoldCode = !habits?.staticTopLevel && !lookup.declaresByAssigning;
    return this.ancestors.flatMap((node, at) => {
      if (node.kind === "table") {
        const inner = this.ancestors[at + 1];
        const entry = inner?.kind === "function" &&
          node.entries.find((it) => it.start === inner.start);
        return entry ? [`${entry.key}`] : [];
      }
      if (node.kind !== "declaration" || node.declares === "parameter") return [];
      if (
        has(node, "assigned") || has(node, "variant") ||
        (node.declares === "value" && !valuesHoldCode)
      ) return [];
      const names = node.owner && !lookup.importsPackages ? [node.owner, node.name] : [node.name];
      return names.flatMap((name) => name.split("."));
    }).filter((name) => IDENTIFIER.test(name)).join(".");
  }
}

/** Calls `visit` on every node but names, parents first. It returns `false` to skip what is inside. */
export function walkSites(
  { body }: Module,
  { language }: ParsedFile,
  visit: (node: Compound, site: Site) => boolean | void,
): void {
  const site = new Site(language);
  function enter(node: Node): void {
    if (isScalar(node) || node.kind === "name" || visit(node, site) === false) return;
    site.ancestors.push(node);
    forEachChild(node, enter);
    site.ancestors.pop();
  }
  body.forEach(enter);
}

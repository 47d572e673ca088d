/** The routes of ASP.NET Core's controllers: by their attributes, or else by convention. */

import { has } from "../../../../lib/model/nodes.ts";
import { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import type { Router } from "../code/routes/router.ts";
import {
  asText,
  type Class,
  type Closure,
  fieldOf,
  list,
  stringOf,
  type Text,
  text,
  UNKNOWN,
  type Value,
  wordOf,
} from "../code/routes/values.ts";
import { ANY, methodNamed, methodsIn, nearestTo } from "./_methods.ts";

const DEFAULT_PATTERN = "{controller=Home}/{action=Index}/{id?}";
const ROUTING = /^(?:Route(?:Prefix)?|Http(?:Get|Post|Put|Patch|Delete|Head|Options)|AcceptVerbs)$/;
/** Public methods that the framework calls by itself. */
const NO_ACTION = /^(?:On(?:Action|Result)\w+|Dispose|ToString|Equals|GetHashCode)$/;
const TOKENS = ["area", "controller", "action"] as const;

/** What the tokens of a template stand for. */
type Names = Record<typeof TOKENS[number], string | undefined>;

/** What one attribute says of where an action is served. */
interface Selector {
  call: Call;
  template?: Text;
  methods?: string[];
}

/** A route of `MapControllerRoute` and its kin. */
interface Convention {
  pattern: Text;
  defaults: Partial<Names>;
  path: string;
}

/** Collects how controllers are routed while the program is traced, then declares their routes. */
export class Controllers {
  /** Whether tokens are spelled `my-orders`, as nearly every transformer of them does. */
  slugifies = false;
  readonly #conventions: Convention[] = [];
  #isMapped = false;

  /** @param root What the application adds to all controllers goes on this. */
  constructor(readonly root: Router) {}

  addConvention(call: Call): Router {
    this.#isMapped = true;
    if (call.name === "MapControllers") return this.root;
    const offset = call.name === "MapAreaControllerRoute" ? 1 : 0;
    const given = call.argument(2 + offset, "defaults");
    const defaults = Object.fromEntries(TOKENS.map((key) => [key, stringOf(fieldOf(given, key))]));
    if (offset > 0) defaults.area = stringOf(call.argument(1, "areaName"));
    const written = call.argument(1 + offset, "pattern", "template", "url");
    const pattern = written ? asText(written) : text(DEFAULT_PATTERN);
    this.#conventions.push({ pattern, defaults, path: call.path });
    return this.root;
  }

  /** A project's own attribute hands its template to the framework's through `: base(...)`. */
  callBase(call: Call): Value {
    const { owner, self } = call.site.scope.frame;
    const base = owner && call.program.classes.lineage(owner)[1];
    if (base?.kind === "class") return call.program.classes.callSuper(call);
    if (self?.kind === "object" && call.args[0]) self.fields.set("Template", call.args[0]);
    return UNKNOWN;
  }

  /** Declares the actions of one part of a class. `namesakes` holds the others, if it is partial. */
  declare(program: Program, controller: Class, namesakes: Class[]): void {
    const { classes, calls } = program;
    const others = namesakes.filter((it) =>
      it !== controller && [it, controller].every((each) => isPartial(program, each))
    );
    const parts = [controller, ...others];
    const bases = parts.flatMap((it) => classes.ownLineage(it).slice(1));
    const onClasses = [parts, ...bases.map((it) => [it])]
      .map((same) => same.flatMap((it) => calls.annotationsOf(it)));
    const shared = others.flatMap((it) => classes.ownLineage(it)).flatMap((it) =>
      calls.middlewareOn(it)
    );
    const marks = onClasses.flat();
    const lineage = parts.flatMap((it) => classes.lineage(it)).map(wordOf);
    const isController = controller.name.endsWith("Controller") ||
      lineage.includes("Controller") || lineage.includes("ControllerBase");
    if (named(marks, "NonController")) return;
    const prefixes = nearestSelectors(onClasses).flatMap(({ template }) => template ?? []);

    for (const declarations of classes.inheritedMethods(controller, { overloads: true })) {
      const [method] = declarations;
      const onMethods = declarations.map((it) => calls.annotationsOf(it));
      const selectors = combined(nearestSelectors(onMethods));
      if (!isAction(method) || named(onMethods.flat(), "NonAction")) continue;
      if (selectors.length === 0 && !isController) continue;
      const names: Names = {
        area: stringOf(named(marks, "Area")?.args[0]),
        controller: controller.name.replace(/Controller$/, ""),
        action: stringOf(named(onMethods.flat(), "ActionName")?.args[0]) ??
          method.name.replace(/(?<=.)Async$/, ""),
      };
      const site = { scope: method.scope, line: method.declaration?.line ?? 1 };
      const unmarked: Selector = { call: new Call(program, { name: "", args: [], site }) };
      for (const { call, template, methods = [ANY] } of selectors.length ? selectors : [unmarked]) {
        const paths = template || prefixes.length > 0
          ? attributePaths(prefixes, template).map((path) => this.#withTokens(path, names))
          : this.#conventionalPaths(
            names,
            controller.scope.file.path,
            lineage.includes("Controller"),
          );
        call.route(this.root, {
          methods,
          path: list(paths),
          handler: { ...method, self: controller },
          middleware: [...shared, ...declarations.slice(1).flatMap((it) => calls.middlewareOn(it))],
        });
      }
    }
  }

  #withTokens(path: Text, names: Names): Text {
    const template = TOKENS.reduce(
      (it, token) => it.replace(parameter(token), `[${token}]`),
      path.text,
    );
    const filled = template.replace(
      /\[\[|\]\]|\[(area|controller|action)\]/gi,
      (written, token) => {
        const name = token ? names[token.toLowerCase() as keyof Names] ?? "" : written[0];
        return this.slugifies ? name.replace(/(?<=[a-z])(?=[A-Z])/g, "-").toLowerCase() : name;
      },
    );
    return text(filled.replace(/\/$/, ""), path.via);
  }

  /** Every route that is dedicated to the action, and the first general one that can reach it. */
  #conventionalPaths(names: Names, file: string, hasViews: boolean): Text[] {
    // Where the code that starts the application is elsewhere, that of the templates is assumed.
    if (hasViews && !this.#isMapped) {
      return [
        this.#withTokens(text(`${names.area ? "[area]/" : ""}[controller]/[action]/{id?}`), names),
      ];
    }
    const application = nearestTo(file, this.#conventions, ({ path }) => path)?.path;
    const reaching = this.#conventions.filter(({ pattern, defaults, path }) =>
      path === application &&
      TOKENS.every((token) =>
        parameter(token).test(pattern.text)
          ? names[token] !== undefined
          : defaults[token]?.toLowerCase() === names[token]?.toLowerCase()
      )
    );
    const general = reaching.find(({ pattern }) => parameter("action").test(pattern.text));
    return reaching.filter((it) => it === general || !parameter("action").test(it.pattern.text))
      .map(({ pattern, path }) =>
        this.#withTokens(text(pattern.text, [...pattern.via, path]), names)
      );
  }
}

function parameter(token: string): RegExp {
  return new RegExp(`\\{${token}(?:[:=][^}]*)?\\}`, "i");
}

function isPartial({ sources }: Program, { name, scope }: Class): boolean {
  return new RegExp(`\\bpartial\\s+class\\s+${RegExp.escape(name)}\\b`).test(
    sources.readText(scope.file.path) ?? "",
  );
}

function isAction({ name, declaration }: Closure): boolean {
  return declaration !== undefined && has(declaration, "exported") && !NO_ACTION.test(name) &&
    !(["restricted", "static", "constructor", "getter"] as const).some((it) =>
      has(declaration, it)
    );
}

function attributeName(word: string | undefined): string {
  return word?.replace(/Attribute$/, "") ?? "";
}

function named(attributes: readonly Call[], name: string): Call | undefined {
  return attributes.find(({ word }) => attributeName(word) === name);
}

/** A class or method that has routing attributes of its own inherits none. */
function nearestSelectors(nearestFirst: readonly Call[][]): Selector[] {
  return nearestFirst.values().map((attributes) => attributes.flatMap(selectorOf))
    .find(({ length }) => length > 0) ?? [];
}

function selectorOf(call: Call): Selector[] {
  const name = attributeName(call.word);
  if (name === "AcceptVerbs") {
    const route = call.named.get("Route");
    return [{ call, methods: methodsIn(list(call.args)), template: route && asText(route) }];
  }
  if (ROUTING.test(name)) return [selector(call, name, call.argument(0, "template"))];

  const { modules, classes } = call.program;
  const type = call.callee?.kind === "class"
    ? call.callee
    : modules.outside(call.site.scope, `${name}Attribute`);
  if (type.kind !== "class") return [];
  const base = classes.lineage(type).map((it) => attributeName(wordOf(it)))
    .find((it) => ROUTING.test(it) || it === "IRouteTemplateProvider");
  if (!base) return [];
  const made = classes.construct(type, call);
  const [template, methods] = ["Template", "HttpMethods"]
    .map((member) => made.kind === "object" ? classes.member(made, member) : undefined);
  const found = selector(call, base, template);
  return [methods?.kind === "list" ? { ...found, methods: methodsIn(methods) } : found];
}

function selector(call: Call, name: string, template: Value | undefined): Selector {
  const method = methodNamed(name.replace("Http", ""));
  return { call, template: template && asText(template), methods: method ? [method] : undefined };
}

/** Methods that are named without a template belong to the `[Route]`s beside them, if any. */
function combined(selectors: readonly Selector[]): Selector[] {
  const bare = selectors.filter(({ template }) => !template);
  const methods = bare.length > 0 ? bare.flatMap((it) => it.methods ?? []) : undefined;
  if (selectors.every((it) => it.methods)) return [...selectors];
  return selectors.filter(({ template }) => template)
    .map((it) => ({ ...it, methods: it.methods ?? methods }));
}

function attributePaths(prefixes: readonly Text[], template: Text = text("")): Text[] {
  const rooted = ({ text: path, via }: Text): Text => text(path.replace(/^~?\//, ""), via);
  if (/^~?\//.test(template.text) || prefixes.length === 0) return [rooted(template)];
  return prefixes.map(rooted).map(({ text: prefix, via }) =>
    text([prefix.replace(/\/$/, ""), template.text].filter(Boolean).join("/"), [
      ...via,
      ...template.via,
    ])
  );
}

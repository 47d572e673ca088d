/** Laravel's middleware: what its names stand for, and what a route or its controller asks for. */
import type { Node } from "../../../../lib/model/form.ts";
import { is, lastName, walk } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { type Middleware, Router } from "../code/routes/router.ts";
import {
  type Class,
  type Closure,
  itemsOf,
  makingOf,
  stringOf,
  text,
  type Value,
  wordOf,
} from "../code/routes/values.ts";
import { checksIn } from "./_checks.ts";
import type { Attribute, Chain } from "./_laravel_routes.ts";
import type { Framework } from "./framework.ts";

/** The framework's own names for middleware that refuses. */
const GUARDS = /^(?:auth|can|guest|signed|verified|throttle|password\.confirm|abilit(?:y|ies))\b/;
/** What adds to a request refuses none, whatever it adds: `CreateFreshApiToken`. */
const PROVIDES = /^(?:Create|Share|Add|Start)[A-Z]/;
const AUTHORIZES = /^(?:authorize|authorizeForUser)$/;
const CONFIGURATOR = "middleware";
/** Groups may hold groups. */
const MAX_DEPTH = 4;

/** What serves a route. */
interface Action {
  controller?: Class;
  method: string;
  handler?: Value;
}

/** Knows the aliases and groups of an application. */
export class LaravelMiddleware {
  readonly #aliases = new Map<string, Value>();
  readonly #groups = new Map<string, Value[]>();
  /** The same value stands for a name everywhere, so that it is judged once. */
  readonly #values = new Map<string, Value>();

  /** What `withMiddleware` gives its closure. */
  configurator(framework: Framework): Router {
    return new Router(framework, "part", CONFIGURATOR);
  }

  /** Follows a call on the configurator. */
  configure(router: Router, { name, args, named }: Call): Router | undefined {
    if (router.variety !== CONFIGURATOR) return undefined;
    const [first, second] = args;
    if (name === "alias") this.#addAliases(first);
    else if (name === "web" || name === "api") {
      this.#addToGroup(name, [named.get("prepend"), named.get("append") ?? first]);
    } else if (/^(?:group|(?:append|prepend)ToGroup)$/.test(name)) {
      this.#addToGroup(stringOf(first) ?? "", [second]);
    }
    return router;
  }

  /** Reads `app/Http/Kernel.php`, where applications before Laravel 11 say the same. */
  readKernels({ classes }: Program): void {
    for (const kernel of classes.all.filter(({ scope }) => scope.slots.has("middlewareGroups"))) {
      this.#addAliases(classes.member(kernel, "routeMiddleware"));
      this.#addAliases(classes.member(kernel, "middlewareAliases"));
      const groups = classes.member(kernel, "middlewareGroups");
      if (groups?.kind !== "object") continue;
      for (const [name, members] of groups.fields) this.#addToGroup(name, [members]);
    }
  }

  /** All that stands before an action. */
  before(chain: Chain, { controller, method, handler }: Action): Middleware[] {
    const { program } = chain.call;
    const isFor = ({ args }: Attribute): boolean => itemsOf(args[0]).map(stringOf).includes(method);
    const limited = (name: string): Attribute[] =>
      chain.own(name).filter(isFor).map((it) => ({ ...it, args: it.args.slice(1) }));
    const added = [
      ...chain.all("middleware", "can"),
      ...limited("middlewareFor"),
      ...controller ? ofController(program, controller, method) : [],
    ];
    const excluded = [
      ...chain.all("withoutMiddleware", "excluded_middleware"),
      ...limited("withoutMiddlewareFor"),
    ];
    const lifted = new Set(excluded.flatMap((it) => this.#listed(it)).map(identityOf));
    return [
      ...added.flatMap((it) => this.#listed(it)).filter((it) => !lifted.has(identityOf(it))),
      ...handler?.kind === "function" ? checksIn(program, handler, AUTHORIZES) : [],
    ];
  }

  #addAliases(table: Value | undefined): void {
    if (table?.kind === "object") { for (const entry of table.fields) this.#aliases.set(...entry); }
  }

  #addToGroup(name: string, members: (Value | undefined)[]): void {
    this.#groups.set(name, [...this.#groups.get(name) ?? [], ...members.flatMap(itemsOf)]);
  }

  #listed({ name, args, call }: Attribute): Middleware[] {
    const values = args.flatMap(itemsOf);
    const given = name === "can" ? [text(`can:${values.map(wordOf).join(",")}`)] : values;
    const all = given.flatMap((it) => this.#expanded(it));
    return all.filter((it) => !PROVIDES.test(wordOf(it) ?? "")).flatMap((it) =>
      call.middleware([this.#meant(it)], GUARDS.test(stringOf(it) ?? "") ? { role: "guard" } : {})
    );
  }

  #expanded(value: Value, depth = 0): Value[] {
    const group = depth < MAX_DEPTH ? this.#groups.get(stringOf(value) ?? "") : undefined;
    return group?.flatMap((it) => this.#expanded(it, depth + 1)) ?? [value];
  }

  /** A name keeps its spelling, and is judged by the class that it stands for. */
  #meant(value: Value): Value {
    const alias = stringOf(value) ?? "";
    const callee = this.#aliases.get(alias.split(":")[0]);
    if (callee?.kind !== "class") return value;
    const meant: Value = this.#values.get(alias) ??
      { kind: "library", name: alias, alias, madeBy: { name: "", args: [], callee } };
    this.#values.set(alias, meant);
    return meant;
  }
}

function identityOf({ value }: Middleware): string | undefined {
  return wordOf(makingOf(value)?.callee ?? value);
}

/** What a controller asks for in its constructor, or in its static `middleware()`. */
function ofController(program: Program, controller: Class, method: string): Attribute[] {
  const found: Attribute[] = [];
  const methods = program.classes.ownLineage(controller).flatMap((it) => it.methods);
  for (const each of methods.filter(({ name }) => /^(?:__construct|middleware)$/.test(name))) {
    walk(program.modules.bodyOf(each), (node, parent) => {
      if (is(node, "list") && is(parent, "jump")) {
        const plain = node.items.filter((it) => !is(it, "call"));
        const call = program.calls.unmade(
          { ...node, kind: "call", callee: null, args: plain },
          each.scope,
        );
        found.push({ name: "middleware", args: call.args, call });
      }
      const declared = is(node, "call") && declaredBy(node, each, { program, method });
      if (declared) found.push(...declared);
      return !declared;
    });
  }
  return found;
}

/** `$this->middleware("a")->only("b")`, `new Middleware("a", only: ["b"])` or `authorizeResource`. */
function declaredBy(
  node: Node,
  within: Closure,
  { program, method }: { program: Program; method: string },
): Attribute[] | undefined {
  const name = lastName(node);
  if (!is(node, "call") || !/^(?:[mM]iddleware|only|except|authorizeResource)$/.test(name)) {
    return undefined;
  }
  const call = program.calls.unmade(node, within.scope);
  const has = (values: (Value | undefined)[]): boolean =>
    values.flatMap(itemsOf).map(stringOf).includes(method);
  if (name === "only" || name === "except") {
    const inner = is(node.callee, "access")
      ? declaredBy(node.callee.of, within, { program, method })
      : undefined;
    return inner && (has(call.args) === (name === "only") ? inner : []);
  }
  const options = call.args.find((it) => it.kind === "object")?.fields ?? call.named;
  const [only, except] = [options.get("only"), options.get("except")];
  if ((only && !has([only])) || has([except])) return [];
  if (name !== "authorizeResource") {
    return [{ name: "middleware", args: call.args.slice(0, 1), call }];
  }
  const ability = ABILITIES.get(method);
  return ability ? [{ name: "can", args: [text(ability), ...call.args.slice(0, 1)], call }] : [];
}

/** The method of a policy that `authorizeResource` asks before each action. */
const ABILITIES = new Map(Object.entries({
  index: "viewAny",
  show: "view",
  create: "create",
  store: "create",
  edit: "update",
  update: "update",
  destroy: "delete",
}));

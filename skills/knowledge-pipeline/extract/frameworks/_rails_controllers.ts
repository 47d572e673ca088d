/** What stands before an action of a Rails controller. */
import type { Node } from "../../../../lib/model/form.ts";
import { declarationsIn, has, is, lastName, walk } from "../../../../lib/model/nodes.ts";
import type { Call, RouteOptions } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import type { Middleware } from "../code/routes/router.ts";
import type { Scope } from "../code/routes/scope.ts";
import {
  type Class,
  type Closure,
  itemsOf,
  stringOf,
  text,
  type Value,
} from "../code/routes/values.ts";
import { checksIn, spelled } from "./_checks.ts";
import { nearestTo } from "./_methods.ts";

/** An action, with its controller as routes name it: `admin/users`. */
export interface Target {
  controller: string;
  action: string;
}

/** A callback that is added, or skipped, for some actions. */
interface Filter {
  name: string;
  skips: boolean;
  only?: string[];
  except?: string[];
  middleware: Middleware;
}

const ADDS = /^(?:prepend_|append_)?(?:before|around)_(?:action|filter)$/;
const SKIPS = /^skip_(?:before|around)_(?:action|filter)$/;
const FORGERY_CHECK = "verify_authenticity_token";
/** The calls of Rails and CanCanCan that add a filter, each with that filter's name. */
const MACROS = new Map([
  ["protect_from_forgery", FORGERY_CHECK],
  ["skip_forgery_protection", FORGERY_CHECK],
  ["http_basic_authenticate_with", "http_basic_authenticate_with"],
  ["rate_limit", "rate_limit"],
  ...["", "skip_"].flatMap((skip) =>
    ["load_and_", ""].map((load) =>
      [`${skip}${load}authorize_resource`, "authorize_resource"] as const
    )
  ),
]);
/** Pundit's, CanCanCan's and Doorkeeper's. */
const AUTHORIZES = /^(?:authorize!?|doorkeeper_authorize!)$/;
/** A filter that answers stops the request. */
const ANSWERS = /^(?:redirect_to|redirect_back\w*|head|render)$/;
/** One that loads a record answers only to say that there is none. */
const LOADS = /^(?:set|find|load|lookup|fetch)_/;
const MAY_REFUSE = new RegExp(
  `${ANSWERS.source}|authori|authenticate|require|den[iy]|forbid|throw`,
);
const MAX_DEPTH = 8;

/** Reads the controllers that routes name. */
export class Controllers {
  readonly #classes = new Map<string, Class | undefined>();
  readonly #filters = new Map<Class, Filter[]>();

  constructor(private readonly program: Program) {}

  /** The method and the filters of an action that is named in the file `from`. */
  serving({ controller, action }: Target, from: string): Partial<RouteOptions> {
    const key = `${from}\0${controller}`;
    if (!this.#classes.has(key)) this.#classes.set(key, this.#find(controller, from));
    const type = this.#classes.get(key);
    if (!type) return {};
    const filters = this.#filters.get(type) ?? this.#filtersOf(type, type, new Set());
    this.#filters.set(type, filters);
    const handler = this.#method(type, action);
    const checks = handler ? checksIn(this.program, handler, AUTHORIZES) : [];
    return { handler, middleware: [...standing(filters, action), ...checks] };
  }

  #find(controller: string, from: string): Class | undefined {
    const { sources, modules } = this.program;
    const file = `${controller}_controller`;
    const name = file.slice(file.lastIndexOf("/") + 1).replaceAll("_", "");
    const paths = sources.resolve(from, name[0].toUpperCase() + name.slice(1))
      .filter((path) => path.endsWith(`controllers/${file}.rb`));
    const path = nearestTo(from, paths, (it) => it);
    return modules.classesIn(path ?? "").find((it) => it.name.toLowerCase() === name);
  }

  #method(type: Class, name: string): Closure | undefined {
    const found = this.program.classes.member(type, name);
    return found?.kind === "function" ? found : undefined;
  }

  /** The filters that a class or concern gives `controller`, in the order in which they are set. */
  #filtersOf(type: Class, controller: Class, seen: Set<Class>): Filter[] {
    if (seen.has(type)) return [];
    seen.add(type);
    const bases = this.program.classes.basesOf(type).filter((it) => it.kind === "class");
    return [
      ...bases.flatMap((base) => this.#filtersOf(base, controller, seen)),
      ...this.#filtersIn(type.declaration.members ?? [], { scope: type.scope, controller }),
    ];
  }

  #filtersIn(body: readonly Node[], within: Within): Filter[] {
    const { scope, controller, options = new Map(), depth = 0 } = within;
    return body.flatMap((statement): Filter[] => {
      const node = is(statement, "jump") ? statement.value : statement;
      if (is(node, "if")) return this.#filtersIn([...node.then, ...node.otherwise], within);
      if ((!is(node, "call") && !is(node, "name")) || depth > MAX_DEPTH) return [];
      const name = lastName(node);
      const block = is(node, "call") ? node.args.at(-1) : undefined;
      const isGroup = (name === "included" || name === "with_options") && is(block, "function");
      const isFilter = ADDS.test(name) || SKIPS.test(name) || MACROS.has(name);
      const macro = isGroup || isFilter ? undefined : this.#macro(controller, name);
      if (!isGroup && !isFilter && !macro) return [];
      const call = this.program.calls.unmade(node, scope);
      const all = new Map([...options, ...call.named]);
      if (isFilter) return this.#declared(call, all, controller);
      const inner = { controller, options: all, depth: depth + 1, scope: macro?.scope ?? scope };
      const statements = macro?.body ?? (is(block, "function") ? block.body : []);
      return this.#filtersIn(statements, inner);
    });
  }

  /** A class method of the project's own, such as `allow_unauthenticated_access`. */
  #macro(controller: Class, name: string): { body: Node[]; scope: Scope } | undefined {
    const { classes, calls, modules } = this.program;
    for (const { declaration: { members = [] }, scope } of classes.ownLineage(controller)) {
      const offered = members.flatMap((it) => {
        const block = is(it, "call") && lastName(it) === "class_methods" ? it.args[0] : undefined;
        if (!is(it, "declaration")) return is(block, "function") ? block.body : [];
        return it.name === "ClassMethods" ? it.members ?? [] : has(it, "static") ? [it] : [];
      });
      const func = declarationsIn(offered).find((it) => it.name === name)?.value;
      if (is(func, "function")) return { body: modules.bodyOf(calls.define(func, scope)), scope };
    }
    return undefined;
  }

  #declared(call: Call, options: ReadonlyMap<string, Value>, controller: Class): Filter[] {
    const macro = MACROS.get(call.word);
    const skips = call.word.startsWith("skip_");
    const [only, except] = ["only", "except"].map((key) => options.get(key))
      .map((it) => it && itemsOf(it).flatMap((action) => stringOf(action) ?? []));
    const conditions = spelled(call, ["if", "unless", ...macro === "rate_limit" ? RATE : []]);
    return (macro ? [text(macro)] : call.args.flatMap(itemsOf)).flatMap((given) => {
      const name = stringOf(given) ?? "";
      const method = name ? this.#method(controller, name) : given;
      const source = method ?? given;
      // `set_current_user` only speaks of a caller.
      if (LOADS.test(name) && source.kind === "function" && !this.#calls(source, MAY_REFUSE)) {
        return [];
      }
      const madeBy = { name, args: [], named: conditions, callee: source };
      const value: Value = conditions.size > 0 && name ? { kind: "library", name, madeBy } : source;
      const mayStop = !call.word.includes("around") && !LOADS.test(name);
      const isGuard = macro ||
        (mayStop && source.kind === "function" && this.#calls(source, ANSWERS));
      const [middleware] = call.middleware([value], isGuard ? { role: "guard" } : {});
      return { name, skips, only, except, middleware };
    });
  }

  #calls(filter: Closure, names: RegExp): boolean {
    let found = false;
    walk(this.program.modules.bodyOf(filter), (node) => {
      found ||= (node.kind === "call" && names.test(lastName(node))) ||
        (node.kind === "jump" && names.test(node.how));
      // What is rescued is a record that was not found.
      return node.kind !== "try";
    });
    return found;
  }
}

const RATE = ["to", "within"];

interface Within {
  scope: Scope;
  controller: Class;
  /** Those of the calls round the statements. */
  options?: ReadonlyMap<string, Value>;
  depth?: number;
}

/** The filters that run for an action. One that is set again replaces its earlier setting. */
function standing(filters: readonly Filter[], action: string): Middleware[] {
  let chain: Filter[] = [];
  for (const filter of filters) {
    const { name, skips, only, except, middleware } = filter;
    const applies = (only?.includes(action) ?? true) && !except?.includes(action);
    const isConditional = middleware.value.kind === "library";
    const replaces = skips ? applies && !isConditional : name !== "" && name !== "rate_limit";
    const kept = chain.filter((it) => !replaces || it.name !== name);
    if (applies && !skips) kept.push(filter);
    // Rails sets this check itself, so only its absence can be seen.
    if (applies && skips && name === FORGERY_CHECK && kept.length === chain.length) {
      kept.push({
        ...filter,
        middleware: { ...middleware, value: text("skip_forgery_protection") },
      });
    }
    chain = kept;
  }
  return chain.map(({ middleware }) => middleware);
}

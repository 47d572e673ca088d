/** What a chain of calls on Laravel's router declares. */
import type { Call } from "../code/routes/call.ts";
import type { Router } from "../code/routes/router.ts";
import {
  asText,
  type Class,
  fieldOf,
  itemsOf,
  stringOf,
  text,
  type Value,
  viaOf,
} from "../code/routes/values.ts";
import { singular } from "./_inflection.ts";
import type { LaravelMiddleware } from "./_laravel_middleware.ts";
import { ANY, methodsIn } from "./_methods.ts";
import { phpClassNamed } from "./_php.ts";

const METHODS = new Map([
  ...["get", "post", "put", "patch", "delete", "options"].map((it) =>
    [it, it.toUpperCase()] as const
  ),
  ...["view", "inertia", "livewire", "fallback"].map((it) => [it, "GET"] as const),
  ...["any", "redirect", "permanentRedirect", "match", "addRoute"].map((it) => [it, ANY] as const),
]);
const RESOURCES = ["resource", "apiResource", "singleton", "apiSingleton", "softDeletableResource"];
/** The parameters that come first, when arguments are named. */
const LEADING = ["methods", "uri", "name", "attributes"];
/** The calls that declare routes. */
export const REGISTERS = [...METHODS.keys(), ...RESOURCES.flatMap((it) => [it, `${it}s`])];

const ACTIONS: readonly [action: string, methods: string[], isOfMember: boolean, end: string][] = [
  ["index", ["GET"], false, ""],
  ["create", ["GET"], false, "create"],
  ["store", ["POST"], false, ""],
  ["show", ["GET"], true, ""],
  ["edit", ["GET"], true, "edit"],
  ["update", ["PUT", "PATCH"], true, ""],
  ["destroy", ["DELETE"], true, ""],
];

/** One call of a chain, or one key of an array that says the same. */
export interface Attribute {
  name: string;
  args: Value[];
  call: Call;
}

/** One statement, such as `Route::prefix("a")->group(…)` or `Route::get("a")->can("b")`. */
export class Chain {
  readonly #attributes: Attribute[] = [];
  readonly #isRoot: boolean;

  constructor(readonly call: Call, readonly group: Chain | undefined, { isRoot = false } = {}) {
    this.#isRoot = isRoot;
  }

  add(name: string, call: Call): void {
    const leading = LEADING.flatMap((key) => call.named.get(key) ?? []);
    const args = [...call.args, ...new Set([...leading, ...call.named.values()])];
    // PHP ignores the case of a method's name.
    const known = REGISTERS.find((it) => it.toLowerCase() === name.toLowerCase());
    this.#attributes.push({ name: known ?? name, args, call });
  }

  /** Takes the keys of an array as calls. */
  setAll(attributes: Value | undefined, call: Call): void {
    if (attributes?.kind !== "object") return;
    for (const [name, it] of attributes.fields) this.#attributes.push({ name, args: [it], call });
  }

  own(...names: string[]): Attribute[] {
    return this.#attributes.filter(({ name }) => names.includes(name));
  }

  /** Its attributes of some names, after those of the groups round it. */
  all(...names: string[]): Attribute[] {
    return [...this.group?.all(...names) ?? [], ...this.own(...names)];
  }

  /** The file that it starts from, unless the application is known to load that. */
  get looseFile(): string | undefined {
    if (this.group) return this.group.looseFile;
    return this.#isRoot ? undefined : this.call.path;
  }

  isServed(included: ReadonlySet<string>): boolean {
    if (!this.call.site.scope.counts) return false;
    return this.group?.isServed(included) ?? !included.has(this.looseFile ?? "");
  }
}

interface Declared {
  methods: string[];
  path: string;
  /** A closure, or a controller with the name of its method. */
  action: [target?: Value, method?: string];
}

/** Declares the routes of one chain, if it is no group. */
export function declareRoutes(chain: Chain, router: Router, middleware: LaravelMiddleware): void {
  const [register] = chain.own(...REGISTERS);
  if (!register) return;
  const { name, args, call } = register;
  const prefixes = chain.all("prefix").flatMap(({ args }) => args.slice(0, 1));
  // Laravel's skeleton serves this file there.
  if (/(?:^|\/)routes\/api\.php$/.test(chain.looseFile ?? "")) prefixes.unshift(text("api"));
  const via = viaOf([...prefixes, ...args]);
  const declared = METHODS.has(name) ? [routeOf(register, chain)] : resourcesOf(register, chain);
  for (const { methods, path, action: [target, method = "__invoke"] } of declared) {
    const segments = [...prefixes.map((it) => asText(it).text), path].join("/").split("/");
    const controller = controllerOf(target, chain);
    const found = controller && call.program.classes.member(controller, method);
    const handler = [found, target].find((it) => it?.kind === "function");
    call.route(router, {
      methods,
      path: text(`/${segments.filter(Boolean).join("/")}`, via),
      handler,
      middleware: middleware.before(chain, { controller, method, handler }),
    });
  }
}

function routeOf({ name, args, call }: Attribute, chain: Chain): Declared {
  const listsMethods = name === "match" || name === "addRoute";
  const [path, given] = name === "fallback"
    ? [text("{fallbackPlaceholder}"), ...args]
    : args.slice(listsMethods ? 1 : 0);
  const methods = listsMethods ? methodsIn(args[0]) : [METHODS.get(name) ?? ANY];
  if (given?.kind === "object" && !given.of) chain.setAll(given, call);
  const [target, method] = itemsOf(chain.own("uses").at(-1)?.args[0] ?? given);
  const [type, written] = stringOf(target)?.split("@") ?? [];
  const shared = type && !written ? chain.all("controller").at(-1)?.args[0] : undefined;
  const action: Declared["action"] = shared
    ? [shared, type]
    : [type ? text(type) : target, written ?? stringOf(method)];
  // The second argument of the others is a view or an address.
  const isHandled = !/^(?:view|inertia|livewire|\w*[rR]edirect)$/.test(name);
  return {
    methods: methods.filter((it) => it !== "HEAD" || !methods.includes("GET")),
    path: asText(path).text,
    action: isHandled ? action : [],
  };
}

function resourcesOf({ name, args, call }: Attribute, chain: Chain): Declared[] {
  const [first, second] = args;
  const resources = first?.kind === "object"
    ? [...first.fields]
    : [[asText(first).text, second] as const];
  chain.setAll(args[first?.kind === "object" ? 1 : 2], call);
  const isSingle = /singleton/i.test(name);
  const has = (option: string): boolean => chain.own(option).length > 0;
  const listed = (option: string): (string | undefined)[] =>
    chain.own(option).at(-1)?.args.flatMap(itemsOf).map(stringOf) ?? [];
  const isUsual = (action: string): boolean =>
    !(name.startsWith("api") && (action === "create" || action === "edit")) &&
    (!isSingle || /^(?:show|edit|update)$/.test(action) ||
      (action !== "index" && has("creatable")) || (action === "destroy" && has("destroyable")));
  const actions = ACTIONS.filter(([action]) =>
    (has("only") ? listed("only").includes(action) : isUsual(action)) &&
    !listed("except").includes(action)
  );
  return resources.flatMap(([written, controller]) => {
    const cut = written.lastIndexOf("/") + 1;
    const names = written.slice(cut).split(".");
    const members = names.map((each) => `${each}/{${parameterOf(each, chain)}}`);
    const collection = [...members.slice(0, -1), names.at(-1)].join("/");
    const member = isSingle ? collection : members.slice(has("shallow") ? -1 : 0).join("/");
    return actions.map(([action, methods, isOfMember, end]): Declared => ({
      methods,
      path: `${written.slice(0, cut)}${isOfMember ? member : collection}/${end}`,
      action: [controller, action],
    }));
  });
}

function parameterOf(resource: string, chain: Chain): string {
  const given = chain.own("parameters", "parameter").map(({ args: [first, second] }) =>
    stringOf(first) === resource ? second : fieldOf(first, resource)
  );
  return (stringOf(given.findLast(Boolean)) ?? singular(resource)).replaceAll("-", "_");
}

/** A controller that is given as a class, or by its name below the namespaces of its groups. */
function controllerOf(given: Value | undefined, chain: Chain): Class | undefined {
  if (given?.kind !== "text") return given?.kind === "class" ? given : undefined;
  const { path: from, program } = chain.call;
  const parts = [...chain.all("namespace").map(({ args }) => asText(args[0]).text), given.text];
  const name = parts.slice(Math.max(parts.findLastIndex((it) => it.startsWith("\\")), 0)).join(
    "\\",
  );
  return phpClassNamed(program, { from, name }) ??
    phpClassNamed(program, { from, name: `App\\Http\\Controllers\\${name}` });
}

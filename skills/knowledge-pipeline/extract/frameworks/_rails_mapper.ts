/** The language of `config/routes.rb`. */
import { dottedName, is, walk } from "../../../../lib/model/nodes.ts";
import { splitIdentifier } from "../../../../lib/text/words.ts";
import type { Call } from "../code/routes/call.ts";
import type { Router } from "../code/routes/router.ts";
import {
  asText,
  fieldOf,
  isOpaque,
  itemsOf,
  object,
  stringOf,
  type Text,
  text,
  UNKNOWN,
  type Value,
} from "../code/routes/values.ts";
import { plural, singular } from "./_inflection.ts";
import { ANY, methodNamed, methodsIn } from "./_methods.ts";
import { mountedBy, routerOf } from "./_rack.ts";
import type { Target } from "./_rails_controllers.ts";

/** A route that waits for its controller to be read. */
export interface Drawn {
  call: Call;
  router: Router;
  methods: string[];
  path: Text;
  target?: Target;
}

/** The routes that a {@link Mapper} draws. */
export interface RouteSet {
  router: Router;
  /** The name of the engine that they belong to. */
  engine?: string;
  engineNamed(name: string): Router;
}

type Options = ReadonlyMap<string, Value>;

/** What the blocks round a call have set. */
interface Nesting {
  router: Router;
  path: string;
  /** The path without the resources in it. */
  shallowPath: string;
  module: string;
  level?: "resource" | "nested" | Part;
  resource?: Resource;
  /** Those that a scope hands down, such as `controller`, `only` and `shallow`. */
  options: Options;
  /** Those of `with_options`, which count as written on each call in its block. */
  implied?: Options;
}

type Part = "collection" | "member" | "new" | "nested";

interface Resource {
  paths: Record<Part, string>;
  isSingle: boolean;
  isShallow: boolean;
}

const PARTS: readonly Part[] = ["collection", "member", "new", "nested"];
const ACTIONS: readonly [action: string, part: Part, methods: string[]][] = [
  ["index", "collection", ["GET"]],
  ["create", "collection", ["POST"]],
  ["new", "new", ["GET"]],
  ["edit", "member", ["GET"]],
  ["show", "member", ["GET"]],
  ["update", "member", ["PATCH", "PUT"]],
  ["destroy", "member", ["DELETE"]],
];
const RESOURCE_OPTIONS = ["as", "controller", "path", "only", "except", "param", "concerns"];
/** Blocks that hold no routes. */
const URL_HELPERS = ["direct", "resolve"];
const ALL_OPTIONAL = /^\(+[^)]+\)(?:\(+\/:[^)]+\))*$/;
const MAX_DRAWN_DEPTH = 16;

/** Follows the calls of one `routes.draw`. */
export class Mapper {
  readonly drawn: Drawn[] = [];
  readonly #concerns = new Map<string, Value | undefined>();
  readonly #config: string;
  readonly #isApiOnly: boolean;
  #place: Nesting;
  #depth = 0;

  constructor({ path, program }: Call, private readonly set: RouteSet) {
    this.#config = /^(?:.*\/)?config\//.exec(path)?.[0] ?? "config/";
    const application = program.sources.outline(`${this.#config}application.rb`);
    let isApiOnly = false;
    walk(application?.body ?? [], (node) => {
      isApiOnly ||= node.kind === "assign" && dottedName(node.target) === "config.api_only" &&
        node.value === true;
    });
    this.#isApiOnly = isApiOnly;
    // An engine's controllers are in its own namespace.
    const module = (set.engine ?? "").split(".").slice(0, -1)
      .map((word) => splitIdentifier(word).join("_")).join("/");
    this.#place = { router: set.router, path: "", shallowPath: "", module, options: new Map() };
  }

  /** Does what a call means in a routes file, and says whether it meant anything. */
  follow(call: Call): boolean {
    const { owner, closure } = call.site.scope.frame;
    const isOnMapper = !call.receiver ||
      (isOpaque(call.receiver) && call.receiver.name?.startsWith("mapper"));
    // The body of a class that is loaded on the way has calls of the same names.
    if (!isOnMapper || (owner && !closure) || URL_HELPERS.includes(call.name)) return false;
    const last = call.args.at(-1);
    const block = last?.kind === "function" && call.args.length > 0 ? last : undefined;
    const args = call.args.filter((it) => it !== block && it.kind !== "object").flatMap(itemsOf);
    const tables = call.args.flatMap((it) => it.kind === "object" ? [...it.fields] : []);
    const options = new Map([...this.#place.implied ?? [], ...tables, ...call.named]);
    const run = (): void => void (block && call.invoke(block, MAPPER));
    const names = args.map((it) => asText(it).text);
    const part = PARTS.find((it) => it === call.name);
    if (call.name === "instance_eval" && !block) this.#drawRead(call);
    if (part) this.#inPart(part, run);
    else if (call.name === "match" || (methodNamed(call.name) && call.name !== "all")) {
      this.#match(call, names, options);
    } else this.#declare(call, { names, options, run });
    return part !== undefined || block !== undefined;
  }

  #declare(call: Call, { names, options, run }: Arguments): void {
    const [name = ""] = names;
    switch (call.name) {
      case "resources":
      case "resource":
        return names.forEach((each) => this.#resource(call, { names: [each], options, run }));
      case "scope":
        return this.#scope(
          names.length ? set(options, "path", names.join("/")) : options,
          run,
          call,
        );
      case "namespace": {
        const all = new Map([["module", text(name)], ["path", text(name)], ...options]);
        return this.#nested(() => this.#scope(all, run, call));
      }
      case "controller":
        return this.#scope(set(options, "controller", name), run);
      case "shallow":
        return this.#scope(set(options, "shallow", "true"), run);
      case "with_options":
        return this.#within({ implied: options }, run);
      case "root":
        return this.#root(call, name ? set(options, "to", name) : options);
      case "concern":
        return void this.#concerns.set(name, call.args.at(-1));
      case "concerns":
        return this.#useConcerns(call, names, options);
      case "draw":
        return this.#draw(call, name);
      case "extend": {
        const [extension] = call.args;
        if (extension?.kind !== "class") return;
        return void call.invoke(call.program.classes.member(extension, "extended"), MAPPER);
      }
      case "mount":
        return this.#mount(call, options);
      case "constraints":
        return this.#within({ router: this.#constrained(call, call.args.slice(0, -1)) }, run);
      default: {
        // Such as `defaults`, and Devise's `authenticate :user`.
        const isGuard = /^(?:un)?authenticated?$/.test(call.name);
        const router = isGuard ? call.group(this.#place.router) : this.#place.router;
        const madeBy = { name: call.name, args: names.slice(0, 1).map((it) => text(it)) };
        if (isGuard) call.use(router, [{ kind: "library", name: call.name, madeBy }], GUARD);
        this.#within({ router }, run);
      }
    }
  }

  #within(changes: Partial<Nesting>, run: () => void): void {
    const outer = this.#place;
    this.#place = { ...outer, ...changes };
    run();
    this.#place = outer;
  }

  /** A router for what only some requests reach. Patterns for parameters guard nothing. */
  #constrained(call: Call, constraints: (Value | undefined)[]): Router {
    const checks = constraints.filter((it) => it && (it.kind !== "object" || it.of));
    const { router } = this.#place;
    return checks.length > 0 ? call.use(call.group(router), checks) : router;
  }

  #scope(given: Options, run: () => void, call?: Call): void {
    const { path, shallowPath, module, level, options, router } = this.#place;
    const own = (key: string): string => asText(given.get(key)).text;
    const shallow = given.has("shallow_path") || level === "nested" ? "shallow_path" : "path";
    this.#within({
      router: call ? this.#constrained(call, [given.get("constraints")]) : router,
      path: `${path}/${own("path")}`,
      shallowPath: `${shallowPath}/${own(shallow)}`,
      module: `${module}/${own("module")}`,
      options: new Map([...options, ...given]),
    }, run);
  }

  #inPart(level: Part, run: () => void): void {
    const { resource, path, shallowPath } = this.#place;
    if (!resource) return run();
    const isShallow = resource.isShallow && (level === "member" || level === "nested");
    this.#within(
      { level, path: `${isShallow ? shallowPath : path}/${resource.paths[level]}` },
      run,
    );
  }

  /** What stands directly in a resource's block is below one of its members. */
  #nested(run: () => void): void {
    if (this.#place.level === "resource") this.#inPart("nested", run);
    else run();
  }

  #resource(call: Call, { names: [name], options, run }: Arguments): void {
    const isSingle = call.name === "resource";
    const own = (key: string): string | undefined =>
      options.has(key) ? asText(options.get(key)).text : undefined;
    const scoped = new Map([...options].filter(([key]) => !RESOURCE_OPTIONS.includes(key)));
    scoped.set("controller", text(own("controller") ?? (isSingle ? plural(name) : name)));
    const [path, parameter] = [own("path") ?? name, own("param") ?? "id"];
    const declare = (): void => {
      const inherited = this.#place.options;
      const paths = {
        collection: path,
        new: `${path}/${this.#pathName("new")}`,
        member: isSingle ? path : `${path}/:${parameter}`,
        nested: isSingle ? path : `${path}/:${singular(own("as") ?? name)}_${parameter}`,
      };
      const isShallow = !isSingle && stringOf(inherited.get("shallow")) === "true";
      this.#within({ level: "resource", resource: { paths, isSingle, isShallow } }, () => {
        this.#within({ implied: undefined }, run);
        this.#useConcerns(call, wordsIn(options.get("concerns")), new Map());
        this.#actions(call, options.has("only") || options.has("except") ? options : inherited);
      });
    };
    this.#nested(() => this.#scope(scoped, declare, call));
  }

  #actions(call: Call, options: Options): void {
    const [only, except] = [options.get("only"), options.get("except")];
    for (const [action, part, methods] of ACTIONS) {
      const isUsual = !(action === "index" && this.#place.resource?.isSingle) &&
        !(this.#isApiOnly && (action === "new" || action === "edit"));
      if (!(only ? wordsIn(only).includes(action) : isUsual)) continue;
      if (wordsIn(except).includes(action)) continue;
      const path = action === "edit" ? this.#pathName(action) : "";
      this.#inPart(
        part,
        () => this.#add(call, { methods, path, target: this.#target({ action }) }),
      );
    }
  }

  #pathName(action: string): string {
    return stringOf(fieldOf(this.#place.options.get("path_names"), action)) ?? action;
  }

  #useConcerns(call: Call, names: string[], options: Options): void {
    for (const name of names) call.invoke(this.#concerns.get(name), object(options));
  }

  #draw(call: Call, name: string): void {
    if (this.#depth >= MAX_DRAWN_DEPTH) return;
    this.#depth++;
    call.program.modules.runAfresh(`${this.#config}routes/${name}.rb`);
    this.#depth--;
  }

  /** Before there was `draw`, a file was read and handed to `instance_eval`. */
  #drawRead(call: Call): void {
    const pieces: string[] = [];
    walk(call.node ?? null, (node) => {
      if (node.kind !== "call") return;
      pieces.push(
        ...node.args.map((it) =>
          stringOf(call.program.evaluator.evaluate(is(it, "call") ? null : it, call.site.scope)) ??
            ""
        ),
      );
    });
    const [, name] = /routes\/(.+)\.rb/.exec(pieces.filter(Boolean).join("/")) ?? [];
    if (name) this.#draw(call, name);
  }

  #root(call: Call, options: Options): void {
    const { level, resource } = this.#place;
    const path = level === "resource" && resource ? resource.paths.collection : "";
    const target = this.#targetOf(options, "");
    this.#add(call, { methods: methodsIn(options.get("via"), "GET"), path, target }, options);
  }

  #mount(call: Call, options: Options): void {
    const [{ app = UNKNOWN, name = "", path: given } = {}] = mountedBy(call);
    const path = asText(given).text;
    const isOwnEngine = app.kind === "class" && app.name === "Engine";
    const child = isOwnEngine ? this.set.engineNamed(name) : routerOf(app);
    if (!child) return this.#add(call, { methods: [ANY], path }, options);
    const prefix = text(normalised(`${this.#place.path}/${path}`));
    call.mount(this.#constrained(call, [options.get("constraints")]), child, { prefix });
  }

  #match(call: Call, names: string[], given: Options): void {
    const pair = call.args.find((it) => it.kind === "object")?.fields.entries().next().value;
    const isPair = names.length === 0 && pair !== undefined;
    const options = isPair ? new Map([...given, ["to", pair[1]]]) : given;
    const via = options.get("via") ?? this.#place.options.get("via");
    const methods = methodsIn(call.name === "match" ? via : text(call.name));
    const { level, resource } = this.#place;
    const usual = resource?.isSingle ? "member" : "nested";
    const on = PARTS.find((it) => it === stringOf(options.get("on"))) ??
      (level === "resource" ? usual : undefined);
    for (const name of isPair ? [pair[0]] : names) {
      const add = (): void => {
        const path = stringOf(options.get("path")) ?? this.#pathOfAction(call, name);
        this.#add(call, { methods, path, target: this.#targetOf(options, name) }, options);
      };
      if (on) this.#inPart(on, add);
      else add();
    }
  }

  /** `post :create` adds nothing to a resource's path, while `post "create"` does. */
  #pathOfAction({ program, path, node }: Call, name: string): string {
    const isUsual = name !== "edit" && ACTIONS.some(([action]) => action === name) &&
      this.#place.resource && this.#place.level !== "nested";
    if (!isUsual || !is(node, "call")) return this.#pathName(name);
    return program.sources.readText(path)?.slice(node.start, node.end).match(/^[\w.]+[\s(]+:/)
      ? ""
      : name;
  }

  #targetOf(own: Options, name: string): Target | undefined {
    const options = new Map([...this.#place.options, ...own]);
    const [to, action] = [options.get("to"), stringOf(options.get("action"))];
    if (to && to.kind !== "text") return undefined;
    const [controller, meant] = to?.text.split("#") ?? [];
    if (meant) return this.#target({ controller: controller || undefined, action: meant });
    const [, folder, last] = /^\/?([-\w/]+)\/([-\w]+)$/.exec(name.replaceAll("-", "_")) ?? [];
    if (folder && !to && !action) return this.#target({ controller: folder, action: last });
    return this.#target({
      controller: stringOf(options.get("controller")),
      action: action ?? to?.text ?? name.replaceAll("-", "_").replaceAll("/", ""),
    });
  }

  #target({ controller, action }: { controller?: string; action: string }): Target {
    const { module, options } = this.#place;
    const name = controller ?? asText(options.get("controller")).text;
    const words = `${name.startsWith("/") ? "" : module}/${name}`.split("/");
    return { controller: words.filter(Boolean).join("/"), action };
  }

  #add(call: Call, { path, ...route }: Added, options?: Options): void {
    const router = this.#constrained(call, [options?.get("constraints")]);
    const full = normalised(`${this.#place.path}/${path}`);
    const format = options?.get("format") ?? this.#place.options.get("format");
    const needsFormat = stringOf(format) === "true" && !full.includes(":format");
    this.drawn.push({ ...route, call, router, path: text(needsFormat ? `${full}.:format` : full) });
  }
}

interface Arguments {
  names: string[];
  options: Options;
  /** Runs the call's block. */
  run(): void;
}

type Added = Pick<Drawn, "methods" | "target"> & { path: string };

const GUARD = { role: "guard" } as const;
/** What a block is given, on which it may make the same calls. */
const MAPPER: Value = { kind: "unknown", name: "mapper" };

function set(options: Options, key: string, value: string): Options {
  return new Map([...options, [key, text(value)]]);
}

function wordsIn(value: Value | undefined): string[] {
  return itemsOf(value).flatMap((it) => stringOf(it) ?? []);
}

/** As `rails routes` prints it, without the optional format. A slash goes inside a bracket. */
function normalised(path: string): string {
  const tidy = `/${path}`.replace(/\(\.:format\)$/, "").replace(/\/+/g, "/")
    .replace(/(?<=.)\/$/, "").replace(/\/(\(+)\/?/g, "$1/");
  return ALL_OPTIONAL.test(tidy) ? tidy.replace(/^(\(+)\//, "/$1") : tidy;
}

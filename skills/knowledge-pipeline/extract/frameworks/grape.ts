import { is, lastName } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import type { Program } from "../code/routes/program.ts";
import { type Middleware, Router } from "../code/routes/router.ts";
import {
  asText,
  type Class,
  itemsOf,
  stringOf,
  text,
  UNKNOWN,
  type Value,
} from "../code/routes/values.ts";
import { checksIn } from "./_checks.ts";
import { methodNamed, methodsIn } from "./_methods.ts";
import {
  ancestryOf,
  blockOf,
  classOf,
  descendsFrom,
  mountedBy,
  ownerExtending,
  REFUSES,
  routerOf,
  usedBy,
} from "./_rack.ts";
import type { Framework } from "./framework.ts";

const BASE = /^Grape\.API(?:\.Instance)?$/;
const GROUPS = /^(?:namespace|group|resources?|segment|route_param|scope|version)$/;
const FILTERS = /^(?:before|before_validation|after_validation)$/;

/** What the classes and blocks round a call have set. A path has these parts, in this order. */
interface Nesting {
  mountPath: string;
  prefix: string;
  versions: string[];
  namespace: string;
  middleware: Middleware[];
  /** The classes on the way here. */
  mounts: Class[];
}

/** Runs the body of one API, and of those that it mounts. */
class Walk {
  readonly routes: { call: Call; methods: string[]; path: string; middleware: Middleware[] }[] = [];
  readonly mounted = new Set<Class>();
  #place: Nesting = {
    mountPath: "",
    prefix: "",
    versions: [""],
    namespace: "",
    middleware: [],
    mounts: [],
  };

  constructor(private readonly program: Program) {}

  enter(api: Class, path = ""): void {
    const { mountPath, mounts } = this.#place;
    if (mounts.includes(api)) return;
    const { evaluator } = this.program;
    this.#within({ mountPath: `${mountPath}/${path}`, mounts: [...mounts, api] }, () => {
      for (const { declaration, scope } of ancestryOf(this.program, api).toReversed()) {
        const statements = declaration.members?.filter((it) => !is(it, "declaration")) ?? [];
        // Of a module, only what it does to the class that includes it.
        const isModule = declaration.declares === "interface";
        evaluator.run(statements.filter((it) => !isModule || lastName(it) === "included"), scope);
      }
    });
  }

  follow(call: Call): void {
    const [{ name }, block, place] = [call, blockOf(call), this.#place];
    const words = call.args.filter((it) => it !== block && it.kind !== "object");
    const [first = ""] = words.map((it) => asText(it).text);
    if (name === "prefix") place.prefix = first;
    else if (/^(?:included|mounted|given)$/.test(name)) call.invoke(block);
    else if (name === "mount") this.#mount(call);
    else if (name === "route") this.#route(call, methodsIn(words[0]), words[1]);
    else if (methodNamed(name) && !/^(?:all|any|del)$/.test(name)) {
      this.#route(call, methodsIn(text(name)), words[0]);
    } else if (FILTERS.test(name) || name === "use") {
      place.middleware = [
        ...place.middleware,
        ...call.middleware([name === "use" ? usedBy(call) : block]),
      ];
    } else if (name === "version") {
      const isInPath = (stringOf(call.named.get("using")) ?? "path") === "path";
      const versions = isInPath ? words.flatMap(itemsOf).map((it) => asText(it).text) : [""];
      if (block) this.#within({ versions }, () => call.invoke(block));
      else place.versions = versions;
    } else if (GROUPS.test(name)) {
      const own = name === "scope" ? "" : name === "route_param" ? `:${first}` : first;
      this.#within({ namespace: `${place.namespace}/${own}` }, () => call.invoke(block));
    }
  }

  #within(changes: Partial<Nesting>, run: () => unknown): void {
    const outer = this.#place;
    this.#place = { ...outer, ...changes };
    run();
    this.#place = outer;
  }

  #mount(call: Call): void {
    for (const { app: given, name, path } of mountedBy(call)) {
      const app = classOf(this.program, given, name);
      if (!app) continue;
      this.mounted.add(app);
      this.enter(app, asText(path).text);
    }
  }

  #route(call: Call, methods: string[], paths: Value = text("")): void {
    const { mountPath, prefix, versions, namespace } = this.#place;
    const block = blockOf(call);
    const checks = block ? checksIn(this.program, block, REFUSES) : [];
    const middleware = [...this.#place.middleware, ...checks];
    for (const version of versions) {
      for (const own of itemsOf(paths)) {
        const segments = [mountPath, prefix, version, namespace, asText(own).text].join("/");
        const path = `/${segments.split("/").filter(Boolean).join("/")}`.replaceAll("/(/", "(/");
        this.routes.push({ call, methods, path, middleware });
      }
    }
  }
}

/**
 * Grape. What a class declares depends on who mounts it, so its body is run once all are known.
 *
 * It follows namespaces, versions, mounts and `before` filters.
 */
export function grape(): Framework {
  let walk: Walk | undefined;
  const framework: Framework = {
    joining: "trimmed",
    signs: ["Grape", "mount/1", "resource/2", "resources/2", "route_param/2"],
    callUnknown(call) {
      if (call.receiver) return undefined;
      if (walk) return walk.follow(call), UNKNOWN;
      const isOwn = methodNamed(call.name) ||
        [GROUPS, FILTERS, /^(?:mount|route|use)$/].some((it) => it.test(call.name));
      if (!isOwn) return undefined;
      const api = ownerExtending(call, BASE);
      if (api) api.instance ??= new Router(framework, "either");
      return api && UNKNOWN;
    },
    finish(program) {
      const isApi = (type: Class): boolean => descendsFrom(program, type, BASE);
      const walks = program.classes.concrete.filter(isApi).map((api) => {
        program.evaluator.resetStepCount();
        const own = walk = new Walk(program);
        own.enter(api);
        return { api, own };
      });
      walk = undefined;
      // A base class is served through its subclasses.
      const inner = new Set(walks.flatMap(({ api, own }) => [
        ...own.mounted,
        ...ancestryOf(program, api).slice(1),
      ]));
      for (const { api, own } of walks.filter(({ api }) => !inner.has(api))) {
        const router = routerOf(api) ?? new Router(framework, "either");
        for (const { call, path, ...route } of own.routes) {
          call.route(router, { ...route, path: text(path) });
        }
      }
    },
  };
  return framework;
}

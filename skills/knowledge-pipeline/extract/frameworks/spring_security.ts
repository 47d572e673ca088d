import type { Call } from "../code/routes/call.ts";
import { type Endpoint, reaches } from "../code/routes/endpoints.ts";
import { type Middleware, type Reach, Router } from "../code/routes/router.ts";
import { itemsOf, makingOf, type Value, wordOf } from "../code/routes/values.ts";
import { HTTP_METHODS } from "./_methods.ts";
import type { Framework } from "./framework.ts";
import { moduleOf } from "./spring.ts";

const PICKS_REQUESTS = /^(?:(?:request|ant|mvc|path)Matchers|anyRequest|anyExchange)$/;
const LIMITS_CHAIN = /^(?:securityMatchers?|(?:request|ant|mvc)Matcher)$/;
const DECIDES = /^(?:has\w+|(?:fullyA|a)uthenticated|permitAll|denyAll|anonymous|access)$/;

/** One `HttpSecurity`: the requests that it handles, and its rules in order. */
interface Chain {
  call: Call;
  /** Without paths, it handles every request. */
  reach: Reach;
  isMatchedByCode?: boolean;
  rules: Middleware[];
  /** The requests that the next rule is for. */
  picked?: Reach[];
}

/** The requests that some patterns, methods and matchers made of these stand for. */
function reachesOf(args: Value[], depth = 0): Reach[] {
  const values = args.flatMap(itemsOf);
  const methods = values.flatMap((it) => HTTP_METHODS.filter((method) => method === wordOf(it)));
  const paths = values.filter((it) => it.kind === "text").filter((it) => it.text.startsWith("/"));
  const inner = depth < 4
    ? values.flatMap((it) => reachesOf(makingOf(it)?.args ?? [], depth + 1))
    : [];
  const isWhole = methods.length > 0 && values.length === 1;
  const own = {
    paths: isWhole ? undefined : paths,
    methods: methods.length > 0 ? methods : undefined,
  };
  return paths.length > 0 || isWhole ? [own, ...inner] : inner;
}

/**
 * The first rule for an endpoint, where a chain that names its requests goes before one for all.
 * A chain that picks its requests in code is one more way in, and adds its own rule.
 */
function rulesFor(chains: readonly Chain[], endpoint: Endpoint): Middleware[] {
  const standing = chains.filter(({ call }) => call.site.scope.counts);
  const byModule = Map.groupBy(standing, ({ call }) => moduleOf(call.path));
  const own = byModule.get(moduleOf(endpoint.route.site.scope.file.path)) ??
    (byModule.size === 1 ? standing : []);
  const first = (rules: Middleware[]): Middleware[] =>
    rules.filter((it) => reaches(it, endpoint)).slice(0, 1);
  const further = own.filter((it) => it.isMatchedByCode).flatMap(({ rules }) => first(rules))
    .filter((rule) => !isForAll(rule) && !denies(rule));
  const usual = own.filter((it) => !it.isMatchedByCode && reaches(it.reach, endpoint))
    .sort((a, b) => Number(isForAll(a.reach)) - Number(isForAll(b.reach)));
  const main = first(usual.flatMap(({ rules }) => rules));
  return [...main.filter((rule) => further.length === 0 || !denies(rule)), ...further];
}

function isForAll({ paths }: Reach): boolean {
  return paths?.some(({ text }) => text === "/**") ?? true;
}

function denies({ value }: Middleware): boolean {
  return wordOf(value) === "denyAll";
}

/** Spring Security's rules by path. Its annotations need nothing here. */
export function springSecurity(): Framework {
  const chains = new Map<Router, Chain>();
  const framework: Framework = {
    joining: "slashed",
    signs: ["HttpSecurity", "ServerHttpSecurity"],
    routerOfType: (type) =>
      type.endsWith("HttpSecurity") ? new Router(framework, "part") : undefined,
    callRouter(router, call) {
      const { name, args } = call;
      const chain = chains.get(router) ?? { call, reach: {}, rules: [] };
      chains.set(router, chain);
      if (/^authorize(?:HttpRequests|Requests|Exchange)$/.test(name)) call.invoke(args[0], router);
      else if (PICKS_REQUESTS.test(name)) chain.picked = args.length > 0 ? reachesOf(args) : [{}];
      else if (LIMITS_CHAIN.test(name)) {
        // The patterns may be given to a lambda's `requestMatchers`.
        if (args[0]?.kind === "function" && name === "securityMatchers") {
          call.invoke(args[0], router);
        }
        const paths = [...reachesOf(args), ...chain.picked?.splice(0) ?? []].flatMap((it) =>
          it.paths ?? []
        );
        chain.reach = { paths };
        chain.isMatchedByCode = paths.length === 0;
      } else if (DECIDES.test(name)) {
        const picked = chain.picked ?? [];
        chain.rules.push(
          ...picked.flatMap((reach) => call.middleware([call.itself], { ...reach, role: "guard" })),
        );
        chain.picked = undefined;
      }
      return router;
    },
    middlewareFor: (endpoint) => rulesFor([...chains.values()], endpoint),
  };
  return framework;
}

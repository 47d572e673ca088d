/** The words in a query that decide where and how it is searched. */

/** Matches any of the comma-separated phrases as whole words, in any case. */
function anyOf(list: string, flags = "i"): RegExp {
  const phrases = list.split(",").map((phrase) => phrase.trim().replaceAll(" ", "\\s+"));
  return new RegExp(`(?<![\\w+#])(?:${phrases.join("|")})(?![\\w+#])`, flags);
}

/** Names and phrases that mean code wherever they stand. */
export const CODE = anyOf(`
  python\\d?, javascript, typescript, golang, kotlin, c\\+\\+, c#, php, scala, haskell, clojure, erlang,
  perl, lua, sql, bash, powershell, css, html, graphql, regexp?, webassembly, vue, vue\\.?js,
  react\\.?js, react native, express\\.?js, next\\.?js, node\\.?js, nest\\.?js, nuxt, svelte, deno, django,
  fastapi, laravel, spring boot, ruby on rails, asp\\.net, dotnet, jquery, tailwind, webpack, vite,
  npm, numpy, pytorch, tensorflow, swiftui, tokio, kubernetes, terraform, postgres, postgresql,
  sqlite, how to implement, code examples?, code snippets?, library for, api for, design patterns?,
  algorithms?`);

/** Names that are ordinary words too, and mean code only beside another such name or a term. */
export const MAYBE_CODE = anyOf(
  `rust, java, go, swift, ruby, dart, elixir, julia, react, express, angular, flask, rails, spring,
  node, flutter, pandas, docker, architecture`,
  "gi",
);

export const TECHNICAL_TERM = anyOf(`
  api, apis, sdk, cli, jvm, jdk, json, yaml, http, grpc, jwt, oauth, cors, orm, ssr, async, await,
  borrow checker, lifetimes?, ownership, traits?, generics, macros?, crates?, cargo, serde, structs?,
  enums?, closures?, lambdas?, iterators?, goroutines?, threads?, concurrency, mutex, streams,
  hashmap, arrays?, strings?, functions?, interfaces?, annotations?, exceptions?, \\w+exception,
  errors?, compil\\w+, runtime, garbage collect\\w+, syntax, pars(?:e|er|ing), hooks?,
  use(?:state|effect|memo|ref|callback|context|reducer), components?, props, state management,
  context, render\\w*, suspense, redux, rout(?:er|ing), middleware, servers?, endpoints?, databases?,
  dataframes?, modules?, librar(?:y|ies), frameworks?, tutorials?, unit tests?, testing, debug\\w*,
  code, programming, software, backend, frontend, microservices?, monolith\\w*, serverless,
  hexagonal, event[- ]driven, clean architecture, distributed, compose, maven, gradle`);

/** Phrases in which "code" is not the prefix that asks for a code search. */
export const ORDINARY_CODE = /^code\s+(?:of|red|names?|words?|enforcement|switching|talkers?)\b/i;

/** Narrowest first, so that "latest today" is a day and "latest this month" a month. */
export const TIME_RANGES = [
  ["day", anyOf("today, today's")],
  ["week", anyOf("this week")],
  ["month", anyOf("this month")],
  ["year", anyOf("this year")],
  ["week", anyOf("latest, recent, recently")],
] as const;

/** Finance first: an "earnings report" is about earnings. */
export const TOPICS = [
  ["finance", anyOf("stocks?, prices?, markets?, earnings, revenues?, ipos?, trading")],
  ["news", anyOf("breaking(?! changes?), headlines?, announced, (?<!bug )reports?, news")],
] as const;

export const RESEARCH = anyOf("deep dive, deep research, in[- ]depth, comprehensive, survey of");
export const COMPARISON = anyOf(
  "vs, versus, compar(?:e|ed|ing|ison), differences? between, trade-?offs?",
);
export const QUESTION = anyOf("how, why, when, what, which, best, should");
/** A call or a member, such as `Array.from` or `open()`, or a request for its form. */
export const LOOKUP = /\w\.(?!js\b)[a-z_]|\w\(\)|::|[a-z][A-Z]\w+$|\b(?:syntax|signature)\b/;

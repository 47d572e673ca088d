/** Reads of the environment and of configuration, and the defaults that go with them. */
import type { Call, Node } from "../form.ts";
import { dottedName, is, lastName, namedArgument, operandsOf, resultOf } from "../nodes.ts";

const ENVIRONMENT = /^(env|environ|ENV|\$_ENV|\$_SERVER)$/;
/** Read by a key with colons, as in `configuration["Cart:MaxItems"]`. */
const CONFIGURATION = /^_?[cC]onfig(uration)?$/;
/** `getenv`, `env.int`, `environ.get`, `getEnvAsInt`, `intFromEnv`, `config`, `System.getProperty`. */
const READER =
  /(^|[._]|get|lookup)env(?!elop)|(?<=[a-z])Env(?!elop)|^Getenv|^config$|^System\.getProperty$|[cC]onfig(Service)?\.get$|^viper\.SetDefault$|^ENV\.fetch$|[cC]onfig(uration)?\.GetValue$/;
const GIVES_DEFAULT = /^(unwrap_or|unwrap_or_else|orElse)$/;
const LITERAL = /^(true|false|-?(0|[1-9]\d{0,14})(\.\d+)?)$/;
const PASSES_ON = /^(ok|map|and_then|parse|trim|strip|lower|toLowerCase)$/;
/** The same, written without parentheses. */
const CONVERTS = /^(to_[ifsd]|to_sym|presence|strip|downcase)$/;

function readKey({ callee, args }: Call): string | undefined {
  if (typeof args[0] !== "string" && typeof args[1] !== "string") return undefined;
  const name = dottedName(callee).replace(/^os\./, "") || lastName(callee);
  if (name === "getattr" && lastName(args[0]) === "settings") return keyOf(args[1]);
  const isMapRead = name === "getOrDefault" && is(callee, "access") &&
    lastName(callee.of) === "getenv";
  const isReader = isMapRead ||
    (READER.test(name) && !/set_?env|put_?env|setdefault$|\.dig$/.test(name) &&
      !/Setenv|[sS]etEnv|stubEnv|set_var/.test(name));
  return isReader ? keyOf(args[0]) : undefined;
}

function keyOf(value: Node | undefined): string | undefined {
  return typeof value === "string" && /^[A-Za-z_][\w.-]*(:\w+)*$/.test(value) ? value : undefined;
}

/** The name of the setting that an expression reads, through any conversions. */
export function settingName(value: Node | undefined): string | undefined {
  if (is(value, "access") && CONVERTS.test(value.name)) return settingName(value.of);
  if (is(value, "access")) return ENVIRONMENT.test(lastName(value.of)) ? value.name : undefined;
  const subscript = operandsOf(value, "[]");
  if (subscript) {
    const [holder, key] = [lastName(subscript[0]), keyOf(subscript[1])];
    return ENVIRONMENT.test(holder) || (CONFIGURATION.test(holder) && key?.includes(":"))
      ? key
      : undefined;
  }
  if (is(value, "operation")) {
    return value.args.length === 1 ? settingName(value.args[0]) : undefined;
  }
  if (!is(value, "call")) return undefined;
  const { callee } = value;
  if (is(callee, "access") && PASSES_ON.test(callee.name)) return settingName(callee.of);
  return readKey(value) ??
    (is(callee, "name") || lastName(callee) === "Parse" ? settingName(value.args[0]) : undefined);
}

/** The setting that a call reads and the default that it gives, if it gives one. */
export function defaultedSetting(call: Call): { name: string; value: Node } | undefined {
  const { callee, args } = call;
  if (is(callee, "access") && GIVES_DEFAULT.test(callee.name)) {
    const name = settingName(callee.of);
    const value = is(args[0], "function") ? resultOf(args[0]) : args[0];
    return name && value !== undefined ? { name, value } : undefined;
  }
  const isFirstOfTwo = args.length === 2 && dottedName(callee) === "cmp.Or";
  const name = isFirstOfTwo ? settingName(args[0]) : readKey(call);
  const positional = args[lastName(callee) === "getattr" ? 2 : 1];
  const keyword = namedArgument(call, "default");
  const isBlock = is(positional, "function") && lastName(callee) === "fetch";
  const value = keyword !== undefined ? keyword : isBlock ? resultOf(positional) : positional;
  // NestJS takes options, such as `{ infer: true }`, in the place of the default.
  const isOptions = is(value, "table") && lastName(callee) === "get";
  return name && value !== undefined && !is(value, "name") && !isOptions
    ? { name, value }
    : undefined;
}

/** The environment holds only text, so `"587"` and `587` are one default, wherever it is written. */
export function settingValue(value: Node): Node {
  const isLiteral = typeof value === "string" && LITERAL.test(value);
  return isLiteral ? JSON.parse(value) as number | boolean : value;
}

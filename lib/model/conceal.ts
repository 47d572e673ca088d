/** Masks the secrets in a value, so that the committed graph holds none. */
import { isSecret, isSecretName, looksLikePassword, mask, mayNameSecret } from "../text/secrets.ts";
import { splitIdentifier } from "../text/words.ts";
import type { Call, Node, Scalar } from "./form.ts";
import { is, isScalar } from "./nodes.ts";
import { render } from "./render.ts";

/** Deeper than any chain of calls around a default, and shallow enough for shared parts. */
const MAX_DEPTH = 16;

/** Masks what is secret in a value of this name. */
export function conceal(name: string, value: Node, depth = 0): Node {
  if (!mayNameSecret(name) || depth > MAX_DEPTH) return value;
  if (typeof value === "string" || typeof value === "number") {
    return isSecret(name, value) ? mask(`${value}`) : value;
  }
  const inner = (it: Node): Node => conceal(name, it, depth + 1);
  if (isScalar(value) || !(is(value, "list") || isSecretName(name))) return value;
  switch (value.kind) {
    case "list":
      return { ...value, items: value.items.map(inner) };
    case "operation":
      return value.operator === "[]" ? value : { ...value, args: value.args.map(inner) };
    case "other":
      return value.parts.length > 0
        ? mask(value.parts.map((it) => isScalar(it) ? it : render(it)).join(" "))
        : value;
    case "call":
      return concealCall(value, inner);
    default:
      return value;
  }
}

/** The same for a literal. */
export function concealScalar<Value extends Scalar>(name: string, value: Value): Value | string {
  return conceal(name, value) as Value | string;
}

/** The same for an enum's member, whose value mostly spells its name: `Password = "password"`. */
export function concealMember(owner: string, name: string, value: Node): Node {
  if (typeof value !== "string" || !(isSecretName(owner) || isSecretName(name))) return value;
  const own = new Set(splitIdentifier(name));
  const spellsName = splitIdentifier(value).some((word) => word.length > 2 && own.has(word));
  const areBothSecret = isSecretName(owner) && isSecretName(name);
  return !spellsName && (areBothSecret || looksLikePassword(value)) ? mask(value) : value;
}

/** In `z.string().min(8, "...")` or `Field(pattern="...")` only a default can be the secret. */
function concealCall(
  call: Call,
  inner: (value: Node) => Node,
): Node {
  const { callee } = call;
  const name = is(callee, "access") || is(callee, "name") ? callee.name : "";
  const holdsValue = /^(default|Field|Secret\w*|from|encode|getBytes|toCharArray|\w*decode\w*)$/i
    .test(name);
  return {
    ...call,
    callee: is(callee, "access") ? { ...callee, of: inner(callee.of) } : callee,
    args: holdsValue ? call.args.map(inner) : call.args,
    named: call.named?.map(([key, it]): [string, Node] => {
      return [key, key === "default" ? inner(it) : it];
    }),
  };
}

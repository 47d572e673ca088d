/** Whether a value of a contract now has another type or another limit, and whom that can break. */

import { isLowerBound, isUpperBound } from "../../../../../lib/changes/vocabulary.ts";
import { concealScalar } from "../../../../../lib/model/conceal.ts";
import { describeShape, type Flow, type Shape } from "../../../extract/formats/contract.ts";
import type { Scalar } from "../../../extract/formats/format.ts";
import { code, type Finding } from "./wording.ts";

/** The second type holds every value of the first, and is sent the same way. */
const WIDER = ["integer number", "Int Float", "int32 int64", "uint32 uint64", "sint32 sint64"];
/** Limits that say where and how an operation is reached. */
const ADDRESS = /^(status|route|json_name|streamed .*)$/;
/** Formats that refuse values. The others only guide code generators. */
const CHECKED_FORMAT = /mail|ur[il]|uuid|date/;

/** Whether more of a shape is known than its name. */
export function isKnown({ type, members }: Shape): boolean {
  return type !== undefined || members !== undefined;
}

/** The types that a value may have. An enum that names none is one of strings. */
function typesOf({ type, members, ref }: Shape): Set<string> {
  const choices = [...members?.values() ?? []].flatMap(({ shape }) => shape ?? []);
  if (choices.length > 0) return new Set(choices.map((it) => it.type ?? "object"));
  return new Set((type ?? (members ? "string" : ref ?? "anything")).split(" or "));
}

export function typeChange(old: Shape, now: Shape, flow: Flow): Finding | undefined {
  const [was, is] = [old, now].map(typesOf);
  if (was.symmetricDifference(is).size === 0) return undefined;
  const holds = (outer: Set<string>, inner: Set<string>): boolean =>
    outer.has("anything") ||
    [...inner].every((it) =>
      outer.has(it) || [...outer].some((own) => WIDER.includes(`${it} ${own}`))
    );
  const [before, after] = [old, now].map((it) => describeShape(it, 5));
  const [from, to] = [old.ref ?? [...was].join(" or "), now.ref ?? [...is].join(" or ")];
  return {
    aspect: "type",
    summary: `now ${flow === "request" ? "takes" : "gives"} ${code(to)} instead of ${code(from)}`,
    before,
    after,
    breaking: flow === "request" ? !holds(is, was) : !holds(was, is) && !was.has("nothing"),
    weight: 0.7,
  };
}

export function limitChange(
  limit: string,
  values: (Scalar | undefined)[],
  { names, flow }: { names: string[]; flow: Flow },
): Finding | undefined {
  const [was, is] = values.map((it) =>
    limit === "status"
      ? Number(it ?? 200) || it
      : limit === "default" && it !== undefined
      ? concealScalar(names.at(-1) ?? "", it)
      : it
  );
  if (was === is) return undefined;
  const [before, after] = [was, is].map((it) => it === undefined ? it : `${limit}: ${it}`);
  const isRequest = flow === "request";
  const isAddress = ADDRESS.test(limit);
  // What a response promises of its values is seldom relied on, but for their being there.
  const losesValue = limit === "nullable" && is !== undefined;
  return {
    aspect: limit,
    summary: before && after
      ? `changes its ${code(limit)} from ${code(was!)} to ${code(is!)}`
      : `${after ? "now has" : "no longer has"} ${code(after ?? before!)}`,
    before,
    after,
    breaking: isAddress
      ? was !== undefined || limit !== "route"
      : isRequest
      ? narrows(limit, was, is)
      : losesValue,
    isDetail: limit === "format" && !(isRequest && CHECKED_FORMAT.test(`${was} ${is}`)),
    weight: isRequest || isAddress ? 0.8 : 0.55,
    values: was === undefined
      ? []
      : [{ names: [limit, ...names.toReversed()], before: was, after: is }],
  };
}

/** Whether a limit now lets fewer values through. */
function narrows(limit: string, was: Scalar | undefined, is: Scalar | undefined): boolean {
  if (limit === "default") return false;
  if (limit === "nullable") return is === undefined;
  if (was === undefined || is === undefined) return was === undefined;
  if (typeof was !== "number" || typeof is !== "number") return false;
  return isLowerBound(limit) ? is > was : isUpperBound(limit) && is < was;
}

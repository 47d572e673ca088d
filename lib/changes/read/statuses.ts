/** The HTTP status that a throw or an assertion answers with, however it is spelled. */
import type { Node } from "../../model/form.ts";
import { isScalar, lastName } from "../../model/nodes.ts";
import { descendants } from "../expressions.ts";
import { inside, type Place, record } from "./place.ts";

const BY_PHRASE: ReadonlyMap<string, number> = new Map(Object.entries({
  badrequest: 400,
  unauthorized: 401,
  paymentrequired: 402,
  forbidden: 403,
  notfound: 404,
  conflict: 409,
  gone: 410,
  payloadtoolarge: 413,
  unprocessableentity: 422,
  unprocessablecontent: 422,
  toomanyrequests: 429,
}));
const AROUND_PHRASE = /_|^(http_?|status_?)+|(http)?(exception|error)$/gi;

/** Records the status among `given`, of which the rest is mostly wording. */
export function readStatus(given: readonly Node[], place: Place): void {
  const status = descendants(given, 30).map(statusOf).findLast(Boolean);
  if (status === undefined) return;
  record({ ...inside(place, ""), kind: "literal", site: undefined, path: ["status"] }, status);
}

/** Of `403`, `HTTP_403_FORBIDDEN`, `"FORBIDDEN"` and `ForbiddenException` alike. */
function statusOf(node: Node): number | undefined {
  const written = isScalar(node) ? `${node}` : lastName(node);
  const word = written.replace(AROUND_PHRASE, "").toLowerCase();
  const [, number] = /^(4\d\d|50\d)[a-z]*$/.exec(word) ?? [];
  return number ? Number(number) : BY_PHRASE.get(word);
}

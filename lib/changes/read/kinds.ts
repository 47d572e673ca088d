/** What a type or an annotation is for, by its name, its file and its use. */
import type { Declaration, Module, Node } from "../../model/form.ts";
import { declarationsIn, is, lastName, walk } from "../../model/nodes.ts";
import { splitIdentifier } from "../../text/words.ts";
import type { ChangeKind } from "../change.ts";
import { chainNames, namesIn } from "../expressions.ts";
import * as says from "../vocabulary.ts";
import type { Place } from "./place.ts";

const STORED = /^(Model|Entity|SQLModel)$/;
const SETTINGS_TYPE = /(Config|Configuration|Settings|Options|Properties|Defaults)$/;
const SETTINGS_BASE = /^(BaseSettings|ConfigurationProperties)$/;
const PAYLOAD_FILE = /(^|[/._])(schemas?|dtos?|requests|responses|payloads|serializers)[/.]/i;
/** A module that is called `api` has its own inner parts. */
const API_FILE = /(^|[/.])(api|rest)\/(?!(.*\/)?(src|db|impl|internal)\/)/i;
const NAMES_JSON_FIELD = /^(json|JsonProperty(Name)?|ApiProperty)$/;
const HIDES_FIELD = /^(JsonIgnore|Exclude|Expose)$/;
const ROUTE = /^(Http)?(Get|Post|Put|Patch|Delete|Request)(Mapping)?$/i;
const DOCUMENTATION =
  /^(Api(?!Key)|Produces|[sS]wagger|Suppress|Assembly|extend_schema)|^(OA|Schema|Operation|Parameter|Deprecated|Obsolete)$/;

/** The kind of what the body of a type declares. */
export function kindOfType(type: Declaration, place: Place): ChangeKind {
  if (type.name === "Meta") return place.kind;
  const bases = [...type.bases ?? [], ...type.annotations ?? []].map(lastName);
  // As a base, a table is mostly one that is drawn.
  const isTable = type.annotations?.some((it) => lastName(it) === "Table");
  if (isTable || bases.some((name) => STORED.test(name))) return "schema";
  if (SETTINGS_TYPE.test(type.name) || bases.some((it) => SETTINGS_BASE.test(it))) return "setting";
  if (isPayload(type, bases, place)) return "payload";
  return place.kind === "setting" ? "setting" : "literal";
}

function isPayload(type: Declaration, bases: string[], { owner, exchanged }: Place): boolean {
  const members = declarationsIn(type.members);
  const annotations = members.flatMap(({ annotations = [] }) => annotations).map(lastName);
  // An interface among handlers mostly gives a function's options.
  const isRecord = type.declares === "class" &&
    members.every((it) =>
      it.declares !== "function" || /^(get|set|is)\p{Lu}/u.test(it.name) || it.name === type.name
    );
  return [type.name, ...bases].some(says.isPayloadName) || bases.includes("BaseModel") ||
    exchanged.has(type.name) || annotations.some((name) => NAMES_JSON_FIELD.test(name)) ||
    PAYLOAD_FILE.test(owner.source.path) || (isRecord && API_FILE.test(owner.source.path));
}

/** The names in the signatures of a file's request handlers. */
export function exchangedTypes({ body }: Module): Set<string> {
  const names = new Set<string>();
  walk(body, (node) => {
    if (!is(node, "declaration")) return false;
    if (is(node.value, "function") && node.annotations?.some((it) => ROUTE.test(lastName(it)))) {
      const types = [node.value.returns, ...node.value.parameters.map(({ type }) => type)];
      for (const type of types) namesIn(type ?? null).forEach((name) => names.add(name));
    }
  });
  return names;
}

/** Nothing for an annotation that only documents. */
export function kindOfAnnotation(annotation: Node): ChangeKind | undefined {
  if (chainNames(annotation).some((it) => DOCUMENTATION.test(it))) return undefined;
  const name = lastName(annotation);
  if (says.speaksOfAccess(name)) return "guard";
  if (says.isConstraint(name) || /^(is|valid)$/.test(splitIdentifier(name)[0])) return "validation";
  if (says.statesDemand(name)) return "guard";
  if (says.declaresSchema(name)) return "schema";
  if (NAMES_JSON_FIELD.test(name) || HIDES_FIELD.test(name)) return "payload";
  return name === "Value" || says.givesDefault(name) ? "setting" : "literal";
}

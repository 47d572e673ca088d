/** Tells the constants that only wire a program up, in the languages whose habits ask for that. */
import { habitsAt } from "../../../../../lib/languages/table.ts";
import type { Declaration } from "../../../../../lib/model/form.ts";
import { has } from "../../../../../lib/model/nodes.ts";
import { isAmount, isDefault, matching } from "../../../../../lib/text/name_meaning.ts";
import { wordSet } from "../../../../../lib/text/word_set.ts";
import type { RawFact } from "../../../fact.ts";
import type { CodeProject } from "../extractor.ts";

/** A class that does some work, as opposed to one that models something. */
const isWorker = matching({
  last: `controller(s), handler, service, job, worker, processor, manager, repository, helper(s),
    util(s), utility, extensions, provider, client, adapter, wrapper, connection, hub, plugin, index,
    middleware, filter, attribute, startup, program, kernel, command, query, visitor, voter,
    formatter, converter, serializer, parser, reader, writer, builder, factory, mapper, loader,
    sender, listener, uploader, presenter, renderer, authenticator, payload, view, component, form`,
});
const makesSamples = matching({
  anywhere: "sample data, demo data, test data, fake, mock",
  last: "seed, seeder",
  patterns: { "^random .* generator$": "RandomEventGenerator" },
});
/** The kinds of things that a business tells apart, and the choices that it makes. */
const isVocabulary = matching({
  anywhere:
    `status, statuses, state(s), type(s), kind(s), role(s), permission(s), scope(s), plan(s),
    tier(s), level(s), mode(s), reason(s), category, categories, currency, country, locale, language,
    region, zone, policy, policies, email, domain, carrier, gateway, payment`,
});
/** Says that a name or a version decides something. */
const isRule = matching({
  first: "can",
  anywhere: `required, mandatory, allowed, permitted, editable, restricted, protected, sensitive,
    forbidden, blocked, reserved, supported, valid, public, private, locked, free, terms, consent`,
});
/** What a program calls its own parts by. */
const namesParts = matching({
  first: "test, dummy",
  last:
    `fields, attributes, attrs, columns, header(s), table, cookie, api url, keys, params, paths, routes, elements, errors,
    error codes, error identifiers, claim(s), claim types, schemes, version(s), named client,
    command, alias, aliases, cron(s), image tags, strings`,
});
const namesTechnology = matching({ anywhere: "aws, s 3, redis, elasticsearch, stimulus, html" });
/** Numbers that tune the machine or convert units, and that no customer could tell. */
const isMechanical = matching({
  anywhere: `(buffer|chunk|slice|header|pool) size, (?<!max )batch size, thread count,
    poll(ing)? interval, pi`,
  last: "version, char, ticks, type id, user id, role id, project id",
  whole: `major, minor, tiny, patch, (max|min) int, (kilo|mega|giga)byte(s), [kmg]b,
    (milli)?seconds (per|in)( an?| one)? (second|minute|hour|day)`,
});
const TAGS = wordSet(`
  a abbr b blockquote br code dd div dl dt em h1 h2 h3 hr i iframe img li ol p pre script span strong
  style sub sup svg table tbody td tfoot th thead tr ul href src alt colspan rowspan`);
/** One word of a program, as opposed to a code such as `EUR`, an address, a time or an amount. */
const IDENTIFIER = /^"(?![A-Z]{2,3}")[A-Za-z_][\w.:/-]*"$/;

/** A GUID, or a path below some address. */
const ADDRESS = /^"(\p{AHex}{8}(-\p{AHex}{4}){3}-\p{AHex}{12}|(\/|api\/)\S+)"$/u;

/** Whether a fact about `declaration` is wiring. `isSetting` says that a deployment may set it. */
export function isWiring(
  fact: RawFact,
  { declaration, isSetting }: { declaration: Declaration; isSetting: boolean },
  project: CodeProject,
): boolean {
  const { path = "", name, scope = "", symbol = name, content, members } = fact;
  const { wiring, isWiringFile, hidesWiring } = habitsAt(path);
  if (!wiring) return false;
  const isNumber = /^-?\d[^=]*$/.test(content);
  const own = isSetting ? name : name.slice(Math.max(name.indexOf(declaration.name), 0));
  const owners = [path.replace(/^.*\/|\..*$/g, ""), ...scope.split(".")];
  if (owners.some(makesSamples)) return true;
  if (isWiringFile?.(path, project.readText)) return !isNumber || !isAmount(name);
  // A static field that may be assigned answers a question of its base class, such as its place.
  const isHook = has(declaration, "static") && !has(declaration, "constant") && !isAmount(own);
  if (isNumber) {
    return !isSetting && (isHook || isMechanical(own)) && !isRule(own) && !isDefault(own);
  }
  const isListed = wiring.test(`${symbol}=${content}`);
  if (/^(true|false)$/.test(content)) return isListed;

  const isEnum = declaration.declares === "enum";
  const holder = scope.split(".").at(-1) ?? "";
  const isChosen = isAmount(own) || isDefault(own) || isRule(own);
  if (isMarkup(content) || (ADDRESS.test(content) && !isDefault(own))) return true;
  const isCatalogued = !isSetting && holder.endsWith("s") && namesParts(holder);
  if (!isEnum && !isChosen && (namesParts(own) || namesTechnology(own) || isCatalogued)) {
    return true;
  }
  const isWord = isEnum ? owners.slice(1).some(isWorker) : IDENTIFIER.test(content);
  const isTold = isChosen || isSetting || isVocabulary(own) || isVocabulary(holder);
  if (isWord && !isTold && owners.some(isWorker)) return true;
  if (members !== undefined && !content.startsWith('"')) return false;
  const isPrivateText = !members && content.startsWith('"') && has(declaration, "constant") &&
    !has(declaration, "exported") && !isAmount(declaration.name) && !isDefault(declaration.name);
  return (hidesWiring && isPrivateText) || isListed;
}

/** Whether most of the texts in a value are the names of HTML's tags and attributes. */
function isMarkup(content: string): boolean {
  const texts = content.match(/(?<=(?:^|[ [])")[^"]*(?=")/g) ?? [];
  const tags = texts.filter((it) => TAGS.has(it));
  return tags.some((it) => /^(br|div|href|img|li|src|t[dhr]|tbody|ul)$/.test(it)) &&
    tags.length * 4 >= texts.length;
}

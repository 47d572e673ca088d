/** The text by which a JavaScript file shows that it has to do with routes. */
import type { ParsedFile } from "../../../../../../lib/syntax/parser.ts";
import { anyOf } from "./_patterns.ts";
import type { Signs } from "./_reader.ts";

const FRAMEWORK = anyOf([
  /["'](?:npm:|jsr:)?(?:fastify|@fastify\/|@?hono|@?koa|@nestjs\/core)/,
  /\bexpress(?:["']\))?(?:\(|\.(?:Router|Application|Express)\b)|express-promise-router/,
  /\b(?:I?Router|Express|Application)\b[^;]{0,200}["']express["']/,
  /@(?:Controller|Module|Get|Post|Put|Patch|Delete|All)\(|INestApplication|registerAs\b/,
]);

/** A call with a path, or what may be one, before a further argument. */
const ROUTE_CALL = anyOf([
  /\.(?:get|post|put|patch|delete|del|all|options|head)\s*(?:<[^()]{0,300}>)?\(\s*(?:["'`][/*]|`\$\{[\w.]+\}\/|[\w.]+\s*\+\s*["']\/)[^\n"'`]{0,200}["'`]\s*[,+]/,
  /\.(?:get|post|put|patch|delete)\(\s*[\w.]+,\s*(?:async\b|function\b|\(req|\{\s*schema)/,
  /\.(?:get|post|put|patch|delete)\(\s*(?:\w+\.[\w.]+|[A-Z_]{3,})\s*,\s*\w/,
  /\.(?:use|route)\(\s*(?:["'`{]|\w*[rR]out)/,
  /\bprefix:/,
  /\.(?:setGlobalPrefix|enableVersioning|basePath)\(/,
]);

/** A router by its usual names, being used or handed on. */
const ROUTER_AT_HAND = anyOf([
  /\b(?:app|router|fastify|server)\s*(?:\[|\.(?:get|post|put|patch|delete|all|use|route|register)\s*[(<])/,
  /[(,{:]\s*(?:this\.)?(?:app|router|fastify|server|expressApp)\s*[,)}]/,
  /new \w*(?:App|Server|Application)\(/,
]);

/** What follows `export` in a file that offers a path constant or passes on another's exports. */
const EXPORTED = anyOf([
  /(?: (?:const|default|enum) |s\b)[^;(]{0,400}?(?:[:=]\s*["'`](?:\/|[a-z][\w-]{0,30}["'`])|[rR]oute|[cC]ontrollers)/,
  /\s*[*{]| default\s*[{[]\s*\w+\s*[,}\]]/,
  /s(?:\.\w+)?\s*=\s*(?:[{[][^}]{0,300})?(?:require\(|Object\.freeze)/,
]);
const DECLARED = /(?:^const|\nconst|static) [^;(]{0,400}?[:=]\s*["'`](?:\/|[a-z][\w-]{0,30}["'`])/;

const WIRING = anyOf([ROUTE_CALL, ROUTER_AT_HAND]);
const NEXT_FILE = /(?:^|\/)(?:route\.\w+$|pages\/api\/)/;

function wires({ path, text }: ParsedFile): boolean {
  if (NEXT_FILE.test(path) || FRAMEWORK.test(text)) return true;
  // Components talk of routers and call `.get("/x")` all the time, and serve nothing.
  return !path.endsWith("x") && WIRING.test(text);
}

/** JavaScript's signs. */
export const signs: Signs = {
  wires,
  // Patterns that begin with the same word are found several times faster.
  offersValues: new RegExp(`export(?:${EXPORTED.source})|${DECLARED.source}`),
  neededBody: anyOf([
    WIRING,
    /\.(?:post|put|patch|on)\(\s*["'`[]|\.(?:use|register|prefix|listen)\s*[(<]|[rR]oute/,
    /\b(?:instance|api)\s*(?:[,)[]|\.(?:get|post|put|patch|delete|all|with))|[a-z]App\s*[,)}]/,
    /\b(?:express|[fF]astify|Koa|\w*(?:Hono|App|Application|Server))\s*[(<]|NestFactory/,
    /[cC]ontrollers\b|getInstance\(\)[^;.]{0,60}\{|Prefix:|process\.env\.\w+\s*(?:\|\||\?\?)\s*["']/,
  ], "g"),
};

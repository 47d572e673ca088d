/** The smallest explanation of a fault, where its wording gives one. */

import { quoted } from "../local/report/phrases.ts";

/** Each explanation is given the parts that its pattern captured, as code spans. */
const EXPLANATIONS: [RegExp, (...parts: string[]) => string][] = [
  [
    /Cannot (?:read|set) properties of null \((?:reading|setting) '([^']*)'\)/,
    (name) =>
      `The value before ${name} is null. If it comes from a DOM look-up, the selector matches ` +
      "nothing or the script runs before the element exists; otherwise guard the value.",
  ],
  [
    /Cannot (?:read|set) properties of undefined \((?:reading|setting) '([^']*)'\)/,
    (name) =>
      `The value before ${name} is undefined. Check the name of the field it comes from, and ` +
      "whether its data has arrived by then; otherwise give it a default.",
  ],
  [
    /Cannot destructure property '([^']*)' of '([^']*)'/,
    (name, value) =>
      `${value} is null or undefined when ${name} is taken from it. Pass or guard it.`,
  ],
  [
    /ReferenceError: (\S+) is not defined/,
    (name) => `${name} is misspelt, not imported, or comes from a script that has not loaded.`,
  ],
  [
    /Cannot access '([^']*)' before initialization/,
    (name) => `${name} is used above its declaration or in a cycle of imports. Declare it earlier.`,
  ],
  [
    /TypeError: (.+) is not (?:a function|a constructor|iterable)/,
    (name) => `${name} is not what the code takes it for. Check its spelling, import and type.`,
  ],
  [
    /does not provide an export named '([^']*)'/,
    (name) => `The module has no export ${name}. Correct the import or add the export.`,
  ],
  [
    /Cannot use import statement outside a module/,
    () => 'A module is loaded as a classic script. Give its tag `type="module"`.',
  ],
  [
    /Unexpected token '<'|MIME type of "text\/html"/,
    () => "The server sent HTML in place of a script or JSON, most often for a wrong path.",
  ],
  [
    /SyntaxError: .*JSON/,
    () => "What is parsed as JSON is empty or something else. Check it first.",
  ],
  [/SyntaxError/, () => "The script does not parse, so none of it runs. Mend its syntax there."],
  [/^A script keeps the page/, () => "A loop there never ends. Check its condition."],
  [/Maximum call stack size exceeded/, () => "A recursion has no end. Check its base case."],
  [
    /\bCORS\b/,
    () => "The other origin does not allow this one. Have it send the CORS headers, or proxy it.",
  ],
  [
    /Content Security Policy/,
    () => "The page's own security policy forbids this. Allow the source, or stop using it.",
  ],
  [
    /hydrat/i,
    () => "The first render differs from the server's. Look for times, random values and `window`.",
  ],
  [/^HTTP 40[13]:/, () => "The server wants credentials, and this browser is not signed in."],
  [
    /^HTTP 404:/,
    () => "The server has nothing at this path. Correct it, or add the file or route.",
  ],
  [/^HTTP 5\d\d:/, () => "The server failed. Look at the handler of this path and at its log."],
  [
    /^net::ERR_(?:CONNECTION_REFUSED|NAME_NOT_RESOLVED)/,
    () => "No server is at this address. Start it, or correct the host and port.",
  ],
  [
    /^The page is \d+ px wide .*?: (.+)/,
    (element) => `${element} reaches past the edge. Replace a fixed width with a \`max-width\`.`,
  ],
];

/** A sentence of Markdown, or nothing if the fault is of no known kind. */
export function hypothesisFor(text: string): string | undefined {
  const [firstLine] = text.slice(0, 1000).split("\n");
  for (const [pattern, explain] of EXPLANATIONS) {
    const match = pattern.exec(firstLine);
    if (match) return explain(...match.slice(1).map(quoted));
  }
  return undefined;
}

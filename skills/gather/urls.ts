/** URLs in arguments and text: picking them out, and keeping their logins from view. */

const URL_IN_TEXT = /\b[a-z][a-z0-9+]{1,15}:\/\/[^\s<>"`|“”‘’«»，。、（）「」]+/gi;
const OPAQUE_SCHEME = /^(?:javascript|data|file|mailto|blob|about|view-source):/i;
const OPENERS: Record<string, string | undefined> = { ")": "(", "]": "[", "}": "{" };

/** The distinct URLs in `text`, in order, without the punctuation and brackets around them. */
export function findUrls(text: string): string[] {
  // Slack and HTML both write the ampersands of a query as entities.
  const pieces = text.replaceAll("&amp;", "&").replaceAll("](", "] (")
    .replace(
      /[,;](?=https?:\/\/)/g,
      (mark, at: number, whole: string) =>
        /[?=]/.test(whole.slice(Math.max(0, at - 200), at).split(/\s/).at(-1)!) ? mark : " ",
    );
  const found = [...pieces.matchAll(URL_IN_TEXT)].map(([match]) => trimEnd(match));
  return [...new Set(found)].filter((url) => URL.canParse(url));
}

/** The URLs in command line arguments, which are either URLs or pieces of pasted text. */
export function urlsOfArguments(args: readonly string[]): string[] {
  const isList = args.every((argument) => /^[a-z]\w*:\/\/\S+$/i.test(argument));
  return args.flatMap((argument) => {
    if (OPAQUE_SCHEME.test(argument) && URL.canParse(argument)) return [argument];
    const found = findUrls(argument);
    // With no sentence around it, a final "." or "!" is the URL's own.
    const isWhole = isList && found.length === 1 && argument.startsWith(found[0]) &&
      !/^[)\]}>,;]/.test(argument.slice(found[0].length)) && URL.canParse(argument);
    return isWhole ? [argument] : found;
  });
}

/** `url` as it may be shown and stored. */
export function withoutCredentials(url: URL): string {
  const copy = new URL(url);
  copy.username = "";
  copy.password = "";
  return copy.href;
}

/** `text` without the user names and passwords of its URLs. */
export function withoutLogins(text: string): string {
  return text.replace(/:\/\/[^\s/?#]{1,500}@/g, "://");
}

/** Ends the URL at a bracket that it did not open, then drops the punctuation of the sentence. */
function trimEnd(match: string): string {
  const open: string[] = [];
  let end = 0;
  for (; end < match.length; end++) {
    const opener = OPENERS[match[end]];
    if (opener && open.pop() !== opener) break;
    if ("([{".includes(match[end])) open.push(match[end]);
  }
  while (".,;:!?'*…".includes(match[end - 1])) end--;
  return match.slice(0, end);
}

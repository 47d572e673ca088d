/** Picking ticket keys and links out of free text. */

import { isNotionLink } from "../../../lib/services/notion/links.ts";
import { parseSlackLink } from "../../../lib/services/slack/links.ts";
import { wordSet } from "../../../lib/text/word_set.ts";
import { distinct, type Identifiers } from "./manifest.ts";

/** Text, and the manifest's name for where it is from. */
export interface Passage {
  text: string;
  source: string;
}

/** The identifiers that other services are asked for. */
export type Links = Pick<Identifiers, "linear" | "slack" | "notion">;

const ADDRESS = /https?:\/\/[^\s<>"'`|()[\]\\]+/gi;
const LINEAR_LINK = /^https:\/\/linear\.app\/[\w-]+\/issue\/([a-z][a-z0-9]*-\d+)(?:[/?#]|$)/i;
/** Not the start of a date, a version or a file name, as in `CVE-2024-1`, `GPL-3.0`, `ADR-7.md`. */
const TICKET = /(?<![A-Za-z0-9%])([A-Z][A-Z0-9]{1,9})-[1-9]\d{0,6}(?![A-Za-z0-9]|-\d|\.[a-z\d])/g;

/** Standards, algorithms, licences, models and the like, which are numbered as tickets are. */
const NOT_TEAMS = wordSet(`
  UTF UCS ISO IEC IEEE ANSI ASCII LATIN CP WINDOWS KOI8 RFC BCP PEP PSR JSR JEP ECMA ES EIP ERC BIP
  SHA SHA1 SHA2 SHA3 MD CRC AES DES RSA ECDSA HMAC BLAKE FIPS PKCS NIST SOC TLS SSL HTTP HTTP2 IPV
  CVE CWE GHSA RUSTSEC OWASP WCAG GPL LGPL AGPL MPL EPL BSD MIT APACHE CC CC0 BY SA
  GPT LLAMA COVID UTC GMT X86 AVX ARM INT UINT BASE MPEG JDK GSM WTF EAST WEST EVD ADR PR GH Z0
`);

/** The keys and links in `passages`, each once, with the source it was first seen in. */
export function linksIn(passages: readonly Passage[]): Links {
  const found = (pick: (text: string) => string[]): Links["linear"] =>
    distinct(
      passages.flatMap(({ text, source }) => pick(text).map((value) => ({ value, source }))),
    );
  return {
    linear: found(ticketsIn),
    slack: found((text) => addressesIn(text).filter(parseSlackLink)),
    notion: found((text) => addressesIn(text).filter(isNotionPage)),
  };
}

/** `text` with its addresses blanked, since their paths are full of things that look like ids. */
export function withoutAddresses(text: string): string {
  return text.replace(
    ADDRESS,
    (address) => ` ${LINEAR_LINK.exec(address)?.[1].toUpperCase() ?? ""} `,
  );
}

/** The ticket keys in `text`, in order. */
export function ticketsIn(text: string): string[] {
  // A path such as `docs/PAY-12-notes.md` names a file, whatever it starts with.
  const words = withoutAddresses(text).split(/[\s"'`,;]+/)
    .filter((word) => !(word.includes("/") && /\.[a-z]{1,5}$/.test(word)));
  return [...words.join(" ").matchAll(TICKET)].filter(([, team]) => !NOT_TEAMS.has(team))
    .map(([key]) => key);
}

function addressesIn(text: string): string[] {
  // The sentence's punctuation, or emphasis around the link, is not part of it.
  return (text.match(ADDRESS) ?? []).map((address) =>
    address.replace(/[.,;:!?*_~}。、，]{1,8}$/, "")
  );
}

function isNotionPage(address: string): boolean {
  return isNotionLink(address) && !/^\/(?:images?\/|$)/.test(new URL(address).pathname);
}

/** Templates keep their examples, such as "Fixes ENG-123", in comments that nobody sees. */
export function withoutHiddenText(text: string): string {
  const [shown, ...rest] = text.split("<!--");
  return [shown, ...rest.map((part) => part.split("-->").at(-1))].join(" ");
}

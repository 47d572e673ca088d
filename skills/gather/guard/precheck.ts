/** The safety precheck, which decides from its addresses whether a URL may be fetched. */

import ipaddr from "ipaddr.js";
import { BLOCKED_RANGES, type BlockReason } from "./ranges.ts";

/** Gives every IPv4 and IPv6 address of a host name; none if the name is unknown. */
export type Resolver = (host: string) => Promise<string[]>;

/** What the precheck found out about a URL. */
export interface UrlVerdict {
  /** The host, with a numeric spelling made plain and without the brackets of IPv6. */
  host: string;
  /** The only addresses to which a connection for this URL may go. */
  addresses: string[];
  /** The first rule that blocks the URL; absent if none does. */
  reason?: BlockReason;
}

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const RANGES = BLOCKED_RANGES.map(([range, reason]) => ({
  range,
  reason,
  cidr: ipaddr.parseCIDR(range),
}));

/** IPv6 ranges that carry an IPv4 address, with the byte at which it starts. */
const IPV4_CARRIERS = Object.entries({
  "::ffff:0:0/96": 12,
  "::ffff:0:0:0/96": 12,
  "::/96": 12,
  "64:ff9b::/96": 12,
  "2002::/16": 2,
}).map(([range, offset]) => ({ cidr: ipaddr.parseCIDR(range), offset }));

/**
 * Classifies a URL by its scheme, its host and every address of that host. It connects to nothing.
 *
 * @param url An absolute URL.
 * @param resolve Asked only about a host that is a name, and not `localhost` or below it.
 */
export async function checkUrl(url: string | URL, resolve: Resolver): Promise<UrlVerdict> {
  // The URL parser has already turned spellings such as 0x7f.1 and 2130706433 into dotted decimal.
  const { protocol, hostname } = new URL(url);
  const host = hostname.replace(/^\[|\]$/g, "");
  if (protocol !== "http:" && protocol !== "https:") {
    return { host, addresses: [], reason: "non_http_scheme" };
  }
  if (/(^|\.)localhost\.?$/.test(host)) {
    // RFC 6761: such a name means this machine, whatever a name server says.
    return { host, addresses: ["127.0.0.1", "::1"], reason: "localhost_target" };
  }
  const addresses = ipaddr.isValid(host) ? [host] : [...new Set(await resolve(host))];
  const [first] = blockedRangesOf(addresses);
  return first ? { host, addresses, reason: first.reason } : { host, addresses };
}

/** The blocked ranges that hold any of `addresses`, in order of precedence. */
export function blockedRangesOf(addresses: string[]): { range: string; reason: BlockReason }[] {
  const parsed = addresses.map((address) => ipaddr.parse(address.replace(/%.*/, "")));
  const reached = parsed.flatMap((address) => [address, ...carriedBy(address)]);
  return RANGES.filter(({ cidr }) => reached.some((address) => isIn(address, cidr)));
}

function carriedBy(address: Address): Address[] {
  return IPV4_CARRIERS.filter(({ cidr }) => isIn(address, cidr))
    .map(({ offset }) => ipaddr.fromByteArray(address.toByteArray().slice(offset, offset + 4)));
}

function isIn(address: Address, [start, bits]: [Address, number]): boolean {
  return address.kind() === start.kind() && address.match(start, bits);
}

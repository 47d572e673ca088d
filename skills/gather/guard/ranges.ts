/** The addresses that gather does not fetch from unless a person confirms it. */

/** Why a URL is blocked. */
export type BlockReason =
  | "non_http_scheme"
  | "localhost_target"
  | "loopback_target"
  | "link_local_target"
  | "private_ipv4_target"
  | "private_ipv6_target";

/** The blocked ranges, in the order in which their reasons take precedence. */
export const BLOCKED_RANGES: readonly (readonly [range: string, reason: BlockReason])[] = [
  ["127.0.0.0/8", "loopback_target"],
  ["::1/128", "loopback_target"],
  // A connection to the unspecified address reaches this machine.
  ["0.0.0.0/8", "loopback_target"],
  ["::/128", "loopback_target"],
  ["169.254.0.0/16", "link_local_target"],
  ["fe80::/10", "link_local_target"],
  ["10.0.0.0/8", "private_ipv4_target"],
  ["172.16.0.0/12", "private_ipv4_target"],
  ["192.168.0.0/16", "private_ipv4_target"],
  // Carrier-grade NAT and overlay networks; protocol assignments; multicast, reserved, broadcast.
  ["100.64.0.0/10", "private_ipv4_target"],
  ["192.0.0.0/24", "private_ipv4_target"],
  ["224.0.0.0/3", "private_ipv4_target"],
  ["fc00::/7", "private_ipv6_target"],
  // Site-local; local NAT64; multicast.
  ["fec0::/10", "private_ipv6_target"],
  ["64:ff9b:1::/48", "private_ipv6_target"],
  ["ff00::/8", "private_ipv6_target"],
];

/** The blocked ranges but for `open`, as `--deny-net` takes them. It has no IPv6 ranges. */
export function deniedRanges(open: readonly string[]): string[] {
  return BLOCKED_RANGES.flatMap(([range]) => {
    if (open.includes(range)) return [];
    if (range === "::1/128") return ["[::1]"];
    return range.includes(":") ? [] : [range];
  });
}

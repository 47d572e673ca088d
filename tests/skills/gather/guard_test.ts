import assert from "node:assert/strict";
import * as fc from "fast-check";
import { checkUrl } from "../../../skills/gather/mod.ts";

const noLookUp = () => Promise.reject(new Error("A literal needs no look-up"));
const resolvingTo = (...addresses: string[]) => () => Promise.resolve(addresses);

const SPELLINGS = {
  non_http_scheme: ["file:///etc/hosts", "ftp://localhost/", "gopher://127.0.0.1", "data:,x"],
  localhost_target: ["localhost", "LOCALHOST.", "app.localhost:3000", "ⓛocalhost"],
  loopback_target: [
    ...["127.0.0.1", "127.255.0.9", "127.1", "2130706433", "0x7f.1", "0177.0.0.1", "127.0.0.1."],
    ...["0.0.0.0", "0", "[::1]", "[::]", "[::ffff:127.0.0.1]", "[::7f00:1]", "a.example@127.0.0.1"],
  ],
  link_local_target: ["169.254.1.1", "[fe80::1]", "[febf::1]", "[64:ff9b::a9fe:101]"],
  private_ipv4_target: [
    ...["10.0.0.1", "172.16.0.0", "172.31.255.255", "192.168.1.1", "100.64.0.0", "100.127.255.255"],
    ...["[::ffff:10.0.0.1]", "[2002:c0a8:101::]", "224.0.0.1", "255.255.255.255"],
  ],
  private_ipv6_target: ["[fc00::]", "[fdff::1]", "[fec0::1]"],
};

for (const [reason, spellings] of Object.entries(SPELLINGS)) {
  Deno.test(`checkUrl gives ${reason} for every spelling`, async () => {
    for (const spelling of spellings) {
      const url = reason === "non_http_scheme" ? spelling : `http://${spelling}/`;
      assert.equal((await checkUrl(url, noLookUp)).reason, reason, url);
    }
  });
}

Deno.test("checkUrl passes the addresses just outside each range", async () => {
  const hosts = ["126.255.255.255", "128.0.0.0", "172.15.255.255", "172.32.0.0", "100.63.255.255"];
  for (
    const host of [...hosts, "100.128.0.0", "169.255.0.0", "[2001:db8::1]", "[::ffff:203.0.113.5]"]
  ) {
    assert.equal((await checkUrl(`https://${host}/`, noLookUp)).reason, undefined, host);
  }
  assert.deepEqual(await checkUrl("https://localhost.example/", resolvingTo("203.0.113.5")), {
    host: "localhost.example",
    addresses: ["203.0.113.5"],
  });
});

Deno.test("checkUrl gives the first reason that any resolved address has", async () => {
  const addresses = ["203.0.113.5", "fd00::1", "10.0.0.1", "fe80::1%eth0", "127.0.0.2"];
  const reasons = [];
  for (let count = 1; count <= addresses.length; count++) {
    const resolve = resolvingTo(...addresses.slice(0, count));
    reasons.push((await checkUrl("https://wiki.example/", resolve)).reason);
  }
  assert.deepEqual(reasons, [
    undefined,
    "private_ipv6_target",
    "private_ipv4_target",
    "link_local_target",
    "loopback_target",
  ]);
});

Deno.test("checkUrl classifies an address alike however it is written", async () => {
  const octet = fc.integer({ min: 0, max: 255 });
  const first = fc.constantFrom(0, 8, 10, 100, 127, 169, 172, 192, 203, 240);
  const property = fc.asyncProperty(fc.tuple(first, octet, octet, octet), async (octets) => {
    const number = octets.reduce((sum, part) => sum * 256 + part);
    const octal = octets.map((part) => `0${part.toString(8)}`).join(".");
    const { reason } = await checkUrl(`http://${octets.join(".")}`, noLookUp);
    for (
      const host of [number, `0x${number.toString(16)}`, octal, `[::ffff:${octets.join(".")}]`]
    ) {
      assert.equal((await checkUrl(`http://${host}`, noLookUp)).reason, reason);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 200 });
});

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { createHttp, type HttpOptions, readJson } from "../../../lib/http/client.ts";
import { endless, FakeServer, json } from "../../support/fake_server.ts";

const TOKEN = "secret-token-123";

function client(server: FakeServer, options: Partial<HttpOptions> = {}) {
  const auth = { token: TOKEN, origin: server.origin };
  return createHttp({ fetch, service: "Acme", auth, backoffMs: 1, ...options });
}

const redirect = (location: string, status = 302) =>
  new Response(null, { status, headers: { location } });

Deno.test("a passing failure is retried, and a lasting one is returned after three tries", async () => {
  await using server = new FakeServer(() => json({ ok: true }));
  server.fail("/flaky", 503, 2);
  server.fail("/down", 500);
  server.fail("/missing", 404);
  const http = client(server);
  assert.deepEqual(await readJson(await http(`${server.origin}/flaky`), "Acme"), { ok: true });
  assert.equal((await http(`${server.origin}/down`)).status, 500);
  assert.equal((await http(`${server.origin}/missing`)).status, 404);
  assert.deepEqual(["/down", "/missing"].map((path) => server.received(path).length), [3, 1]);
});

Deno.test("Retry-After is waited out when brief, and final when long", async () => {
  await using server = new FakeServer(() => json({}));
  server.throttle("/brief", { seconds: 0.2, times: 1 });
  server.throttle("/long", { seconds: 3600 });
  const http = client(server);
  const start = performance.now();
  assert.equal((await http(`${server.origin}/brief`)).status, 200);
  assert.ok(performance.now() - start >= 200);
  assert.equal((await http(`${server.origin}/long`)).status, 429);
  assert.equal(server.received("/long").length, 1);
});

Deno.test("no more requests are in flight than the limit", async () => {
  await using server = new FakeServer(() => json({}));
  server.delayMs = 20;
  const http = client(server, { concurrency: 3 });
  await Promise.all(Array.from({ length: 12 }, () => http(server.origin)));
  assert.equal(server.requests.length, 12);
  assert.ok(server.peakConcurrency <= 3);
});

Deno.test("an endless reply and a compressed bomb stop at the size limit", async () => {
  const bomb = new Uint8Array(gzipSync(new Uint8Array(8 << 20)));
  await using server = new FakeServer(({ path }) =>
    path === "/bomb" ? new Response(bomb, { headers: { "content-encoding": "gzip" } }) : endless()
  );
  const http = client(server, { maxBytes: 1 << 20 });
  for (const path of ["/bomb", "/endless"]) {
    await assert.rejects(http(server.origin + path), { kind: "unavailable", message: /1 MiB/ });
  }
  assert.equal(server.requests.length, 2);
});

Deno.test("replies that are each within the limit stop at a limit on their sum", async () => {
  await using server = new FakeServer(() => new Response(new Uint8Array(400_000)));
  const http = client(server, { maxTotalBytes: 1 << 20 });
  await http(server.origin);
  await http(server.origin);
  await assert.rejects(http(server.origin), { kind: "unavailable", message: /1 MiB in all/ });
});

Deno.test("a reply's chunks are copied as they come, not held", async () => {
  await using server = new FakeServer();
  const shared = new Uint8Array(1);
  function* reusing() {
    for (shared[0] = 97; shared[0] <= 101; shared[0]++) yield shared;
  }
  const fetch = () => Promise.resolve({ status: 200, headers: new Headers(), body: reusing() });
  assert.equal(await (await client(server, { fetch })(server.origin)).text(), "abcde");
});

Deno.test("a silent server times out", async () => {
  await using server = new FakeServer();
  server.hang("/");
  await assert.rejects(client(server, { timeoutMs: 50 })(server.origin), /did not answer/);
});

Deno.test("a redirect keeps the token within its origin and drops it elsewhere", async () => {
  await using other = new FakeServer(() => json({}));
  await using server = new FakeServer(({ path }) =>
    path === "/old" ? redirect("/new", 301) : redirect(`${other.origin}/file`)
  );
  await assert.rejects(client(server)(`${server.origin}/old`), /redirected to "127.0.0.1:\d+"/);
  assert.equal(other.requests.length, 0);
  assert.equal(server.received("/new")[0].headers.get("authorization"), `Bearer ${TOKEN}`);

  const http = client(server, { mayRedirect: () => true });
  const response = await http(`${server.origin}/old`, { headers: { "x-api-key": TOKEN } });
  assert.equal(response.url, `${other.origin}/file`);
  await http(other.origin);
  assert.equal(other.saw(TOKEN), false);
});

Deno.test("a redirect loop ends", async () => {
  await using server = new FakeServer(() => redirect("/again"));
  await assert.rejects(client(server)(server.origin), /more than 5 times/);
});

Deno.test("messages hold no token", async () => {
  await using server = new FakeServer();
  const echo = () => Promise.reject(new TypeError(`bad ${TOKEN}`));
  await assert.rejects(client(server, { fetch: echo })(server.origin), /: bad \*\*\*$/);
  const auth = { token: "line\nbreak", origin: server.origin };
  await assert.rejects(client(server, { auth })(server.origin), { message: /holds a line break/ });
});

Deno.test("a missing permission is neither retried nor disguised", async () => {
  await using server = new FakeServer();
  const denial = new Deno.errors.NotCapable('Requires net access to "a:1", run again');
  let calls = 0;
  const denied = () => (calls++, Promise.reject(denial));
  await assert.rejects(client(server, { fetch: denied })(server.origin), (e) => e === denial);
  assert.equal(calls, 1);
});

Deno.test("a signal ends a request in flight and those queued behind it", async () => {
  const stop = new AbortController();
  await using server = new FakeServer(() => (stop.abort(new Error("enough")), json({})));
  const http = client(server, { concurrency: 1, signal: stop.signal });
  await Promise.all([1, 2, 3].map(() => assert.rejects(http(server.origin), /enough/)));
  assert.equal(server.requests.length, 1);
});

Deno.test("requests outlast many spent budgets while each pause brings progress", async () => {
  await using server = new FakeServer(() => json({}));
  server.ration("/", { budget: 2, seconds: 0.02 });
  const shown = new Set<string>();
  const http = client(server, { onStatus: (status) => shown.add(status) });
  const replies = await Promise.all(Array.from({ length: 16 }, () => http(server.origin)));
  assert.deepEqual(replies.filter(({ ok }) => !ok), []);
  assert.deepEqual([...shown], ["Acme limits requests: waiting 1 s", "Reading from Acme"]);
});

Deno.test("pauses end when they do not help, and at a limit on their sum", async () => {
  await using server = new FakeServer(() => json({}));
  server.throttle("/named", { seconds: 0.01 });
  server.fail("/unnamed", 429);
  server.throttle("/slow", { seconds: 0.05 });
  const impatient = { maxTotalWaitMs: 60, retries: 9 };
  for (
    const [path, options, tries] of [["/named", {}, 3], ["/unnamed", {}, 7], [
      "/slow",
      impatient,
      2,
    ]]
  ) {
    assert.equal((await client(server, options)(server.origin + path)).status, 429);
    assert.equal(server.received(path).length, tries, path);
  }
});

Deno.test("a minute's pause is honoured, also by other clients that share the pace", async () => {
  await using server = new FakeServer(() => json({}));
  server.throttle("/", { seconds: 60, times: 1 });
  const throttles = new Map();
  const stops: AbortController[] = [];
  for (const _ of [1, 2]) {
    const stop = new AbortController();
    const http = client(server, {
      throttles,
      signal: stop.signal,
      onStatus: () => stops.pop()?.abort(new Error("waiting")),
    });
    stops.push(stop);
    await assert.rejects(http(server.origin), /waiting/);
  }
  assert.equal(server.requests.length, 1);
});

Deno.test("no more requests are sent in a minute than the service allows", async () => {
  await using server = new FakeServer(() => json({}));
  const stop = new AbortController();
  const onStatus = (status: string) => stop.abort(new Error(status));
  const http = client(server, { perMinute: 2, signal: stop.signal, onStatus });
  await http(server.origin);
  await http(server.origin);
  await assert.rejects(http(server.origin), /waiting \d\d s/);
  assert.equal(server.requests.length, 2);
});

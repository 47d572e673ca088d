/**
 * One turn of a real host against the scripted model, started in the project and inside a network
 * namespace. It prints the requests that the model got, as JSON.
 *
 *     session.ts HOST PROGRAM PROMPT [ARGUMENT...]
 */

import { dirname, join, resolve } from "node:path";
import { DRIVERS } from "./drivers.ts";
import { serveModel } from "./scripted_model.ts";

const TURN_LIMIT_MS = 240_000;

const [name, program, prompt, ...more] = Deno.args;
const driver = DRIVERS[name];
/** Where the agent works, if the host is told to move it. */
const folder = Deno.env.get("AGENT_FOLDER") ?? ".";
const pay = resolve(folder, "src/pay.ts");

function* script() {
  yield driver.read(pay);
  // Another writer gets in between the read and the edit.
  Deno.writeTextFileSync(pay, Deno.readTextFileSync(pay).replace("LIMIT = 3", "LIMIT = 4"));
  const edit = driver.edit(pay, "  return amount * 0.02;", "  return amount * 0.05;");
  yield edit;
  yield driver.read(pay);
  yield edit;
  yield driver.create(resolve(folder, "legacy/new.ts"), "export const added = 1;");
  if (driver.findTools) yield driver.findTools;
}

const requests: string[] = [];
const calls = script();
await using model = serveModel((request) => {
  requests.push(request);
  return calls.next().value ?? undefined;
});
const url = `http://127.0.0.1:${model.addr.port}`;
const { args, env, files = {} } = driver.start({ url, root: Deno.cwd(), prompt });
for (const [path, text] of Object.entries(files)) {
  const location = join(Deno.env.get("HOME")!, path);
  Deno.mkdirSync(dirname(location), { recursive: true });
  Deno.writeTextFileSync(location, text);
}
const signal = AbortSignal.timeout(TURN_LIMIT_MS);
const { code, stdout, stderr } = await new Deno.Command(program, {
  args: [...more, ...args],
  env,
  signal,
  stdin: "null",
}).output();
const output = new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
console.log(JSON.stringify({ code, output, requests }));

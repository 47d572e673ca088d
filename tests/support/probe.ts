/** Runs in place of a skill, under its grant, and tries what it is told to. */

export type Attempt = [kind: "read" | "write" | "net" | "env" | "run", target: string];

const ACTIONS = {
  read: (path: string) => Deno.statSync(path),
  write: (path: string) => Deno.writeTextFileSync(path, "", { append: true }),
  async net(port: string) {
    (await Deno.connect({ hostname: "127.0.0.1", port: Number(port) })).close();
  },
  env(name: string) {
    if (Deno.env.get(name) === undefined) throw new Deno.errors.NotCapable("hidden");
  },
  run: (program: string) =>
    new Deno.Command(program, { args: ["--version"], clearEnv: true }).outputSync(),
};

async function report(attempts: Attempt[]) {
  const outcomes = [];
  for (const [kind, target] of attempts) {
    try {
      await ACTIONS[kind](target);
      outcomes.push("allowed");
    } catch (error) {
      // Any other failure, such as a missing folder, means that the sandbox let the call through.
      outcomes.push(error instanceof Deno.errors.NotCapable ? "refused" : "allowed");
    }
  }
  console.log(JSON.stringify(outcomes));
}

const inWorker = "postMessage" in self;
await report(JSON.parse((inWorker ? JSON.parse(self.name).args : Deno.args)[0]));
if (inWorker) (self as unknown as Worker).postMessage(0);

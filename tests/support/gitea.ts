/** A real Gitea on loopback, with SQLite in a temporary folder and no way out to the network. */

import { sleep } from "../../lib/sleep.ts";
import { TempProject } from "./project.ts";
import { exec } from "./run.ts";

const START_TIMEOUT_MS = 120_000;

function settings(root: string, port: number) {
  return `WORK_PATH = ${root}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
[indexer]
ISSUE_INDEXER_TYPE = db
[actions]
ENABLED = false
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`;
}

/** Use with `await using`. */
export class Gitea {
  readonly tokens: Record<string, string> = {};
  readonly #home = new TempProject();
  readonly #port = freePort();
  readonly url = `http://127.0.0.1:${this.#port}`;
  #server?: Deno.ChildProcess;

  /** Starts `program` with these users, each of whom has a token. */
  static async start(program: string, users: string[]) {
    const gitea = new Gitea();
    try {
      await gitea.#start(program, users);
      return gitea;
    } catch (error) {
      await gitea[Symbol.asyncDispose]();
      throw error;
    }
  }

  /** Posts to the API as `user`. */
  async post(user: string, path: string, body: unknown) {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method: "POST",
      headers: { authorization: `token ${this.tokens[user]}`, "content-type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return await response.json();
  }

  /** Marks a thread resolved, which the API cannot do, in the column that the web page sets. */
  async resolve(reviewId: number, line: number) {
    const { DatabaseSync } = await import("node:sqlite");
    const database = new DatabaseSync(this.#home.path("data/gitea.db"));
    database.exec("PRAGMA busy_timeout = 20000");
    database.prepare("UPDATE comment SET resolve_doer_id = 1 WHERE review_id = ? AND line = ?").run(
      reviewId,
      line,
    );
    database.close();
  }

  async #start(program: string, users: string[]) {
    const cwd = this.#home.root;
    this.#home.write({ "app.ini": settings(cwd, this.#port) });
    const place = ["--work-path", cwd, "--config", this.#home.path("app.ini")];
    const env = { HOME: cwd, USER: "gitea", PATH: Deno.env.get("PATH") ?? "" };
    const admin = async (...args: string[]) => {
      const { code, stdout, stderr } = await exec(program, [...place, ...args], { cwd, env });
      if (code !== 0) throw new Error(`gitea ${args[0]}: ${stdout}${stderr}`);
      return stdout;
    };
    await admin("migrate");
    for (const user of users) {
      const said = await admin(
        ...`admin user create --admin --access-token --username ${user}`.split(" "),
        ...[`--email=${user}@example.com`, "--random-password", "--must-change-password=false"],
      );
      this.tokens[user] = /\b[0-9a-f]{40}\b/.exec(said)![0];
    }
    const args = [...place, "web"];
    this.#server = new Deno.Command(program, { args, cwd, env, clearEnv: true, stdout: "null" })
      .spawn();
    for (const deadline = Date.now() + START_TIMEOUT_MS; !await this.#isUp();) {
      if (Date.now() > deadline) throw new Error("Gitea did not start");
      await sleep(100);
    }
  }

  #isUp() {
    return fetch(`${this.url}/api/v1/version`).then((reply) => reply.json()).catch(() => false);
  }

  async [Symbol.asyncDispose]() {
    this.#server?.kill("SIGKILL");
    await this.#server?.status;
    this.#home[Symbol.dispose]();
  }
}

/** Gitea cannot report a port that it chose itself. */
function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

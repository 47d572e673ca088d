/** A JSR registry on loopback, as https://jsr.io/docs/api describes it: enough to publish and run. */

import { createHash } from "node:crypto";
import { TempProject } from "./project.ts";

const PUBLISH = /^\/api\/scopes\/([\w-]+)\/packages\/([\w-]+)\/versions\/([\w.-]+)$/;

/** Use with `await using`. `JSR_URL` points Deno at `origin`. */
export class FakeJsr {
  readonly origin: string;
  readonly #files = new TempProject();
  readonly #server: Deno.HttpServer<Deno.NetAddr>;

  constructor() {
    const options = { hostname: "127.0.0.1", port: 0, onListen() {} };
    this.#server = Deno.serve(options, (request) => this.#handle(request));
    this.origin = `http://127.0.0.1:${this.#server.addr.port}`;
  }

  /** The text of every file that has been published. */
  get sources() {
    return Object.entries(this.#files.snapshot()).filter(([path]) => path.endsWith(".ts"))
      .map(([, bytes]) => new TextDecoder().decode(bytes));
  }

  async #handle(request: Request) {
    const path = decodeURIComponent(new URL(request.url).pathname);
    const [, scope, name, version] = PUBLISH.exec(path) ?? [];
    if (request.method === "POST" && version) {
      this.#store(`@${scope}/${name}`, version, await request.bytes());
      return Response.json({ id: "1", status: "success", error: null });
    }
    if (path.startsWith("/api/")) return Response.json({}, { status: version ? 404 : 200 });
    if (!this.#files.exists(path)) return new Response(null, { status: 404 });
    const type = path.endsWith(".ts") ? "text/typescript" : "application/json";
    return new Response(Deno.readFileSync(this.#files.path(path)), {
      headers: { "content-type": type },
    });
  }

  #store(name: string, version: string, tarball: Uint8Array) {
    const folder = `${name}/${version}`;
    this.#files.write({ "package.tgz": tarball, [`${folder}/deno.json`]: "" });
    const args = ["-xzf", "package.tgz", "-C", folder];
    new Deno.Command("tar", { args, cwd: this.#files.root }).outputSync();
    const manifest = Object.entries(this.#files.snapshot(folder)).map(([path, bytes]) => [
      path.slice(folder.length),
      {
        size: bytes.length,
        checksum: `sha256-${createHash("sha256").update(bytes).digest("hex")}`,
      },
    ]);
    const { exports } = JSON.parse(this.#files.read(`${folder}/deno.json`));
    this.#files.write({
      [`${name}/meta.json`]: JSON.stringify({ latest: version, versions: { [version]: {} } }),
      [`${folder}_meta.json`]: JSON.stringify({ exports, manifest: Object.fromEntries(manifest) }),
    });
  }

  async [Symbol.asyncDispose]() {
    await this.#server.shutdown();
    this.#files[Symbol.dispose]();
  }
}

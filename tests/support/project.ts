import { dirname, join } from "node:path";

/** A temporary folder, removed at the end of a `using` block. */
export class TempProject {
  readonly root: string;

  constructor(files: Record<string, string | Uint8Array> = {}, prefix = "lorekit-test-") {
    this.root = Deno.realPathSync(Deno.makeTempDirSync({ prefix }));
    this.write(files);
  }

  path(name: string) {
    return join(this.root, name);
  }

  write(files: Record<string, string | Uint8Array>) {
    for (const [name, content] of Object.entries(files)) {
      Deno.mkdirSync(dirname(this.path(name)), { recursive: true });
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      Deno.writeFileSync(this.path(name), bytes);
    }
  }

  read(name: string) {
    return Deno.readTextFileSync(this.path(name));
  }

  /** Replaces text in a file, failing if it is not there. */
  edit(name: string, from: string, to: string) {
    const text = this.read(name);
    if (!text.includes(from)) throw new Error(`"${from}" is not in ${name}`);
    this.write({ [name]: text.replace(from, () => to) });
  }

  exists(name: string) {
    try {
      Deno.lstatSync(this.path(name));
      return true;
    } catch {
      return false;
    }
  }

  remove(name: string) {
    Deno.removeSync(this.path(name), { recursive: true });
  }

  /** Every file below `folder` with its bytes, to show that a command changed nothing. */
  snapshot(folder = ""): Record<string, Uint8Array> {
    const files: Record<string, Uint8Array> = {};
    for (const entry of Deno.readDirSync(this.path(folder))) {
      const name = join(folder, entry.name);
      if (entry.isDirectory) Object.assign(files, this.snapshot(name));
      else if (entry.isFile) files[name] = Deno.readFileSync(this.path(name));
    }
    return files;
  }

  /** Runs real git here, unaffected by the machine's configuration, and gives its output. */
  git(...args: string[]) {
    const { success, stdout, stderr } = new Deno.Command("git", {
      args: ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args],
      cwd: this.root,
      env: { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" },
    }).outputSync();
    if (!success) throw new Error(`git ${args.join(" ")}: ${new TextDecoder().decode(stderr)}`);
    return new TextDecoder().decode(stdout).trim();
  }

  /** Commits everything, creating the repository first if need be, and gives the commit's id. */
  commit(message = "change") {
    if (!this.exists(".git")) this.git("init", "--quiet", "--initial-branch=main");
    this.git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message", message);
    return this.git("rev-parse", "HEAD");
  }

  [Symbol.dispose]() {
    Deno.removeSync(this.root, { recursive: true });
  }
}

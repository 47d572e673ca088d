import type { Call } from "../code/routes/program/call.ts";
import { fieldOf, stringOf, UNKNOWN, type Value } from "../code/routes/program/values.ts";
import { nearestTo } from "./_methods.ts";

/** What `ConfigService` gives for the namespaces that `registerAs` declares. */
export class NestSettings {
  readonly #namespaces: Call[] = [];

  /** Takes note of a `registerAs`, and answers a `get("app.prefix")`. */
  read(call: Call): Value | undefined {
    if (call.word === "registerAs") {
      this.#namespaces.push(call);
      return UNKNOWN;
    }
    const key = /^get(?:OrThrow)?$/.test(call.word) ? stringOf(call.args[0]) : undefined;
    if (key === undefined) return undefined;
    const { modules } = call.program;
    // Start-up code may run before the files that declare its settings have been read.
    for (const path of modules.paths) if (/config/i.test(path)) modules.load(path);
    const [namespace, ...fields] = key.split(".");
    const declared = nearestTo(
      call.site.scope.file.path,
      this.#namespaces.filter(({ args }) => stringOf(args[0]) === namespace),
      ({ site }) => site.scope.file.path,
    );
    const value = fields.reduce<Value | undefined>(fieldOf, declared?.invoke(declared.args[1]));
    return [value, call.args[1]].find((each) => each?.kind === "text");
  }
}

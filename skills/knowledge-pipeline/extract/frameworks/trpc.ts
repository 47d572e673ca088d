import { is } from "../../../../lib/model/nodes.ts";
import type { Call } from "../code/routes/call.ts";
import { Router } from "../code/routes/router.ts";
import { text, type Value, wordOf } from "../code/routes/values.ts";
import { extended, middlewareOf } from "./_procedures.ts";
import type { Framework } from "./framework.ts";

const PACKAGE = "@trpc/server";
const STEPS = /^(?:use|input|output|meta|query|mutation|subscription)$/;

/** Mounts each procedure, router or plain record of them under its key. */
function addRecord(router: Router, record: Value | undefined, call: Call, depth = 0): Router {
  for (const [key, value] of record?.kind === "object" && depth < 10 ? record.fields : []) {
    const prefix = text(key, [call.path]);
    if (value.kind === "object") addRecord(call.group(router, prefix), value, call, depth + 1);
    else call.mount(router, value, { prefix });
  }
  return router;
}

/** tRPC. A procedure is named by its kind and its keys: `MUTATION polls.close`. */
export function trpc(): Framework {
  function callRoot(call: Call): Value | undefined {
    const [first] = call.args;
    if (call.word === "middleware") return first;
    const router = new Router(framework, "either");
    if (call.word === "router") return addRecord(router, first, call);
    if (call.word !== "mergeRouters") return undefined;
    for (const each of call.args) call.mount(router, each);
    return router;
  }

  const framework: Framework = {
    joining: "dotted",
    signs: ["initTRPC", "createTRPCRouter", "publicProcedure", "protectedProcedure"],
    packages: /^@trpc\//,
    callLibrary(call) {
      if (!call.name.startsWith(PACKAGE)) return undefined;
      const isRoot = call.name.includes(".initTRPC") && call.word === "create";
      return isRoot ? new Router(framework, "part", "root") : callRoot(call);
    },
    // The file that makes the builders may be generated, or lie in another repository.
    callUnknown(call) {
      if (call.word === "createTRPCRouter") {
        return addRecord(new Router(framework, "either"), call.args[0], call);
      }
      const name = call.receiver?.kind === "unknown" ? wordOf(call.receiver) ?? "" : "";
      if (!/[a-z]Procedure$/.test(name) || !STEPS.test(call.name)) return undefined;
      const builder = new Router(framework, "part", "builder");
      if (name !== "publicProcedure") call.use(builder, [text(name)], { role: "guard" });
      return framework.callRouter?.(builder, call) ?? builder;
    },
    property: ({ variety }, name) =>
      variety !== "root"
        ? undefined
        : name === "procedure"
        ? new Router(framework, "part", "builder")
        : { kind: "library", name: `${PACKAGE}.${name}` },
    callRouter(router, call) {
      if (router.variety === "root") return callRoot(call);
      if (router.variety !== "builder") return undefined;
      if (/^(?:use|(?:unstable_)?concat)$/.test(call.name)) return extended(router, call);
      if (!/^(?:query|mutation|subscription)$/.test(call.name)) return undefined;
      // A procedure stands where its chain starts, which is where its builder is named.
      if (is(call.node, "call")) call.site.line = call.node.line ?? call.site.line;
      return call.route(new Router(framework, "part"), {
        methods: [call.name.toUpperCase()],
        handler: call.args[0],
        middleware: middlewareOf(router),
      });
    },
  };
  return framework;
}

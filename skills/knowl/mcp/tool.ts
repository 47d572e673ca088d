/** What a tool of the server is. */

// @ts-types="@modelcontextprotocol/sdk/types"
import type { Tool as ListedTool } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { InputError } from "../../../lib/errors.ts";
import type { Mapping } from "../../../lib/mapping.ts";
import type { Store } from "../store.ts";

/** The argument that names an atom. */
export const ITEM_ID: z.ZodString = z.string().describe("An atom's id");

export interface Tool {
  /** As `tools/list` gives it. */
  listed: ListedTool;
  /** Whether the project at `root` has the tool. Default: every project has. */
  isOffered?(root: string): boolean;
  /** Checks the arguments and gives the work to do. */
  prepare(args: unknown): (store: Store) => Promise<object>;
}

interface ToolSpec<Shape extends z.ZodRawShape> extends Pick<Tool, "isOffered"> {
  name: string;
  description: string;
  input: Shape;
  /** Changes no atom, so that a host need not ask before calling it. */
  readOnly?: boolean;
  /** Turns other natural spellings of the arguments into the listed one. */
  respell?(args: Mapping): Mapping;
  run(store: Store, args: z.output<z.ZodObject<Shape>>): Promise<object>;
}

export function defineTool<Shape extends z.ZodRawShape>(spec: ToolSpec<Shape>): Tool {
  const { name, description, readOnly, isOffered, respell = (args) => args } = spec;
  // Strict, since a misspelt "evidence" must not leave an atom unwatched.
  const input = z.strictObject(spec.input);
  const { properties, required } = z.toJSONSchema(input, { io: "input" });
  const inputSchema = { type: "object", properties, required } as ListedTool["inputSchema"];
  return {
    listed: {
      name,
      description,
      inputSchema,
      ...readOnly && { annotations: { readOnlyHint: true } },
    },
    isOffered,
    prepare(args) {
      const parsed = input.safeParse(respell(withoutNulls(args)));
      if (parsed.success) return (store) => spec.run(store, parsed.data);
      const takes = Object.keys(spec.input).join(", ") || "no arguments";
      throw new InputError(
        `Cannot run ${name}, which takes ${takes}:\n${z.prettifyError(parsed.error)}`,
      );
    },
  };
}

/** Some models send `null` for each argument that they mean to leave out. */
function withoutNulls(args: unknown): Mapping {
  return Object.fromEntries(Object.entries(args ?? {}).filter(([, value]) => value !== null));
}

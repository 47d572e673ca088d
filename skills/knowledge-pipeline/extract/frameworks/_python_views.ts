import type { Call } from "../code/routes/program/call.ts";
import type { Program } from "../code/routes/program/program.ts";
import { type Class, fieldOf, object, type Value } from "../code/routes/program/values.ts";
import { HTTP_METHODS } from "./_methods.ts";

/** The field in which the class behind `View.as_view()` is kept. */
const VIEW = "view class";

/** Reads `View.as_view(...)`, which Flask and Django share. */
export function asView({ name, receiver, args }: Call): Value | undefined {
  if (name !== "as_view" || receiver?.kind !== "class") return undefined;
  return object([[VIEW, receiver], ["actions", args[0] ?? object([])]]);
}

/** The class behind a view. */
export function viewClassOf(view: Value | undefined): Class | undefined {
  const found = fieldOf(view, VIEW) ?? view;
  return found?.kind === "class" ? found : undefined;
}

/** The HTTP methods for which a class, or a base of it in the project, has a method. */
export function ownMethods(program: Program, view: Class): string[] {
  return HTTP_METHODS.filter((method) => program.classes.member(view, method.toLowerCase()));
}

/** Whether a decorator on something unknown names a path. */
export function decoratesPath({ decorated, receiver, args: [path] }: Call): boolean {
  return decorated !== undefined && receiver?.kind === "unknown" && path?.kind === "text" &&
    path.text.startsWith("/");
}

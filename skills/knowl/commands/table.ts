import type { Invocation } from "../../../lib/command/invocation.ts";
import * as atoms from "./atoms.ts";
import * as code from "./code.ts";
import * as impact from "./impact.ts";
import * as project from "./project.ts";
import * as retrieval from "./retrieval.ts";
import { serve } from "./project.ts";
import type { Subcommand } from "./subcommand.ts";

/** In the order of the help. */
export const SUBCOMMANDS: readonly Subcommand[] = [
  project.init,
  project.propose,
  project.status,
  atoms.store,
  atoms.list,
  atoms.show,
  atoms.update,
  atoms.supersede,
  atoms.evidence,
  code.pr,
  atoms.review,
  atoms.reviewed,
  retrieval.query,
  retrieval.embed,
  retrieval.about,
  retrieval.feedback,
  retrieval.access,
  retrieval.gc,
  impact.impact,
  impact.hook,
  code.indexCode,
  code.symbols,
  project.exportAtoms,
  project.importAtoms,
  project.config,
  serve,
];

export function subcommandOf(invocation: Invocation): Subcommand {
  const [word] = invocation.subcommand.split(" ");
  return SUBCOMMANDS.find(({ name }) => name === word)!;
}

/** Putting findings to the person at the keyboard, in plain text. */

import { type Ask, confirm, type Io } from "../../../lib/terminal/io.ts";
import { painter } from "../../../lib/terminal/text.ts";
import type { Reviewer } from "../options.ts";
import { findingLines } from "../report/text.ts";
import type { Finding } from "../result.ts";

const ANSWERS = new Map([["1", "1"], ["2", "2"], ["u", "unrelated"], ["unrelated", "unrelated"]]);

/** Every question's default leaves the finding open. */
export function terminalReviewer({ ask, err }: Pick<Io, "err"> & { ask: Ask }): Reviewer {
  const show = (finding: Finding): void =>
    err(`\n${findingLines(finding, painter(false)).join("\n")}\n`);
  return {
    confirmDrift(finding): Promise<boolean> {
      show(finding);
      return confirm(ask, "Is this change meant?");
    },
    async chooseAuthority(finding): Promise<string | undefined> {
      show(finding);
      while (true) {
        const answer = await ask("Which is right? [1, 2, u if unrelated, Enter to leave it open]");
        if (!answer) return undefined;
        const choice = ANSWERS.get(answer.toLowerCase());
        if (choice) return choice;
      }
    },
  };
}

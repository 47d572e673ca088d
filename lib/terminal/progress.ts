import type { Io } from "./io.ts";
import { oneLine } from "./text.ts";

const QUIET_START_MS = 1000;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

/**
 * Runs `work` with a one-line status on stderr, shown only on a terminal and only once the work
 * has taken a second. `work` calls `report` as often as it likes, and must call `clear`
 * before it prints. It must not ask.
 */
export async function withProgress<T>(
  io: Pick<Io, "err" | "errColumns">,
  work: (report: (status: string) => void, clear: () => void) => Promise<T>,
): Promise<T> {
  const columns = io.errColumns;
  if (columns === undefined) return await work(() => {}, () => {});
  const start = performance.now();
  let status = "";
  let shown = "";
  const timer = setInterval(() => {
    if (status === shown || performance.now() - start < QUIET_START_MS) return;
    shown = status;
    io.err(CLEAR_LINE + oneLine(status, columns - 1));
  }, REDRAW_MS);
  const clear = (): void => {
    if (shown) io.err(CLEAR_LINE);
    shown = "";
  };
  try {
    return await work((text) => status = text, clear);
  } finally {
    clearInterval(timer);
    clear();
  }
}

/** Runs a task as soon as there is room for it. */
export type Limiter = <T>(task: () => Promise<T>) => Promise<T>;

/** A {@link Limiter} that runs at most `concurrency` tasks at once, first come first served. */
export function createLimiter(concurrency: number): Limiter {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async (task) => {
    if (running < concurrency) running++;
    else await new Promise<void>((start) => waiting.push(start));
    try {
      return await task();
    } finally {
      // The place passes straight to the next in line, so that a newcomer cannot take it too.
      const next = waiting.shift();
      if (next) next();
      else running--;
    }
  };
}

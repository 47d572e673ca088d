/** Everything a command gets from the outside world, handed in so that tests can replace it. */

/** Looks up an environment variable. An empty value counts as unset. */
export type Env = (name: string) => string | undefined;

/** Puts a question to a person and gives the trimmed answer, or `undefined` at end of input. */
export type Ask = (question: string) => Promise<string | undefined>;

/** Streams, clock, network and the person at the keyboard. */
export interface Io {
  cwd: string;
  env: Env;
  /** Piped input; absent when stdin is a terminal. */
  stdin?: () => ReadableStream<Uint8Array>;
  /** Writes results. */
  out(text: string): void;
  /** Writes progress and remarks. */
  err(text: string): void;
  /** Absent when there is no terminal to ask on. */
  ask?: Ask;
  /** Whether `out` may carry colour. */
  colour: boolean;
  /** The width of the terminal behind `err`; absent when it is not one. */
  errColumns?: number;
  fetch: typeof fetch;
  now(): Date;
}

/** The real world. It works the same in a Worker, which has no `prompt`. */
export function processIo(): Io {
  const err = writer(Deno.stderr);
  const atKeyboard = Deno.stdin.isTerminal();
  return {
    cwd: Deno.cwd(),
    env: (name) => Deno.env.get(name) || undefined,
    stdin: atKeyboard ? undefined : () => Deno.stdin.readable,
    out: writer(Deno.stdout),
    err,
    ask: atKeyboard && Deno.stderr.isTerminal() ? asker(err) : undefined,
    colour: Deno.stdout.isTerminal() && !Deno.noColor,
    errColumns: Deno.stderr.isTerminal() ? Deno.consoleSize().columns || 80 : undefined,
    fetch: (input, init) => fetch(input, init),
    now: () => new Date(),
  };
}

/** Prints `value` as a command's one JSON result. */
export function printJson(io: Pick<Io, "out">, value: unknown): void {
  io.out(`${JSON.stringify(value, null, 2)}\n`);
}

/** Asks a question whose default is no. */
export async function confirm(ask: Ask, question: string): Promise<boolean> {
  return /^y(es)?$/i.test(await ask(`${question} [y/N]`) ?? "");
}

function writer(stream: { writeSync(bytes: Uint8Array): number }): (text: string) => void {
  const encoder = new TextEncoder();
  return (text) => {
    let rest = encoder.encode(text);
    while (rest.length > 0) {
      try {
        rest = rest.subarray(stream.writeSync(rest));
      } catch (error) {
        // The reader has left, as `head` does. The work goes on, so its exit code stays true.
        if (error instanceof Deno.errors.BrokenPipe) return;
        if (!(error instanceof Deno.errors.WouldBlock)) throw error;
        // A parent process can leave the pipe non-blocking; give its reader time to catch up.
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
      }
    }
  };
}

function asker(err: (text: string) => void): Ask {
  return async (question) => {
    err(`${question} `);
    // A terminal hands over one whole line per read.
    const line = new Uint8Array(8192);
    const length = await Deno.stdin.read(line);
    return length === null ? undefined : new TextDecoder().decode(line.subarray(0, length)).trim();
  };
}

/** The DevTools protocol over a pair of pipes: JSON messages, each ended by a zero byte. */

import type { Readable, Writable } from "node:stream";
import { MIB } from "../../../lib/files/text.ts";
import type { Answers, Events } from "./protocol.ts";

const MAX_MESSAGE_CHARACTERS = 64 * MIB;

/** The browser refused a command, has gone, or took too long. The message is a phrase. */
export class BrowserError extends Error {
  override name = "BrowserError";
}

type Answer<Method> = Method extends keyof Answers ? Answers[Method] : unknown;

/** Commands to, and events from, the browser itself or one of its tabs. */
export interface Session {
  send<Method extends string>(method: Method, params?: object): Promise<Answer<Method>>;
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): void;
}

interface Message {
  id?: number;
  result?: unknown;
  error?: { message: string };
  sessionId?: string;
  method?: string;
  params?: unknown;
}

export class Connection {
  readonly #input: Writable;
  readonly #pending = new Map<number, PromiseWithResolvers<unknown>>();
  readonly #listeners = new Map<string, ((event: never) => void)[]>();
  readonly #failed = Promise.withResolvers<void>();
  #lastId = 0;
  #unfinished = "";
  #failure: Error | undefined;

  constructor(input: Writable, output: Readable) {
    this.#input = input;
    output.setEncoding("utf8").on("data", (chunk: string) => this.#receive(chunk));
    // A broken pipe means that the browser has gone, and its exit says why.
    for (const pipe of [input, output]) pipe.on("error", () => {});
  }

  /** Resolves once no more events will come. */
  get failed(): Promise<void> {
    return this.#failed.promise;
  }

  /** The tab with this id, or without one the browser. */
  session(sessionId?: string): Session {
    return {
      send: <Method extends string>(method: Method, params = {}) =>
        this.#send({ sessionId, method, params }) as Promise<Answer<Method>>,
      on: (name, listener) => {
        const key = `${sessionId} ${name}`;
        this.#listeners.set(key, [...this.#listeners.get(key) ?? [], listener]);
      },
    };
  }

  /** Rejects every command, waiting or yet to come. */
  fail(error: Error): void {
    this.#failure ??= error;
    for (const { reject } of this.#pending.values()) reject(this.#failure);
    this.#pending.clear();
    this.#failed.resolve();
  }

  #send(command: Message): Promise<unknown> {
    if (this.#failure) return Promise.reject(this.#failure);
    const answer = Promise.withResolvers<unknown>();
    this.#pending.set(++this.#lastId, answer);
    this.#input.write(`${JSON.stringify({ id: this.#lastId, ...command })}\0`);
    return answer.promise;
  }

  #receive(chunk: string): void {
    if (this.#failure) return;
    const pieces = chunk.split("\0");
    pieces[0] = this.#unfinished + pieces[0];
    this.#unfinished = pieces.pop()!;
    if (this.#unfinished.length > MAX_MESSAGE_CHARACTERS) {
      const limit = MAX_MESSAGE_CHARACTERS / MIB;
      return this.fail(new BrowserError(`the browser sent a message of over ${limit} MiB`));
    }
    try {
      for (const piece of pieces) this.#dispatch(JSON.parse(piece));
    } catch (cause) {
      this.fail(new BrowserError("the browser's answer was not understood", { cause }));
    }
  }

  #dispatch({ id, result, error, sessionId, method, params }: Message): void {
    if (id === undefined) {
      const listeners = this.#listeners.get(`${sessionId} ${method}`) ?? [];
      for (const listener of listeners) listener(params as never);
      return;
    }
    if (error) this.#pending.get(id)?.reject(new BrowserError(error.message));
    else this.#pending.get(id)?.resolve(result);
    this.#pending.delete(id);
  }
}

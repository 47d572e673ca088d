import { skill } from "../../../../skills/knowledge-pipeline/command.ts";
import { runInProcess } from "../../../support/run.ts";
import { Project } from "../core/support.ts";

export const NOW = new Date("2026-03-01T12:00:00Z");
export const DAY_MS = 86_400_000;

/** Slack's id for a message of so many days before {@link NOW}. */
export function daysAgo(days: number) {
  return `${(NOW.getTime() - days * DAY_MS) / 1000}.000100`;
}

/** Refuses to leave this machine, should a test forget an address. */
export const loopbackFetch: typeof fetch = (input, init) => {
  const { hostname } = new URL(input instanceof Request ? input.url : input);
  if (hostname !== "127.0.0.1") throw new Error(`A test tried to reach ${hostname}`);
  return fetch(input, init);
};

/** A project whose runs see the given variables. */
export class ConnectedProject extends Project {
  now = NOW;

  constructor(connectors: object, public env: Record<string, string>, files = {}) {
    super({ ...files, "harness.config.json": JSON.stringify({ graph: { connectors } }) });
  }

  override run(args: string[] = []) {
    const { root: cwd, env, now } = this;
    return runInProcess(skill, args, { cwd, env, now, fetch: loopbackFetch });
  }

  /** Each claim as `content link`, sorted. */
  async claims(...args: string[]) {
    const { facts } = await this.result(...args);
    return facts.filter(({ path }) => path.includes("://"))
      .map(({ content, path }) => `${content} ${path}`).sort();
  }

  /** Each finding as `classification link`, sorted. */
  async changes(...args: string[]) {
    const { findings } = await this.result(...args);
    return findings.map(({ classification, path }) => `${classification} ${path}`).sort();
  }

  forgetCache() {
    this.remove(".harness/knowledge/cache");
  }
}

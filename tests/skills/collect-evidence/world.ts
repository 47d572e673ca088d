/** All four fake services and a folder to run in, with pull request 42 of acme/shop. */

import { skill } from "../../../skills/collect-evidence/command.ts";
import { collectEvidence, type EvidenceBundle } from "../../../skills/collect-evidence/mod.ts";
import { FakeGitHub, post, type PullData } from "../../support/fake_github.ts";
import { FakeLinear } from "../../support/fake_linear.ts";
import { block, FakeNotion } from "../../support/fake_notion.ts";
import { FakeSlack } from "../../support/fake_slack.ts";
import { TempProject } from "../../support/project.ts";
import { runInProcess } from "../../support/run.ts";

export const START = "<!-- EVIDENCE_BUNDLE_MANIFEST_START -->";
export const END = "<!-- EVIDENCE_BUNDLE_MANIFEST_END -->";
export const SHA = "a1b2c3d".padEnd(40, "4");
export const STRANGER = { author_association: "CONTRIBUTOR" };

/** The text of a manifest comment. */
export function manifest(identifiers = {}, pr = {}) {
  const json = JSON.stringify(
    {
      version: "1",
      pr: {
        number: 42,
        merge_sha: "9f8e7d6",
        base_branch: "main",
        changed_files: ["src/pay.ts"],
        ...pr,
      },
      identifiers: { linear: [], slack: [], memento: [], greptile: [], notion: [], ...identifiers },
      collected_at: "2026-04-01T09:30:00Z",
    },
    null,
    2,
  );
  return `## Evidence Bundle Manifest\n\n${START}\n\`\`\`json\n${json}\n\`\`\`\n${END}`;
}

export class World {
  readonly github = new FakeGitHub();
  readonly linear = new FakeLinear();
  readonly slack = new FakeSlack();
  readonly notion = new FakeNotion();
  readonly services = [this.github, this.linear, this.slack, this.notion];
  readonly project = new TempProject();
  readonly pull: PullData = {
    files: ["src/pay.ts"],
    commits: [{ sha: SHA, message: "Retry refunds\n\nTwice at most.\n" }],
    comments: [post("marker[bot]", manifest())],
  };
  readonly threadUrl = this.slack.addThread("C1", "1700000000.000100", [
    { user: "U1", text: "Retry *twice*?" },
    { user: "U1", text: "Agreed", files: [{ name: "plan.pdf" }] },
  ]);
  readonly pageUrl =
    this.notion.addPage({ title: "Refunds", blocks: [block("heading_1", "Why")] }).url;

  constructor() {
    this.github.pulls.set(42, this.pull);
    this.slack.users.set("U1", "Reviewer");
    this.linear.issues.set("PAY-12", { title: "Refunds fail", description: "Often" });
  }

  get env(): Record<string, string> {
    return Object.assign(
      { GITHUB_REPOSITORY: "acme/shop" },
      ...this.services.map(({ env }) => env),
    );
  }

  /** Replaces the conversation with these comments by a member. */
  say(...bodies: string[]) {
    this.pull.comments = bodies.map((body) => post("member", body));
  }

  /** Makes the manifest list one of everything, and these commits as having notes. */
  listEverything(...shas: string[]) {
    this.say(manifest({
      linear: [{ id: "PAY-12", source: "pr_title" }],
      slack: [{ url: this.threadUrl, source: "pr_body" }],
      notion: [{ url: this.pageUrl, source: "pr_body" }],
      greptile: [{ review_id: "greptile-pr-42", comment_count: 2 }],
      memento: shas.map((sha) => ({ sha, has_notes: true })),
    }));
  }

  /** The library's result, typed as a bundle for the tests' convenience. */
  async collect(options = {}) {
    return await collectEvidence(42, {
      repo: "acme/shop",
      directory: this.project.root,
      github: this.github.endpoint,
      linear: this.linear.endpoint,
      slack: this.slack.endpoint,
      notion: this.notion.endpoint,
      retries: 0,
      ...options,
    }) as EvidenceBundle;
  }

  run(args: string[], env = {}) {
    return runInProcess(skill, args, { cwd: this.project.root, env: { ...this.env, ...env } });
  }

  async [Symbol.asyncDispose]() {
    this.project[Symbol.dispose]();
    await Promise.all(this.services.map((service) => service[Symbol.asyncDispose]()));
  }
}

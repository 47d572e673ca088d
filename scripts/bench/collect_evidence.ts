/** collect-evidence on a large pull request, with 100 ms added to every reply. */

import { post } from "../../tests/support/fake_github.ts";
import { block } from "../../tests/support/fake_notion.ts";
import type { Recorded } from "../../tests/support/fake_server.ts";
import { manifest, World } from "../../tests/skills/collect-evidence/world.ts";
import { measure, reportMemory, reportRatio, timeCall, timeLorekit } from "./_harness.ts";

const DELAY_MS = 100;
const TEXT = "A sentence of ordinary length, as people write in a review. ".repeat(5);

function times<T>(count: number, make: (n: number) => T): T[] {
  return Array.from({ length: count }, (_, n) => make(n));
}

/** 300 comments, 150 files, 5 Linear issues, 3 Slack threads and 3 Notion pages. */
function fill({ pull, linear, slack, notion }: World): void {
  times(6, (n) => slack.users.set(`U${n}`, `Person ${n}`));
  const identifiers = {
    linear: times(5, (n) => {
      const comments = times(10, () => ({ body: TEXT, user: { name: "Person" } }));
      linear.issues.set(`PAY-${n}`, { title: "An issue", description: TEXT, comments });
      return { id: `PAY-${n}` };
    }),
    slack: times(3, (n) => {
      const messages = times(20, (m) => ({ user: `U${m % 6}`, text: TEXT }));
      return { url: slack.addThread(`C${n}`, "1700000000.000100", messages) };
    }),
    notion: times(
      3,
      () => notion.addPage({ title: "A page", blocks: times(40, () => block("paragraph", TEXT)) }),
    ),
  };
  pull.files = times(150, (n) => `src/file_${n}.ts`);
  pull.reviewComments = times(
    200,
    (n) => post("dev", TEXT, { path: "src/file_0.ts", line: n + 1 }),
  );
  pull.comments = times(100, () => post("dev", TEXT));
  pull.comments.push(post("ci[bot]", manifest(identifiers, { changed_files: pull.files })));
}

async function oneAfterAnother(requests: readonly Recorded[]): Promise<void> {
  for (const { url, method, headers, body } of requests) {
    const response = await fetch(url, { method, headers, body: body || undefined });
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    await response.arrayBuffer();
  }
}

await using world = new World();
fill(world);
for (const service of world.services) service.delayMs = DELAY_MS;

const { evidence, warnings } = await world.collect();
const unread = [...evidence.linear, ...evidence.slack, ...evidence.notion].filter((e) =>
  !e.retrieved
);
if (unread.length + warnings.length > 0) throw new Error("The bundle is not whole");
const requests = world.services.flatMap((service) => service.requests);

const { command, library, baseline } = await measure({
  command: () =>
    timeLorekit(["collect-evidence", "42"], { cwd: world.project.root, env: world.env }),
  library: () => timeCall(() => world.collect()),
  baseline: () => timeCall(() => oneAfterAnother(requests)),
});
const against = {
  baseline,
  baselineName: `its ${requests.length} requests in turn`,
  target: 1 / 3,
};
reportRatio("collect-evidence, whole command", { cost: command, ...against });
reportRatio("collect-evidence, library call", { cost: library, ...against });
reportMemory("collect-evidence, memory", command, 200);
console.log(
  `      most requests at once (GitHub, Linear, Slack, Notion): ${
    world.services.map((s) => s.peakConcurrency).join(", ")
  }`,
);

/** Many small pull requests at once, without the delay, so that only lorekit's own work counts. */
function timeMerged(count: number): ReturnType<typeof timeLorekit> {
  const { github, pull, project, env } = world;
  const reviewComments = pull.reviewComments?.slice(0, 20);
  github.delayMs = github.requests.length = 0;
  github.pulls.clear();
  times(count, (n) => github.pulls.set(n + 1, { ...pull, reviewComments, comments: [] }));
  const args = ["collect-evidence", "--merged-since", "2026-01-01", "--discover"];
  return timeLorekit(args, { cwd: project.root, env });
}

world.pull.files = world.pull.files?.slice(0, 20);
const { many, few } = await measure({ many: () => timeMerged(1000), few: () => timeMerged(100) });
reportRatio("collect-evidence, 1,000 bundles", {
  cost: many,
  baseline: few,
  baselineName: "100 bundles",
  target: 12,
});
reportMemory("collect-evidence, memory for 1,000", many, 500);

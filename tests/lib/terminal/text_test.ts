import assert from "node:assert/strict";
import { oneLine } from "../../../lib/terminal/text.ts";
import { workflowCommand } from "../../../lib/terminal/workflow_command.ts";

Deno.test("outside text cannot steer a terminal", () => {
  assert.equal(oneLine("a\x1b[2J\nb"), "a\ufffd[2J b");
});

Deno.test("outside text cannot start another workflow command", () => {
  assert.equal(
    workflowCommand({ level: "error", file: "a,b::c.ts", line: 3, message: "1%\n::stop" }),
    "::error file=a%2Cb%3A%3Ac.ts,line=3::1%25%0A::stop\n",
  );
});

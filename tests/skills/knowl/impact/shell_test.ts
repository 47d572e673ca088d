import assert from "node:assert/strict";
import * as fc from "fast-check";
import { effectsOf } from "../../../../skills/knowl/hook/shell/effects.ts";
import { TempProject } from "../../../support/project.ts";
import { exec } from "../../../support/run.ts";
import { twoSessions } from "./sessions.ts";

const numbered = (path: string) =>
  Array.from({ length: 30 }, (_, index) => `<${path}:${index + 1}>\n`).join("");
const FILES = Object.fromEntries(
  ["a.md", "b.md", "my dir/it's.md"].map((at) => [at, numbered(at)]),
);

function linesRead({ root }: TempProject, command: string, isPowerShell = false) {
  return effectsOf({ command, isPowerShell }, { root, folder: root }).readings.flatMap((
    { path, lines },
  ) =>
    lines!(30).flatMap(([first, last]) =>
      Array.from({ length: last - first + 1 }, (_, index) => `<${path}:${first + index}>`)
    )
  );
}

Deno.test("the lines recorded for a plain read are those that a real shell prints", async () => {
  using project = new TempProject(FILES);
  for (
    const command of [
      "cat a.md b.md",
      "cat -n *.md 2>/dev/null",
      "head a.md",
      "head -3 a.md b.md",
      "head -n -25 a.md",
      "tail -n5 a.md 2>&1",
      "tail --lines=+28 a.md",
      "sed -n 4,6p a.md",
      "sed -n '2p; 28,$p' a.md",
      "sed -n -e 3,+2p -e '9,10p;11q' a.md",
      "cat a.md | head -n 20 |\n tail -n 3",
      "nl -ba a.md | sed -n '5,7p'",
      "head -2 < a.md # cat b.md",
      `cd "my dir" && tail -1 "it's.md"; head -1 ../a.md`,
      "(cd my\\ dir; head -1 it\\'s.md) && LC_ALL=C /bin/cat \\\n b.md",
      "cat a.md > copy; echo 'cat b.md'",
      "cat <<END\ncat a.md\nEND\nhead -1 b.md",
      "cat a.md | wc -l",
    ]
  ) {
    const { stdout } = await exec("sh", ["-c", command], { cwd: project.root });
    assert.deepEqual(linesRead(project, command), stdout.match(/<.*>/g) ?? [], command);
  }
});

Deno.test("what cannot be known to show whole lines of a project file is no read", () => {
  using project = new TempProject(FILES);
  for (
    const command of [
      "cat a.md | grep 1",
      "head -c 5 a.md",
      "sed -n /1/p a.md",
      'cd "$X" && cat a.md',
      "echo $(cat a.md)",
      "cat ../a.md .git/HEAD",
    ]
  ) assert.deepEqual(linesRead(project, command), [], command);
});

Deno.test("a shell read is gated and lifts a denial like any other, after a cd too", async () => {
  using s = await twoSessions();
  const fields = { tool_name: "Bash", tool_input: { command: "cd src && tail -n 3 pay.ts" } };
  await s.b.event("PreToolUse", fields);
  await s.b.event("PostToolUse", { ...fields, cwd: s.project.path("src") });
  s.project.edit("src/pay.ts", "<", ">");
  assert.ok(!await s.b.isDenied("src/pay.ts"));
  s.project.edit("src/pay.ts", "0.02", "0.03");
  await s.b.shell("head -n 5 src/pay.ts");
  assert.ok(await s.b.isDenied("src/pay.ts"));
  await s.b.shell("sed -n 7,9p src/pay.ts");
  assert.ok(!await s.b.isDenied("src/pay.ts"));
});

Deno.test("no command makes the parser fail or record lines that a file does not have", async () => {
  using project = new TempProject(FILES);
  const piece = fc.constantFrom(
    ..."cat head tail sed cd mv tee -n -i -3 +2 0,99p a.md a.md/x * .. / 2 x".split(" "),
    ..."'\"\\`$(){}<>|&;#\n\0  ",
    "y".repeat(300),
  );
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(piece, fc.constantFrom("", " ", " ")), { maxLength: 12 }),
      (parts) => {
        for (const line of linesRead(project, parts.flat().join(""))) {
          assert.match(line, /:([1-9]|[12]\d|30)>$/);
        }
      },
    ),
    { seed: 8, numRuns: 2000 },
  );
});

Deno.test("PowerShell reads the lines that its POSIX counterpart does", () => {
  using project = new TempProject(FILES);
  for (
    const [command, posix] of [
      ["Get-Content a.md", "cat a.md"],
      ["gc -Raw -Encoding utf8 -Path .\\a.md", "cat a.md"],
      ["type a.md, b.md", "cat a.md b.md"],
      ["Get-Content -Path:a.md -Tot 3", "head -3 a.md"],
      ["Get-Content -LiteralPath 'my dir\\it''s.md' -TotalCount 5", `head -5 "my dir/it's.md"`],
      ['Set-Location "my dir"; cat "it\'s.md" -Tail 3', `tail -3 "my dir/it's.md"`],
      ["Get-Content a.md `\r\n | Select-Object -Skip 4 -First 3", "sed -n 5,7p a.md"],
      ["(Get-Content a.md)[9..19]", "sed -n 10,20p a.md"],
      ["Get-Content a.md | Select-String x", ""],
      ["$text = Get-Content a.md", ""],
      ["(Get-Content a.md).Count", ""],
      ["Get-Content a.md > b.md # cat b.md", ""],
    ]
  ) assert.deepEqual(linesRead(project, command, true), linesRead(project, posix), command);
});

Deno.test("PowerShell's writes to a changed file are denied, and its reads end that", async () => {
  using s = await twoSessions();
  s.project.edit("src/pay.ts", "0.02", "0.03");
  const send = (name: string, command: string) =>
    s.a.event(name, { tool_name: "PowerShell", tool_input: { command } });
  for (
    const command of [
      "Set-Content -Value 'x' -Path src\\pay.ts",
      "(Get-Content src/pay.ts) -replace '\\(', ')' | Set-Content src/pay.ts",
      "@'\nit's (\n'@ | Out-File -Encoding utf8 -FilePath .\\src\\pay.ts -Append",
      "if ($true) { Add-Content src/pay.ts 'x' }",
      '[System.IO.File]::WriteAllText("src\\pay.ts", $text)',
      "Copy-Item other.ts -Destination src\\pay.ts -Force",
      "cd src; 'x' >> pay.ts",
    ]
  ) assert.match(await send("PreToolUse", command), /^DENY/, command);
  assert.equal(await send("PreToolUse", "Set-Content notes.md src/pay.ts"), "");
  await send("PostToolUse", "Get-Content src\\pay.ts");
  assert.ok(!await s.a.isDenied("src/pay.ts"));
});

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  createProject,
  formatUnknownTool,
  lintPlugin,
  lintSkill,
  PLUGIN_FILES,
  SKILL_HEADER,
} from "../fixtures/support/lint_fixtures.ts";

test("a diagnostic has a compiler's format, whatever the line endings", async (t) => {
  const header = `\ufeff${SKILL_HEADER.replaceAll("\n", "\r\n")}`;
  const { status, lines } = await lintSkill(t, "One.\r\nFirst `serch_notes` it.\r\n", { header });
  assert.deepEqual([status, lines], [1, ['8:8 unknown tool "serch_notes"; did you mean "search_notes"?']]);
});

test("the text format prints each message once, with the locations of its repeats", async (t) => {
  const files = { "agents/a.md": "`serch_notes`\n`cuont`\n", "commands/b.md": "`serch_notes`\n".repeat(7) };
  const { stdout } = await (await createProject(t, { ...PLUGIN_FILES, ...files })).runCli(["lint", "--plugin", "."]);
  const locations = [1, 2, 3, 4, 5].map((line) => `commands/b.md:${line}:2`).join(", ");
  assert.deepEqual(stdout.split("\n").slice(0, 3), [
    `agents/a.md:1:2 ${formatUnknownTool("serch_notes", "search_notes")}`,
    `  and 7 more in 1 file: ${locations}, … (--format unix lists all)`,
    `agents/a.md:2:2 ${formatUnknownTool("cuont", "count")}`,
  ]);
  assert.match(stdout, /^9 findings \(9 fixable with --fix\)\./m);
  assert.equal((await lintPlugin(t, files)).lines.length, 9);
});

test("the JSON format has the same keys for scripts", async (t) => {
  const report = JSON.parse((await lintSkill(t, "`pnig`", { args: ["--format", "json"] })).stdout);
  const message = formatUnknownTool("pnig", "ping");
  assert.deepEqual(report, {
    findings: [
      {
        file: "skills/notes/SKILL.md",
        line: 7,
        column: 2,
        rule: "unknown-tool",
        severity: "error",
        message,
        fixable: true,
      },
    ],
    notes: [],
    counts: { files: 1, tools: 2, mentions: 2, identifiers: 1 },
    provenance: null,
    servers: [{ name: "server", provenance: null }],
  });
});

const requiresAnyFileName = { skip: process.platform === "win32" && "Windows allows no line break in a file's name" };

test("the GitHub format escapes a file's name", requiresAnyFileName, async (t) => {
  const message = 'unknown tool "pnig"; did you mean "ping"?';
  const { lines } = await lintSkill(t, "", { args: ["--format", "github"], files: { "a,b\n::x%.md": "`pnig`" } });
  assert.deepEqual(lines, [`::error file=a%2Cb%0A%3A%3Ax%25.md,line=1,col=2,title=unknown-tool::${message}`]);
});

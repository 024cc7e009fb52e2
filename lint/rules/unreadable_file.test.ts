import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  createProject,
  formatUnknownTool,
  lintPlugin,
  lintSkill,
  PLUGIN_FILES,
  runLint,
  testReports,
} from "../../fixtures/support/lint_fixtures.ts";
import { requiresSymlinks } from "../../fixtures/support/requirements.ts";

const SKILL = { "skills/a/SKILL.md": "`serch_notes`" };
const TYPO = formatUnknownTool("serch_notes", "search_notes");
const APPLE_DOUBLE = Uint8Array.of(0, 5, 22, 7, 0, 2, 0, 0);

test("unreadable-file skips the metadata files of macOS", async (t) => {
  const files = { ...SKILL, "skills/a/._SKILL.md": APPLE_DOUBLE, ".mcp-tools/._notes.json": APPLE_DOUBLE };
  assert.deepEqual((await lintPlugin(t, files)).messages, [TYPO]);
  assert.equal((await lintSkill(t, "", { files: { "skills/notes/._SKILL.md": APPLE_DOUBLE } })).status, 0);
});

test("unreadable-file warns of a symlink loop, and the other files are checked once", requiresSymlinks, async (t) => {
  const sandbox = await createProject(t, { ...PLUGIN_FILES, ...SKILL });
  symlinkSync("loop", join(sandbox.project, "skills/loop"));
  symlinkSync("..", join(sandbox.project, "skills/a/parent"));
  const warning = "warning: cannot read skills/loop: it is a symlink loop";
  assert.deepEqual((await runLint(sandbox, ["--plugin", "."])).messages, [TYPO, warning]);
  assert.ok((await runLint(sandbox, ["--registry", ".mcp-tools/notes.json", "skills"])).messages.includes(warning));
});

testReports("unreadable-file", {
  "a recording with a merge conflict, and the other servers are checked": [
    {
      ...SKILL,
      ".mcp.json": { notes: {}, mail: {} },
      ".mcp-tools/mail.json": "{\n<<<<<<< HEAD\n=======\n>>>>>>> main\n}",
    },
    "cannot use the registry .mcp-tools/mail.json: it has an unresolved merge conflict.",
    TYPO,
  ],
  "a skill in UTF-16": [
    { ...SKILL, "skills/b/SKILL.md": Buffer.from("Hello", "utf16le") },
    "cannot read skills/b/SKILL.md: it is not UTF-8 text; save it as UTF-8",
    TYPO,
  ],
});

test("unreadable-file reports an invalid .mcp.json once", async (t) => {
  const { status, messages } = await lintPlugin(t, { ...SKILL, ".mcp.json": '{"notes": {},}' });
  assert.match(messages[0], /^cannot use \.mcp\.json: .* at line 1; remove the trailing comma/);
  assert.deepEqual([status, messages.slice(1)], [1, [TYPO]]);
});

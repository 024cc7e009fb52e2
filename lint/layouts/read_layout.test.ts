import assert from "node:assert/strict";
import { test } from "node:test";
import {
  createFence,
  createRecording,
  formatUnknownTool,
  formatWrongPrefix,
  lintDirectory,
  PLUGIN_FILES,
  PREFIX,
  RECORDING,
  SERVER_MAP,
} from "../../fixtures/support/lint_fixtures.ts";

const TYPO = formatUnknownTool("serch_notes", "search_notes");
const PROJECT = { ".mcp.json": SERVER_MAP, ".mcp-tools/notes.json": RECORDING };
const PLAIN_PREFIX = "mcp__notes__";

/** Asserts that the lint reports exactly `expected`, a list of "file message" strings. */
async function assertDiagnostics(t, files, expected, args) {
  const { lines, stderr } = await lintDirectory(t, files, args);
  assert.deepEqual([lines.map((line) => line.replace(/:\d+:\d+ /, " ")).sort(), stderr], [expected.toSorted(), ""]);
}

/** Asserts that the lint finds a typo in each of `checkedPaths`, and in none of `ignoredPaths`. */
function assertCheckedPaths(t, files, checkedPaths, ignoredPaths = [], args = []) {
  const typos = Object.fromEntries(
    [...checkedPaths, ...ignoredPaths].map((path) => [path, `${PLAIN_PREFIX}serch_notes`]),
  );
  return assertDiagnostics(
    t,
    { ...typos, ...files },
    checkedPaths.map((path) => `${path} ${TYPO}`),
    args,
  );
}

test("a project's files are checked, and its session data, dependencies and docs are not", (t) =>
  assertCheckedPaths(
    t,
    PROJECT,
    [
      ".claude/skills/a/SKILL.md",
      ".claude/agents/a.md",
      ".claude/commands/x/a.md",
      ".claude/rules/a.md",
      ".claude/hooks/a.py",
      "CLAUDE.md",
      "app/CLAUDE.md",
      "app/.claude/agents/a.md",
      "AGENTS.md",
      ".agents/skills/a/SKILL.md",
      ".cursor/rules/a.mdc",
    ],
    [
      ".claude/worktrees/a/CLAUDE.md",
      ".claude/plans/a.md",
      "node_modules/a/CLAUDE.md",
      "tests/CLAUDE.md",
      "docs/a.md",
      "README.md",
    ],
  ));

test("a project's server has the plain prefix, and a user may also have it from a plugin", (t) =>
  assertDiagnostics(
    t,
    {
      ".mcp.json": { mcpServers: { "my-notes": {} } },
      ".mcp-tools/my-notes.json": RECORDING,
      ".claude/agents/a.md": "mcp__my-notes__count mcp__plugin_other_my-notes__count mcp__my_notes__get_note",
      "AGENTS.md": "mcp__my_notes__get_note",
    },
    [`.claude/agents/a.md ${formatWrongPrefix("my_notes", "mcp__my-notes__")}`],
  ));

test("permission rules are checked, also in settings with comments", (t) =>
  assertDiagnostics(
    t,
    {
      ...PROJECT,
      ".claude/settings.json": {
        permissions: {
          allow: [
            "mcp__notes",
            "mcp__notes__*",
            "mcp__notes__count",
            "mcp__mail__send",
            "Bash(echo mcp__notes__x)",
            "Read",
          ],
          deny: ["mcp__notes__serch_notes", "get_note"],
        },
      },
      ".claude/settings.local.json": '{"permissions": {"ask": [\n// "mcp__notes__old",\n"mcp__Notes__get_note",]}}',
    },
    [
      `.claude/settings.json ${TYPO}`,
      `.claude/settings.json "get_note" has no prefix; the host gives "${PLAIN_PREFIX}"`,
      `.claude/settings.local.json ${formatWrongPrefix("Notes", PLAIN_PREFIX)}`,
    ],
  ));

test("the scripts that hooks run are checked, except for comments, tests and valid partial names", (t) =>
  assertDiagnostics(
    t,
    {
      ...PLUGIN_FILES,
      "hooks/hooks.json": {
        hooks: {
          Stop: [
            { hooks: [{ command: 'bash "$CLAUDE_PLUGIN_ROOT"/bin/guard' }, { command: `grep ${PREFIX}serch_notes` }] },
          ],
        },
      },
      "bin/guard": `#!/bin/sh\n# ${PREFIX}old\n[ "$tool" = "mcp__notes__count" ]`,
      "bin/unused.sh": `${PREFIX}shred`,
      "hooks/a.py": `tool.startswith("${PREFIX}get")\nre.match("${PREFIX}(a|b)")\ntool == "${PREFIX}search"`,
      "hooks/a.test.js": `"${PREFIX}shred"`,
      "hooks/README.md": `${PREFIX}shred`,
    },
    [
      `hooks/hooks.json ${TYPO}`,
      `bin/guard ${formatWrongPrefix("notes")}`,
      `hooks/a.py ${formatUnknownTool("search", "search_notes")}`,
    ],
  ));

test("each local plugin of a marketplace is checked with its own prefixes and recordings", (t) =>
  assertDiagnostics(
    t,
    {
      ".claude-plugin/marketplace.json": {
        metadata: { pluginRoot: "./plugins" },
        plugins: [
          { name: "jotter", source: "./plugins/a" },
          { name: "pad", source: "b", commands: ["./do"], mcpServers: SERVER_MAP.mcpServers },
          { name: "guide", source: "./plugins/c" },
          { name: "remote", source: { source: "github", repo: "example/remote" } },
          { name: "outside", source: ".." },
        ],
      },
      "../commands/a.md": `${PREFIX}shred`,
      ".mcp-tools/notes.json": RECORDING,
      "plugins/a/.mcp.json": SERVER_MAP,
      "plugins/a/commands/a.md": `${PREFIX}get_note mcp__plugin_pad_notes__count`,
      "plugins/b/.mcp-tools/notes.json": { tools: ["wipe_disk"] },
      "plugins/b/do/a.md": "mcp__plugin_pad_notes__wipe_disk mcp__plugin_pad_notes__count",
      "plugins/c/commands/a.md": `${PREFIX}serch_notes mcp__notes__count mcp__plugin_guide_notes__count`,
    },
    [
      `plugins/a/commands/a.md ${formatWrongPrefix("plugin_pad_notes")}`,
      `plugins/b/do/a.md ${formatUnknownTool("count")}`,
      `plugins/c/commands/a.md ${TYPO}`,
      `plugins/c/commands/a.md ${formatWrongPrefix("plugin_guide_notes")}`,
    ],
  ));

test("a qualified name is checked against the recording of the plugin that its prefix names", (t) =>
  assertDiagnostics(
    t,
    {
      ".claude-plugin/marketplace.json": { plugins: ["a", "b", "c"].map((name) => ({ name, source: `./${name}` })) },
      "a/.mcp.json": SERVER_MAP,
      "a/.mcp-tools/notes.json": RECORDING,
      "b/.mcp.json": SERVER_MAP,
      "b/.mcp-tools/notes.json": { tools: ["wipe_disk"] },
      "c/commands/a.md": "mcp__plugin_a_notes__count mcp__plugin_b_notes__wipe_disk mcp__plugin_a_notes__serch_notes",
    },
    [`c/commands/a.md ${TYPO}`],
  ));

test("a plugin's own .claude directory has a project's prefixes", (t) =>
  assertDiagnostics(
    t,
    { ...PLUGIN_FILES, "commands/a.md": "mcp__notes__count", ".claude/commands/a.md": "mcp__notes__count" },
    [`commands/a.md ${formatWrongPrefix("notes")}`],
  ));

test("a directory with no manifest is searched for skills, agents and configuration directories", (t) =>
  assertCheckedPaths(
    t,
    { ".mcp-tools/notes.json": RECORDING },
    ["pack/a/SKILL.md", "pack/a/references/b.md", "dot_claude/agents/a.md"],
    ["pack/b.md"],
  ));

test("front matter identifies an agent or a command in any directory", (t) =>
  assertDiagnostics(
    t,
    {
      ".mcp-tools/notes.json": RECORDING,
      "review/a.md": "---\ntools: mcp__notes__serch_notes\n---\n",
      "src/commands/a.md": "---\ndescription: Finds.\n---\nmcp__notes__serch_notes",
      "site/commands/a.md": "---\ntitle: Find\ndescription: Finds.\n---\nmcp__notes__serch_notes",
    },
    [`review/a.md ${TYPO}`, `src/commands/a.md ${TYPO}`],
  ));

test("a plugin that no marketplace lists has its own prefixes", (t) =>
  assertDiagnostics(
    t,
    {
      ".mcp-tools/notes.json": RECORDING,
      ".claude-plugin/marketplace.json": { plugins: [] },
      "plugins/a/.claude-plugin/plugin.json": { name: "jotter", ...SERVER_MAP },
      "plugins/a/commands/a.md": "mcp__notes__count",
    },
    [`plugins/a/commands/a.md ${formatWrongPrefix("notes")}`],
  ));

test("Markdown that a skill refers to, or that CLAUDE.md imports, is checked", (t) =>
  assertCheckedPaths(
    t,
    { ...PROJECT, "CLAUDE.md": "See @docs/a.md and @../b.md.", ".claude/agents/a.md": "Read .claude/notes/a.md." },
    ["docs/a.md", ".claude/notes/a.md"],
    ["../b.md", "docs/b.md"],
  ));

test("extra paths are checked: the Markdown in a directory, and a named file of any type", (t) =>
  assertCheckedPaths(t, PROJECT, ["docs/a.md", "ci.yml"], ["docs/a.txt", "README.md"], ["docs", "ci.yml"]));

test("an extra path has the prefixes of the plugin that contains it", (t) =>
  assertDiagnostics(
    t,
    { ...PLUGIN_FILES, "README.md": "mcp__notes__count" },
    [`README.md ${formatWrongPrefix("notes")}`],
    ["README.md"],
  ));

const PACK = { ".claude-plugin/plugin.json": { name: "jotter" } };

test("a recording alone declares a server, with the prefixes that it lists", (t) =>
  assertDiagnostics(
    t,
    {
      ...PACK,
      ".mcp-tools/notes.json": {
        prefixes: [PLAIN_PREFIX, "mcp__claude_ai_Notes__"],
        tools: ["search_notes", { name: "get_note" }],
      },
      "agents/a.md":
        "---\ntools: mcp__notes__get_note, mcp__claude_ai_Notes__serch_notes, mcp__my_notes__search_notes\n---\n`get_note(any: 1)`",
    },
    [`agents/a.md ${TYPO}`, `agents/a.md ${formatWrongPrefix("my_notes", PLAIN_PREFIX)}`],
  ));

test("a recording with no prefixes accepts any but those of the plugin, which does not bundle the server", (t) =>
  assertDiagnostics(
    t,
    {
      ...PACK,
      ...createRecording("search_notes", "get_note"),
      "commands/a.md": `mcp__my_notes__get_note mcp__plugin_other_notes__serch_notes ${PREFIX}search_notes`,
    },
    [`commands/a.md ${TYPO}`, `commands/a.md ${formatWrongPrefix("plugin_jotter_notes", PLAIN_PREFIX)}`],
  ));

test("for a server that is not bundled, only typos are reported in files that are not about it", (t) =>
  assertDiagnostics(
    t,
    {
      ...PROJECT,
      ".claude/agents/by_name.md": "The Notes MCP server is up. Use the `wipe_disk` tool.",
      ".claude/agents/by_tool.md": "After `get_note`, use the `burn_disk` tool.",
      ".claude/agents/typo.md": "See `serch_notes`.",
      ".claude/agents/unrelated.md": `Use the \`eject_disk\` tool, or \`searchNotes\`.\n${createFence("py", "get_note(path=1)")}`,
      ".claude/agents/two_servers.md": "After `get_note` and mcp__mail__send_mail, use the `read_mail` tool.",
    },
    [
      `.claude/agents/by_name.md ${formatUnknownTool("wipe_disk")}`,
      `.claude/agents/by_tool.md ${formatUnknownTool("burn_disk")}`,
      `.claude/agents/typo.md ${TYPO}`,
    ],
  ));

test("a name with a missing underscore is not taken for another installation's prefix", (t) =>
  assertDiagnostics(
    t,
    { ...PACK, ...createRecording("get_note"), "commands/a.md": "mcp__notes_get_note mcp__notes_work" },
    [`commands/a.md ${formatWrongPrefix("notes_get_note", PLAIN_PREFIX)}`],
  ));

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  createAgent,
  createMatcher,
  createTool,
  formatUnknownTool,
  formatWrongPrefix,
  lintPlugin,
  lintSkill,
  PREFIX,
  RECORDING,
  SERVER_MAP,
  testAccepts,
  testReports,
} from "../../fixtures/support/lint_fixtures.ts";
import { createSandbox } from "../../fixtures/support/sandbox.ts";

testReports("wrong-prefix", {
  "a server's name for a prefix": ["mcp__notes__get_note", formatWrongPrefix("notes")],
  "a wrong prefix, though the file has the right one too": [
    `${PREFIX}count mcp__plugin_notes__count`,
    formatWrongPrefix("plugin_notes"),
  ],
  "a prefix with colons": ["mcp__plugin:jotter:notes__count", formatWrongPrefix("plugin:jotter:notes")],
  "a hook's condition, and the tool that it calls": [
    { "hooks/hooks.json": { hooks: { Stop: [{ hooks: [{ if: "mcp__notes__count", tool: "serch_notes" }] }] } } },
    formatWrongPrefix("notes"),
    formatUnknownTool("serch_notes", "search_notes"),
  ],
  "a prefix, by the name that a marketplace gives": [
    {
      ".claude-plugin/plugin.json": undefined,
      ".claude-plugin/marketplace.json": { plugins: [{ name: "jotter" }] },
      "commands/a.md": "mcp__notes__count",
    },
    formatWrongPrefix("notes"),
  ],
  "another plugin's name in a prefix": ["mcp__plugin_other_notes__count", formatWrongPrefix("plugin_other_notes")],
  "an unrelated prefix on a listed tool": ["mcp__wrong__search_notes", formatWrongPrefix("wrong")],
  "a prefix in front matter, though another host would give it": [
    { ...createAgent("tools:\n  - Read\n  - mcp__notes__*"), ".codex-plugin/plugin.json": {} },
    formatWrongPrefix("notes"),
  ],
  "no prefix in front matter": [
    createAgent("tools: Bash(get_note x), get_note"),
    `"get_note" has no prefix; the host gives "${PREFIX}"`,
  ],
  "a matcher's prefix": [createMatcher("^mcp__notes__.*"), formatWrongPrefix("notes")],
  "a matcher in front matter": [
    createAgent('hooks:\n  PreToolUse:\n    - matcher: "mcp__notes__(count)"'),
    formatWrongPrefix("notes"),
  ],
  "a matcher in the manifest": [
    { ".claude-plugin/plugin.json": { name: "jotter", hooks: { Stop: [{ matcher: "mcp__notes__count" }] } } },
    formatWrongPrefix("notes"),
  ],

  "a deny rule, though an allow rule has the right prefix": [
    { "settings.json": { permissions: { allow: [`${PREFIX}*`], deny: ["mcp__notes__count"] } } },
    formatWrongPrefix("notes"),
  ],
  "a wildcard whose prefix is wrong on other names": [
    "mcp__wrong__* mcp__wrong__get_note",
    formatWrongPrefix("wrong"),
    formatWrongPrefix("wrong"),
  ],
  "both parts of a name that is wrong in both": [
    "mcp__notes-server__shred",
    formatWrongPrefix("notes-server"),
    formatUnknownTool("shred"),
  ],
});

testAccepts("wrong-prefix", {
  "a name given in both forms": {
    ...createAgent(`tools: ${PREFIX}count, mcp__notes__count`),
    ...createMatcher("mcp__(plugin_jotter_)?notes__get"),
  },
  "the prefix of another host that the plugin serves": {
    "skills/a/SKILL.md": "mcp__notes__count",
    ".codex-plugin/plugin.json": {},
  },
  "the prefix of a server that the user adds": {
    ...createAgent("tools: mcp__notes__count"),
    ".mcp.json": undefined,
    ".mcp.json.example": SERVER_MAP,
  },

  "another plugin's prefix next to the right one": createAgent(`tools: ${PREFIX}count, mcp__plugin_other_notes__count`),
  "a prefix that the recording adds": {
    ...createAgent("tools: mcp__notes__count"),
    ".mcp-tools/notes.json": { ...RECORDING, prefixes: ["mcp__notes__"] },
  },
});

test("wrong-prefix checks a tool against the server that its prefix names", async (t) => {
  const { messages, stdout } = await lintPlugin(t, {
    ".mcp.json": { notes: {}, mail: {}, chat: {} },
    ".mcp-tools/mail.json": { tools: [createTool("get_note", { sender: {} })] },
    "skills/a/SKILL.md":
      "mcp__plugin_jotter_mail__count, `get_note(sender: 1)`, mcp__plugin_jotter_mail__get_note(id: 1)",
  });
  assert.deepEqual(messages, [
    formatWrongPrefix("plugin_jotter_mail"),
    'unknown argument "id" of "get_note"; it takes sender',
  ]);
  assert.match(stdout, /"chat" is not recorded/);
});

test("wrong-prefix requires a prefix that a host gives Patricia, or one from --prefix", async (t) => {
  const sandbox = await createSandbox(t);
  const prefixes = ["wrong", "patricia", "plugin_patricia_patricia", "claude_ai_Patricia", "plugin_patricia"];
  sandbox.writeFile("shop/SKILL.md", prefixes.map((prefix) => `mcp__${prefix}__whoami`).join("\n"));
  const { stdout } = await sandbox.runCli(["lint", "--partial", "SKILL.md"]);
  assert.deepEqual(stdout.match(/(?<=wrong prefix ")\w+/g), ["mcp__wrong__", "mcp__plugin_patricia__"]);
  const { lines } = await lintSkill(t, "mcp__a__ping mcp__b__ping", { args: ["--prefix", "mcp__a__"] });
  assert.deepEqual(lines, ['7:14 wrong prefix "mcp__b__"; the host gives "mcp__a__"']);
});

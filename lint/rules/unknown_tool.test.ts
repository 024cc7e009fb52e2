import assert from "node:assert/strict";
import { test } from "node:test";
import {
  createFence,
  createMatcher,
  createRecording,
  createTool,
  formatUnknownTool,
  lintPlugin,
  lintSkill,
  PREFIX,
  SKILL_HEADER,
  testAccepts,
  testReports,
} from "../../fixtures/support/lint_fixtures.ts";

const ROUTER = createRecording(
  createTool("run_cloud", { command: { type: "string" }, parameters: { type: "object" } }),
);

testReports("unknown-tool", {
  "a near miss": ["See `serch_notes`.", formatUnknownTool("serch_notes", "search_notes")],
  "a near miss with no backticks": ["Then serch_notes.", formatUnknownTool("serch_notes", "search_notes")],
  "a near miss of a one-word tool": ["See `cuont`.", formatUnknownTool("cuont", "count")],
  "another letter in a one-word tool that the plugin names": [
    "`count` it. See `coint`.",
    formatUnknownTool("coint", "count"),
  ],
  "another letter in a one-word tool, beside a tool": [
    "`get_note`, `a`, `b` and `coint`",
    formatUnknownTool("coint", "count"),
  ],
  "another letter in a one-word call": ["`coint(directory: 1)`", formatUnknownTool("coint", "count")],
  "a tool with no backticks": [
    'Use the wipe_disk tool, the **burn_disk** tool or the "eject_disk" tool.',
    ...["wipe_disk", "burn_disk", "eject_disk"].map((name) => formatUnknownTool(name)),
  ],
  "a hyphenated tool in bold": [
    {
      "skills/a/SKILL.md": "Use the **wipe-disk** tool, a command-line tool.",
      ...createRecording(createTool("get-note")),
    },
    formatUnknownTool("wipe-disk"),
  ],
  "other ways to say that it is a tool": [
    "Use Jotter `shred` tool. `burn` tool is next. Then use tool `wipe`.",
    ...["shred", "burn", "wipe"].map((name) => formatUnknownTool(name)),
  ],
  "the x and y tools": [
    "Open the `purge_all` and `purge_one` tools.",
    formatUnknownTool("purge_all"),
    formatUnknownTool("purge_one"),
  ],
  "a tool in YAML, or given to a client": [
    [createFence("yaml", "tool: wipe_disk"), createFence("js", 'await callTool("burn_disk", {});')].join("\n"),
    formatUnknownTool("wipe_disk"),
    formatUnknownTool("burn_disk"),
  ],
  "a tool after another host's prefix": [
    "`notes__cuont` or `mcp_notes_shred`",
    formatUnknownTool("cuont", "count"),
    formatUnknownTool("shred"),
  ],
  "a tool beside a router": [
    { "skills/a/SKILL.md": "Use the `wipe_disk` tool.", ...ROUTER },
    formatUnknownTool("wipe_disk"),
  ],
  "a repeated name among listed tools": [
    `\`get_note\` ${PREFIX}shred ${PREFIX}shred`,
    formatUnknownTool("shred"),
    formatUnknownTool("shred"),
  ],
  "a repeated name that looks like a listed tool": [
    { "skills/a/SKILL.md": "`get_note`", "commands/a.md": `${PREFIX}get_page ${PREFIX}get_page` },
    formatUnknownTool("get_page"),
    formatUnknownTool("get_page"),
  ],
  "a repeated name in a plugin that names no listed tool": [
    `${PREFIX}shred ${PREFIX}shred`,
    formatUnknownTool("shred"),
    formatUnknownTool("shred"),
  ],
  "a single name in a separate file": [
    { "skills/a/SKILL.md": "`get_note`", "commands/a.md": `${PREFIX}shred` },
    formatUnknownTool("shred"),
  ],
  "a tool in another case": ["See the `searchNotes` tool.", formatUnknownTool("searchNotes", "search_notes")],
  "a tool that was merged into another": [
    "After `get_note`, call `get_note_body`.",
    formatUnknownTool("get_note_body", "get_note"),
  ],
  "the x tool": ["Open the `shred` tool.", formatUnknownTool("shred")],
  "an instruction to call a name": ["After `get_note`, call `purge_trash`.", formatUnknownTool("purge_trash")],
  "an instruction to use a name of the tools' family": [
    "After `get_note`, use `delete_notes`.",
    formatUnknownTool("delete_notes"),
  ],
  "a name in a row of tools": ["`get_note`, `purge_trash` and `tag_note`", formatUnknownTool("purge_trash")],
  "a name in a column of tools": [
    "| Do | Tool |\n|-|-|\n| Read | `get_note` |\n| Tag | `tag_note` |\n| Purge | `purge_trash` |",
    formatUnknownTool("purge_trash"),
  ],
  "a name in a list, whatever the line endings": [
    "- `get_note`\r- `tag_note`\r- `purge_trash`",
    formatUnknownTool("purge_trash"),
  ],
  "a name after its server's label": ["`Notes:purge_trash`", formatUnknownTool("purge_trash")],
  "a call in code": [createFence("js", "const r = await purge_trash({ days: 3 });"), formatUnknownTool("purge_trash")],
  "a request": [createFence("json", '{"name": "purge_trash", "arguments": {}}'), formatUnknownTool("purge_trash")],
  "a name in a Markdown fence": [
    createFence("markdown", "Use the `purge_trash` tool."),
    formatUnknownTool("purge_trash"),
  ],
  "a removed tool at every occurrence": [
    "The `get_history` tool. So get_history it is.",
    formatUnknownTool("get_history"),
    formatUnknownTool("get_history"),
  ],
  "a dissimilar name only where it is called a tool": [
    "The `shard_key` tool. A `shard_key` is a column.",
    formatUnknownTool("shard_key"),
  ],
  "a qualified name": [`${PREFIX}shred`, formatUnknownTool("shred")],
  "a wildcard that matches nothing": [`${PREFIX}put_*`, 'no tool starts with "put"'],
  "a matcher's tool": [createMatcher(`Write|${PREFIX}(get|put)_(note)`), 'no tool starts with "put_note"'],
  "a plain matcher's part of a name": [createMatcher(`${PREFIX}get_not`), formatUnknownTool("get_not", "get_note")],
  "a matcher for any server": [createMatcher("mcp__.*__serch_notes"), formatUnknownTool("serch_notes", "search_notes")],

  "mentions of several tools without their namespace": [
    {
      "skills/a/SKILL.md": "See `page_close`. See `page_open`.",
      ...createRecording("web_page_close", "web_page_open"),
    },
    formatUnknownTool("page_close", "web_page_close"),
    formatUnknownTool("page_open", "web_page_open"),
  ],
  "a tool without its namespace": [
    { "skills/a/SKILL.md": "Use `page_close`.", ...createRecording("web_page_close", "web_page_open") },
    formatUnknownTool("page_close", "web_page_close"),
  ],
  "only the occurrence that follows a weak verb": [
    "`get_note` works via `get_history`. So get_history it is.",
    formatUnknownTool("get_history"),
  ],
  "an instruction to call a function with no arguments": [
    "After `get_note`, call `purge_trash()`.",
    formatUnknownTool("purge_trash"),
  ],
  "renamed tools that share a first word and the server's nouns": [
    {
      "skills/a/SKILL.md": "Use the `legacy_cart_list` tool, then the `legacy_cart_clear` tool.",
      ...createRecording("show_cart"),
    },
    formatUnknownTool("legacy_cart_list"),
    formatUnknownTool("legacy_cart_clear"),
  ],
  "renamed tools that share a first word, among listed tools": [
    "After `get_note`, call `legacy_cart_list`. Then call `legacy_cart_clear`.",
    formatUnknownTool("legacy_cart_list"),
    formatUnknownTool("legacy_cart_clear"),
  ],
  "the tool that has every word of a name as its suggestion": [
    {
      "skills/a/SKILL.md": "Use the `get_sdk_reference` tool.",
      ...createRecording("get_user_preferences", "get_workflow_sdk_reference"),
    },
    formatUnknownTool("get_sdk_reference", "get_workflow_sdk_reference"),
  ],
  "no suggestion that shares only letters with a name": [
    { "skills/a/SKILL.md": "Use the `get_sdk_reference` tool.", ...createRecording("get_user_preferences") },
    formatUnknownTool("get_sdk_reference"),
  ],
});

testAccepts("unknown-tool", {
  "a value that is a tool's name without its namespace": {
    "skills/a/SKILL.md": "Log an event of type `page_close`.",
    ...createRecording("web_page_close", "web_page_open"),
  },
  "a value in the tools' family that is in a list with few tools": {
    "skills/a/SKILL.md":
      "Pass operations to `update_note`:\n\n- `insert_text`\n- `crop_image`\n- `update_note`\n- `find_replace`\n\nUse `find_replace` for words.",
    ...createRecording("update_note", "find_note"),
  },
  "other words": "`get_note` gives `next_cursor` and `createdAt`; see `dry-run`, `mount` and `counts`.",
  "a result's field, and a word of the prose": "`get_note` gives `get_note_id`. Use `mount` to mount it.",
  "another host's qualified names": "Use the `mcp_notes_get_note` tool, or the `notes__count` tool.",
  "a statement": createFence("js", "return { total: 1 };\nexport default { a: 1 };"),
  "functions that the code declares": `\`get_note\`\n${createFence("js", "function get_notes(o) {}\nget_notes({ a: 1 });\nimport { tag_all } from 'x';\ntag_all({ b: 2 });")}`,
  "another language's calls": `\`get_note\`\n${createFence("python", "get_config(path)")}\n${createFence("graphql", "order_insert(data: 1)")}`,
  "a file about a library": "Use `get_paths`, then call `close_all`.",
  "a program, or its subcommand": `Use the \`jq\` tool, or \`get-note\`.\n${createFence("sh", "jotter get-note | jq .")}`,
  "a value": '`get_notes` is one: `action: "get_notes"`.',
  "the host's tools": "Use the `WebFetch` tool, the `apply_patch` tool or the `runSubagent` tool.",
  "other servers' qualified names":
    "mcp__mail__send_mail mcp__mail__search_notes mcp__db__count mcp__claude_ai_Notes__get_note. Use the `send_mail` tool.",
  "a server named in prose": "Use the Postbox MCP server's `send_mail` tool. The `send_mail` tool is quick.",
  "another server's family": createFence("", "browser_open(url: 1)\nbrowser_click(at: 2)"),
  "a tool that is said not to exist": "There is no `get_notes` tool, so do not call `tag_notes`.",
  '"tool" as an adjective': "About `shard_key` tool naming, and the `depth` tool parameter.",
  "a router's commands": { "skills/a/SKILL.md": "Use the `run_cloud_stop` tool.", ...ROUTER },
  "words that are a letter off a one-word tool": "`count` it. See `mount`, `counts` and `count2`. Or `coint(rows: 1)`.",
  "every name that is said not to exist": "`get_note`. Never call `get_notes` or `tag_notes`.",
  "the tools of a server that is not recorded": {
    "skills/a/SKILL.md": "Use the `send_mail` tool, or mcp__plugin_jotter_mail__count.",
    ".mcp.json": { notes: {}, mail: {} },
  },

  "a tool's words with a hyphen in prose": "`get_note` starts a search-notes job.",
  "another API's name in camel case": `\`search_notes\` runs \`searchNotes\`.\n${createFence("", "searchNotes(input: 1)")}`,
  "a field that starts with a tool's name": "`get_note` gives `get_note_status`.",
  'a field after "with"': "`get_note` answers with `get_count`.",
  "a function with positional arguments": "`get_note` is built on `get_client(context)`.",
  "a result after an arrow": "`search_notes` → `get_note` → `clone_url`, or `search_notes` -> `get_note` -> `page_url`",
  "a name beside a single tool": "Given the `page_title`, `get_note` reads it.",
  "a symbol in a source file": {
    "skills/a/SKILL.md": "See `src/pages.py:page_close`.",
    ...createRecording("web_page_close", "web_page_open"),
  },
  "the noun of a tool": {
    "skills/a/SKILL.md": "Set `sheet_music` in the settings. Then see `get_note`.",
    ...createRecording("publish_sheet_music", "get_note"),
  },
  "a value of any key": `\`get_note\` works via \`get_v1\`.\n${createFence("json", '{"model": "get_v1"}')}`,
  "a reference to a function": "After `get_note`, see the `get_settings()` function.",
  "a server's prompt": `Type \`/${PREFIX}summarize\`.`,
  "a tool with consecutive underscores": {
    "skills/a/SKILL.md": `${PREFIX}aws___search`,
    ...createRecording("aws___search"),
  },
  "a template variable": {
    "skills/a/SKILL.md": "Give `read_pdf_url` {pdf_url}, {{ pdf_url }} or <pdf_url>.",
    ...createRecording("read_pdf_url"),
  },
});

test("unknown-tool only warns of a name that the server may provide without listing it", async (t) => {
  const feature = { "skills/a/SKILL.md": "`get_note`", "commands/a.md": `${PREFIX}cloud_sync, so call cloud_sync.` };
  const routed = { "skills/a/SKILL.md": "`run_cloud` has the `cloud_sync` tool. Call `cloud_sync`.", ...ROUTER };
  for (const content of [feature, routed]) {
    const { status, messages, stdout } = await lintPlugin(t, content);
    assert.equal(status, 0);
    assert.match(messages[0], /^warning: unknown tool "cloud_sync", unless the server offers it/);
    assert.match(stdout, /^No findings, \d warnings?\./m);
  }
  assert.match((await lintPlugin(t, feature, ["--format", "github"])).stdout, /^::warning file=/);
  const { findings, notes } = JSON.parse((await lintPlugin(t, feature, ["--format", "json"])).stdout);
  assert.deepEqual([findings, notes.map(({ line }) => line)], [[], [1]]);
});

test("unknown-tool beside a router warns of a possible command, and reports a typo or a qualified name", async (t) => {
  const recording = createRecording(
    createTool("edit_timeline", { action: { type: "string" }, params: { type: "object" } }),
  );
  const skill = `After \`edit_timeline\`, call \`edit_clip\`. See \`edit_timelin\` and ${PREFIX}edit_track.`;
  const { stdout } = await lintPlugin(t, { "skills/a/SKILL.md": skill, ...recording }, ["--format", "json"]);
  const { findings, notes } = JSON.parse(stdout);
  const listNames = (diagnostics) => diagnostics.map(({ message }) => message.split('"')[1]);
  assert.deepEqual([listNames(findings), listNames(notes)], [["edit_timelin", "edit_track"], ["edit_clip"]]);
});

test("unknown-tool reports a near miss in a skill's description with the strict preset", async (t) => {
  const header = SKILL_HEADER.replace("for notes", "before serch_notes, for day_plans");
  assert.deepEqual((await lintSkill(t, "", { header })).messages, [formatUnknownTool("serch_notes", "search_notes")]);
});

import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { copyPlugin } from "../../fixtures/support/copy_plugin.ts";
import {
  createFence,
  formatUnknownTool,
  lintPlugin,
  lintSkill,
  PREFIX,
  testAccepts,
  testReports,
} from "../../fixtures/support/lint_fixtures.ts";
import { createSandbox, PLUGIN_ROOT } from "../../fixtures/support/sandbox.ts";

test("the shipped tree has no findings, and the summary says what was checked", async (t) => {
  const { status, stdout } = await (await createSandbox(t)).runCli(["lint"], { cwd: PLUGIN_ROOT });
  assert.match(stdout, /^No findings\. Checked \d+ tools, \d+ mentions .* The registry is (derived|recorded)/);
  assert.equal(status, 0);
});

test("the lint covers this plugin's hooks: the text that they emit, and the tools that they call", async (t) => {
  const sandbox = await createSandbox(t);
  const root = copyPlugin(join(sandbox.home, "copy"), { packages: true });
  const script = [
    'const PUSH_TOOL = "memorise"; // `a_comment`',
    'say("Call `list_integration`.", `Then \\`remembr\\` it.`);',
    'await context.callTool("who_am_i", {});',
    'await context.callTool("search_memory", { query, limt: 3 });',
    'await callTool(credential, "share_integration", { ...rest });',
  ];
  writeFileSync(join(root, "hooks/lib/planted.ts"), script.join("\n"));
  appendFileSync(join(root, "README.md"), "\nTry `summon_patricia`.\n");
  const { status, stdout } = await sandbox.runCli(["lint"], { root, cwd: root });
  assert.deepEqual(stdout.match(/(?<=^(?:\S+planted\.ts|README\.md):\d+:\d+ [a-z ]*")\w+/gm), [
    "memorise",
    "list_integration",
    "remembr",
    "who_am_i",
    "limt",
    "summon_patricia",
  ]);
  assert.equal(status, 1);
});

test("Markdown is parsed as CommonMark", async (t) => {
  const body = [
    "A stray ` tick.\n\n`bad1` and `` bad2 `` and ``a `fine` b`` and \\`fine\\`.",
    "- an open ` tick\n- `bad3`",
    "| ` | `bad4` |\n|---|---|\n| `bad5` | a \\| `bad6` |",
    "````md\n```\n`fine`\n````\n`bad7`",
    "> ~~~\n> `fine`\n\n`bad8`",
    "    `fine`\n\n1. item\n\n    `bad9`",
    "<!--\n`fine`\n-->\n# `bad10`",
  ].join("\n\n");
  const { stdout } = await lintSkill(t, body);
  assert.deepEqual(
    stdout.match(/(?<=unknown \w+ ")\w+/g),
    Array.from({ length: 10 }, (_, index) => `bad${index + 1}`),
  );
});

test("calls are checked against the tool's schema, inline and fenced, in any notation", async (t) => {
  const validCalls = [
    '```py\nsearch_notes(query="""one, two: three\nfour""", limit=1)\nsearch_notes({query: `a, b`})\n```',
    '`search_notes(query: "a, b)", limit: 3, order: null, filters: [{tag: "work"}, …], extra: {any: 1})`',
    '`search_notes(query, limit)` `search_notes(order="<order>", limit=2 * page)` `ping()` `order: newest`',
  ];
  const invalidCalls = [
    ['`search_notes(qury: "a")`', 'unknown argument "qury" of "search_notes"; did you mean "query"?'],
    ["`search_notes(order='best')`", '"order" cannot be "best"; use "newest", "oldest"'],
    ["`search_notes(order: best)`", '"order" cannot be "best"; use "newest", "oldest"'],
    ['`search_notes({"limit": "3"})`', '"limit" takes integer, not string'],
    ["`search_notes {limit: 1.5}`", '"limit" takes integer, not number'],
    ['`search_notes(filters: [{tag: "play"}])`', '"tag" cannot be "play"; use "work", "home"'],
    ['`tag: "play"`', '"tag" cannot be "play"; use "work", "home"'],
    ["`ping(loud: true)`", 'unknown argument "loud" of "ping"'],
    ["`serch_notes query=a`", 'unknown tool "serch_notes"; did you mean "search_notes"?'],
    ["`pong()`", 'unknown tool "pong"; did you mean "ping"?'],
    [
      '```\nsearch_notes(\n  query: "a", // why\n  limt: 1\n)\n```',
      'unknown argument "limt" of "search_notes"; did you mean "limit"?',
    ],
    ["```py\nfound = await search_note(q)\n```", 'unknown tool "search_note"; did you mean "search_notes"?'],
    ["```\nwipe_notes(all: true)\n```", 'unknown tool "wipe_notes"'],
    ['```json\n{"name": "search_notes", "arguments": {"query": 1}}\n```', '"query" takes string, not number'],
    ["In prose, mcp__plugin_a_b__pnig.", 'unknown tool "pnig"; did you mean "ping"?'],
    ["`mcp__a__query`", 'unknown tool "query"'],
    ["```js\nconst found = await wipe_notes({ all: true });\n```", 'unknown tool "wipe_notes"'],
    ["```markdown\nThen `serch_notes` it.\n```", 'unknown tool "serch_notes"; did you mean "search_notes"?'],
    ["`x`", 'unknown identifier "x"'],
    ["`filters[].tog`", 'unknown identifier "tog"; did you mean "tag"?'],
  ];
  const { lines } = await lintSkill(t, [...validCalls, ...invalidCalls.map(([text]) => text)].join("\n\n"));
  assert.deepEqual(
    lines.map((line) => line.replace(/^\S+ /, "")),
    invalidCalls.map(([, message]) => message),
  );
});

testReports("lint --plugin", {
  "a command where the manifest says": [
    { ".claude-plugin/plugin.json": { name: "jotter", commands: ["./do"] }, "do/x.md": `${PREFIX}shred` },
    formatUnknownTool("shred"),
  ],
});

testAccepts("lint --plugin", {
  "the host's front matter, and any size": `---\nargument-hint: x\nmodel: haiku\nallowed-tools: Read ${PREFIX}* ${PREFIX}get_note\n---\n${"word ".repeat(2000)}[a](gone.md)`,
  "suppressed lines": `\`serch_notes\` <!-- patricia-ignore -->\n\n<!-- patricia-ignore -->\n\`get_notes\`\n${createFence("js", "tag_notes({ a: 1 }); // patricia-ignore")}`,
  "what hosts do not load": { "skills/a/SKILL.md": "Hello.", "README.md": "`serch_notes`" },
});

test("a lint that cannot run exits 2, and names the file and the cause", async (t) => {
  const cases = [
    [{ args: ["--registry", "gone.json"] }, /gone\.json: no such file/],
    [{ files: { "tools.json": '{"tools": [],}' } }, /tools\.json: it is not valid JSON at line 1/],
    [{ files: { "tools.json": "{}" } }, /tools\.json: it has no "tools" list/],
    [{ files: { "tools.json": { tools: [] } } }, /tools\.json: .*empty/],
    [{ files: { "tools.json": { tools: [null] } } }, /tools\.json: tool 1 has no name/],
    [{ args: ["--vocabulary", "tools.json"] }, /tools\.json: .* is not an identifier/],
    [{ args: ["nowhere"] }, /nowhere: no such file or directory/],
    [{ args: ["--format", "xml"] }, /unknown format "xml"/],
  ];
  for (const [options, cause] of cases) {
    const { status, stdout, stderr } = await lintSkill(t, "", options);
    assert.deepEqual([status, stdout, stderr.trim().split("\n").length], [2, "", 1]);
    assert.match(stderr, cause);
  }
});

test("lint --plugin exits 2 when it has nothing to check, and names the cause", async (t) => {
  const noRecording = { ".mcp-tools/notes.json": undefined };
  const cases = [
    [noRecording, /run "refresh --plugin"/],
    [{ ...noRecording, ".mcp.json": undefined }, /declares no MCP server.* add \.mcp-tools\/<server>\.json/],
    [{ ...noRecording, ".mcp.json": '{"notes": {},}' }, /\.mcp\.json: .* at line 1; remove the trailing comma/],
    [{}, /found no skills/],
    ["Hello.", /cannot be combined with --partial/, ["--partial"]],
    ["Hello.", /nowhere: no such directory/, ["--plugin", "nowhere"]],
    ["Hello.", /nowhere: no such file or directory/, ["nowhere"]],
  ];
  for (const [content, cause, args] of cases) {
    const { status, stderr } = await lintPlugin(t, content, args);
    assert.match(stderr, cause);
    assert.equal(status, 2);
  }
});

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  createFence,
  createRecording,
  createTool,
  lintSkill,
  PREFIX,
  STRICT_TOOLS,
  testAccepts,
  testReports,
} from "../../fixtures/support/lint_fixtures.ts";

const UNKNOWN_COLOUR = 'unknown argument "colour" of "search_notes"; it takes query, limit, order';
const MISSPELT_LIMIT = 'unknown argument "limt" of "search_notes"; did you mean "limit"?';

testReports("unknown-argument", {
  "an argument that the schema lacks": [
    createFence("py", "r = search_notes(colour=1)"),
    'unknown argument "colour" of "search_notes"; it takes query, limit, order',
  ],
  "an argument of an open schema": [
    "`tag_note(lable: 1, mood: 2)`",
    'unknown argument "lable" of "tag_note"; did you mean "label"?',
  ],
  "a shorthand property": ["`search_notes({ query, colour })`", UNKNOWN_COLOUR],
  "an argument in key=value notation": [
    createFence("", `search_notes query="a b=c" colour='[1]' limit=x`),
    UNKNOWN_COLOUR,
  ],
  "an argument of a call on an MCP client": [
    createFence("js", "await mcp.search_notes({ colour: 1 }); db.search_notes({ size: 1 });"),
    UNKNOWN_COLOUR,
  ],
  "an argument in prose": [
    "Call `search_notes` with `limt: 5`.",
    'unknown argument "limt" of "search_notes"; did you mean "limit"?',
  ],
  "an argument in the passage after its tool": [
    `\`search_notes\` takes:\n- \`limt\`: how many\n\n${createFence("", `${PREFIX}search_notes\n  limt: 5`)}`,
    MISSPELT_LIMIT,
    MISSPELT_LIMIT,
  ],
  "the x argument": [
    "Give `search_notes` the `lemit` argument.",
    'unknown argument "lemit" of "search_notes"; did you mean "limit"?',
  ],
  "an argument among a request's parameters": [
    createFence("json", '{"tool": "get_note", "params": {"id": 1, "colour": 2}}'),
    'unknown argument "colour" of "get_note"; it takes id',
  ],
});

testAccepts("unknown-argument", {
  "words that are a letter off an argument": "`search_notes` has `limits`, and gives `older`.\n\nSee `limt`.",
  "a function with a tool's one-word name": createFence("js", "count({ rows: 3 });\nmount({ a: 1 });"),
  "placeholders and variables": `\`search_notes(text)\` \`get_note()\` \`search_notes(limit: "integer", order: sorting)\` \`search_notes(order: "newest|oldest")\` ${PREFIX}<tool> ${PREFIX}get_{kind} mcp__server__tool`,

  "another API's field in camel case": {
    "skills/a/SKILL.md": "`get_note` gives `noteId`.",
    ...createRecording(createTool("get_note", { note_id: {} })),
  },
  "a remark in parentheses": createFence("", "- Read: get_note (CLI: jotter read)"),
  "the parameters of an action": createFence("json", '{"tool": "get_note", "action": "pin", "params": {"colour": 2}}'),
  "a dictionary as a positional argument in Python": createFence("python", 'search_notes({"colour": 1}, limit=2)'),
  "a template variable as the only argument": "`get_note({note_id})`",
  "a function's declaration": createFence("python", "def search_notes(path: str):\n    pass"),
  "a log entry that has a one-word tool": createFence("", "command: count { count: 1, directory: 2 }"),
  "any argument of a tool that is recorded by name": {
    "skills/a/SKILL.md": "`get_note(colour: 1)`",
    ...createRecording("get_note"),
  },
});

test("unknown-argument checks a value against the matching member of a union", async (t) => {
  const createMember = (kind, properties) => ({ type: "object", properties: { kind: { const: kind }, ...properties } });
  const step = { oneOf: [createMember("wait", { seconds: { type: "number" } }), createMember("say", { text: {} })] };
  const files = { "tools.json": { tools: [STRICT_TOOLS[0], { name: "ping", inputSchema: { properties: { step } } }] } };
  const { lines } = await lintSkill(
    t,
    '`ping(step: {kind: "say", text: 1})`\n`ping(step: {kind: "say", seconds: 1})`',
    { files },
  );
  assert.deepEqual(lines, ['8:27 unknown argument "seconds" of "step"; it takes kind, text']);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  createFence,
  createRecording,
  createTool,
  lintSkill,
  STRICT_TOOLS,
  testAccepts,
  testReports,
} from "../../fixtures/support/lint_fixtures.ts";

const RECORDING_WITH_FULL = createRecording(createTool("get_note", { id: {}, full: {} }, { required: ["id"] }));
const RECORDING_WITH_MOVE = createRecording(
  createTool("move_note", { id: {}, directory: {}, force: {} }, { required: ["id", "directory"] }),
);

/** Returns a recording of `toolCount` tools, of which `sharingCount` require "account". The first also requires "id". */
function createAccountRecording(sharingCount, toolCount) {
  const tools = Array.from({ length: toolCount }, (_, index) => {
    const required = [...(index < sharingCount ? ["account"] : []), ...(index === 0 ? ["id"] : [])];
    return createTool(index === 0 ? "get_note" : `tool_${index}`, { account: {}, id: {}, full: {} }, { required });
  });
  return createRecording(...tools);
}

testReports("missing-argument", {
  "a required argument in an assignment and in a JSON call": [
    {
      "skills/a/SKILL.md": createFence(
        "",
        'const note = await get_note({ full: true })\n{"name": "get_note", "arguments": {"full": true}}',
      ),
      ...RECORDING_WITH_FULL,
    },
    '"get_note" lacks the required "id"',
    '"get_note" lacks the required "id"',
  ],
  "only the argument that is specific to the tool": [
    { "skills/a/SKILL.md": createFence("", "get_note(full: true)"), ...createAccountRecording(10, 12) },
    '"get_note" lacks the required "id"',
  ],
  "an argument that under three quarters of the tools require": [
    { "skills/a/SKILL.md": createFence("", "get_note(id: 1)"), ...createAccountRecording(10, 14) },
    '"get_note" lacks the required "account"',
  ],
  "a required argument": [
    {
      "skills/a/SKILL.md": createFence("", "get_note(full: true)"),
      ".mcp-tools/notes.json": { tools: [createTool("get_note", { id: {}, full: {} }, { required: ["id"] })] },
    },
    '"get_note" lacks the required "id"',
  ],
});

testAccepts("missing-argument", {
  "an omitted argument that has a default": {
    "skills/a/SKILL.md": createFence("", "get_note(id: 1)"),
    ...createRecording(
      createTool(
        "get_note",
        { id: {}, full: { default: false }, view: { $ref: "#/$defs/view" } },
        { required: ["id", "full", "view"], $defs: { view: { default: "text" } } },
      ),
    ),
  },
  "an inline call": {
    "skills/a/SKILL.md": "`get_note(full: true)` adds the body.\n\nCall `get_note(full: true)` to read it.",
    ...RECORDING_WITH_FULL,
  },
  "an object nested in an inline call": {
    "skills/a/SKILL.md": "`get_note(range: { start: 1 })`",
    ...createRecording(
      createTool("get_note", { range: { properties: { start: {}, end: {} }, required: ["start", "end"] } }),
    ),
  },
  "a call in a step of pseudocode": {
    "skills/a/SKILL.md": createFence("", "2. If the body is needed → get_note(full: true)"),
    ...RECORDING_WITH_FULL,
  },
  "a call with positional arguments": {
    "skills/a/SKILL.md": createFence("", 'move_note(note, force=true)\nmove_note("a")\nmove_note(1, **rest)'),
    ...RECORDING_WITH_MOVE,
  },
  "a call with no arguments, or only a variable": {
    "skills/a/SKILL.md": createFence("", "get_note()\nget_note(text)"),
    ...RECORDING_WITH_FULL,
  },
});

test("missing-argument requires every argument unless the call marks an omission", async (t) => {
  const properties = { to: {}, text: { type: "string", required: true }, urgent: { required: false } };
  const files = {
    "tools.json": { tools: [...STRICT_TOOLS, { name: "send", inputSchema: { properties, required: ["to"] } }] },
  };
  const validCalls = [
    '`send(to: "a", text: "b")` `send(to: "a", …)` `send(...)` `send("a", "b")` `send(to, text)` `send`',
    "```\nsend({\n  to: 1,\n  // ...\n})\n```",
  ];
  const { lines } = await lintSkill(
    t,
    ['`send(to: "a")`\n`send(text: "b")`\n`send(to: 1, txt: "b")`', ...validCalls].join("\n\n"),
    { files },
  );
  assert.deepEqual(lines, [
    '7:2 "send" lacks the required "text"',
    '8:2 "send" lacks the required "to"',
    '9:14 unknown argument "txt" of "send"; did you mean "text"?',
  ]);
});

test("missing-argument fills required arguments by position in the strict preset", async (t) => {
  const send = createTool("send", { to: {}, text: {} }, { required: ["to", "text"] });
  const { lines } = await lintSkill(t, '`send("a")`', { files: { "tools.json": { tools: [...STRICT_TOOLS, send] } } });
  assert.deepEqual(lines, ['7:2 "send" lacks the required "text"']);
});

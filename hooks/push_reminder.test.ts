import assert from "node:assert/strict";
import { test } from "node:test";
import { createFakeContext } from "../fixtures/support/fake_context.ts";
import { createSandbox, readPayloadFixture, TENANT_KEY } from "../fixtures/support/sandbox.ts";
import { formatCommandRows, formatMessageRow, formatToolRows } from "../plugin/demo/transcript.ts";
import { remindToPush } from "./push_reminder.ts";

const REMEMBER = "mcp__plugin_patricia_patricia__remember";
const NOTE = ".claude/projects/-home-dev-shop/memory/deploy.md";

const sendStop = (sandbox, rows, changes, overrides) =>
  sandbox.send("Stop", { transcript_path: sandbox.writeFile("transcript.jsonl", rows), ...changes }, overrides);
const createNoteRows = (sandbox, content = "Deploy on Friday.") =>
  formatToolRows("Write", { file_path: sandbox.writeFile(NOTE, content) });

test("the push reminder rewakes the agent after twelve calls, once", async (t) => {
  const sandbox = await createSandbox(t);
  assert.equal((await sendStop(sandbox, formatCommandRows(11))).status, 0);
  const run = await sendStop(sandbox, formatCommandRows(12));
  assert.deepEqual([run.status, run.stdout], [2, ""]);
  assert.match(run.stderr, /`remember`.*`scope`.*consent/s);
  assert.equal((await sendStop(sandbox, formatCommandRows(30))).status, 0);
  assert.deepEqual(sandbox.server.received, []);
});

test("each of the two reasons speaks once, and together they speak as one", async (t) => {
  const sandbox = await createSandbox(t);
  assert.match((await sendStop(sandbox, createNoteRows(sandbox))).toAgent, /deploy\.md/);
  assert.equal((await sendStop(sandbox, createNoteRows(sandbox))).toAgent, "");
  const both = createNoteRows(sandbox) + formatCommandRows(12);
  assert.match((await sendStop(sandbox, both)).toAgent, /long stretch/);
  assert.match((await sendStop(sandbox, both, { session_id: "2" })).toAgent, /deploy\.md/);
  assert.equal((await sendStop(sandbox, both, { session_id: "2" })).toAgent, "");
});

test("only a successful call to Patricia's own remember is a push", async (t) => {
  const sandbox = await createSandbox(t);
  const cases = [
    [formatToolRows(REMEMBER), false],
    [formatToolRows("mcp__patricia__remember"), false],
    [formatToolRows(REMEMBER) + createNoteRows(sandbox), true],
    [formatToolRows(REMEMBER, {}, { failed: true }), true],
    [`${formatToolRows(REMEMBER).split("\n")[0]}\n`, true],
    [formatToolRows("mcp__other__remember"), true],
    [
      formatToolRows("Bash", { command: `echo '"name":"${REMEMBER}"'` }) + formatMessageRow(`Is ${REMEMBER} there?`),
      true,
    ],
  ];
  for (const [index, [rows, reminds]] of cases.entries()) {
    assert.equal(
      (await sendStop(sandbox, createNoteRows(sandbox) + rows, { session_id: `${index}` })).status === 2,
      reminds,
      rows,
    );
  }
  sandbox.writeFile(NOTE, "Deploy on Friday.");
  assert.equal((await sendStop(sandbox, readPayloadFixture("transcript.jsonl", sandbox.home))).status, 0);
});

test("a note that the bridge would not offer is no reason", async (t) => {
  const sandbox = await createSandbox(t);
  assert.equal((await sendStop(sandbox, createNoteRows(sandbox, "---\npatricia: skip\n---\nMine."))).status, 0);
  assert.equal(
    (await sendStop(sandbox, formatToolRows("Edit", { file_path: sandbox.writeFile(NOTE, "a") }, { failed: true })))
      .status,
    0,
  );
  sandbox.writeFile(".claude/patricia-memory-bridge.json", { enabled: false });
  assert.equal((await sendStop(sandbox, createNoteRows(sandbox))).status, 0);
});

test("the push reminder's gates keep it silent without using it up", async (t) => {
  const sandbox = await createSandbox(t);
  const rows = formatCommandRows(12);
  const runs = [
    await sendStop(sandbox, rows, {}, { env: { PATRICIA_MCP_TOKEN: undefined } }),
    await sendStop(sandbox, rows, {}, { env: { PATRICIA_MCP_TOKEN: TENANT_KEY } }),
    await sendStop(sandbox, rows, {}, { env: { CLAUDE_CODE_SESSION_ATTENDED: "0" } }),
    await sendStop(sandbox, rows, {}, { env: { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" } }),
    await sandbox.send("Stop.active", { transcript_path: sandbox.writeFile("transcript.jsonl", rows) }),
    await sendStop(sandbox, rows, { last_assistant_message: "Done. Shall I save this to Patricia?" }),
    await sendStop(sandbox, rows, { last_assistant_message: "要把這些儲存到Patricia嗎？" }),
    await sendStop(
      sandbox,
      `${rows + formatMessageRow("Save these to Patricia?")}${formatMessageRow("All right, I will not.")}`,
    ),
    await sandbox.send("Stop.background-tasks"),
  ];
  for (const { status, stdout, stderr } of runs) assert.deepEqual([status, stdout, stderr], [0, "", ""]);
  const last_assistant_message = "I saved src/patricia.ts. Patricia says that Payments owns billing.";
  assert.equal((await sendStop(sandbox, rows, { last_assistant_message })).status, 2);
});

test("the push reminder reads only the end of a long transcript", async (t) => {
  const sandbox = await createSandbox(t);
  const padding = formatMessageRow("x".repeat(40_000)).repeat(130);
  assert.equal((await sendStop(sandbox, createNoteRows(sandbox) + padding)).status, 0);
  assert.equal(
    (await sendStop(sandbox, `${padding + createNoteRows(sandbox)}{"type":"assistant","message":{"cont`)).status,
    2,
  );
});

test("on Codex the user gets one line and the agent the next prompt, except in codex exec or after a push", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(".claude/patricia-plugin.json", { memory_dirs: ["~/shop/notes"] });
  sandbox.writeFile("shop/notes/a.md", "hello");
  const scripted = readPayloadFixture("codex/transcript.jsonl", sandbox.home);
  const attended = scripted.replace('"source":"exec"', '"source":"cli"');
  const pushed = attended.replace('"readOnlyHint":false,"status":"failed"', '"status":"completed"');
  const sendCodexStop = (rows) =>
    sandbox.send("codex/Stop", { transcript_path: sandbox.writeFile("rollout-1.jsonl", rows) });
  assert.equal((await sendCodexStop(scripted)).stdout, "");
  assert.equal((await sendCodexStop(pushed)).stdout, "");
  const prompt = () => sandbox.send("codex/UserPromptSubmit", { prompt: "thanks" });
  assert.equal((await prompt()).stdout, "");

  const { status, stdout } = await sendCodexStop(attended);
  assert.deepEqual([status, Object.keys(JSON.parse(stdout))], [0, ["systemMessage"]]);
  assert.match((await prompt()).toAgent, /still local only.*`remember`/s);
  assert.equal((await prompt()).stdout, "");
});

test("remindToPush() waits for a later stop while the agent is asking something", () => {
  const context = createFakeContext({ listSteps: () => Array(12).fill({ kind: "call" }) });
  const after = (lastMessage) => remindToPush({ isHookTurn: false, lastMessage }, context).reason;
  for (const message of [
    "Shall I drop the legacy table? (yes/no)",
    "**Which do you prefer?**\n\n1. Keep the column.\n2. Drop it.",
    "This deletes the data. Please confirm before I go on.",
    "Let me know if you want me to drop the legacy table.",
    "要刪除舊的資料表嗎？",
  ]) {
    assert.equal(after(message), "the agent is waiting for an answer", message);
  }
  assert.equal(
    after("Done: it uses `a ? b : c`, and calls /orders?page=2. Let me know if it breaks."),
    "reminded after a long run",
  );
});

test("the push reminder waits for a running subagent, but not for a background shell", async (t) => {
  const sandbox = await createSandbox(t);
  const transcript_path = sandbox.writeFile("transcript.jsonl", formatCommandRows(12));
  assert.equal((await sandbox.send("Stop.background-tasks", { transcript_path })).toAgent, "");
  const background_tasks = [
    { type: "shell", status: "running" },
    { type: "subagent", status: "completed" },
  ];
  assert.match((await sandbox.send("Stop", { transcript_path, background_tasks })).toAgent, /long stretch/);
});

test("a note written after a push gets a reminder of its own, and a second long run does not", async (t) => {
  const sandbox = await createSandbox(t);
  let rows = "";
  const isReminded = async (newRows) => {
    rows += newRows;
    return (await sendStop(sandbox, rows)).status === 2;
  };
  assert.ok(await isReminded(createNoteRows(sandbox) + formatCommandRows(12)));
  for (let round = 0; round < 2; round++) {
    assert.ok(!(await isReminded(formatToolRows(REMEMBER) + formatCommandRows(12))));
    assert.ok(await isReminded(createNoteRows(sandbox)));
    assert.ok(!(await isReminded(createNoteRows(sandbox))));
  }
});

test("on Codex a note after a push is raised with the next prompt too, and never to a subagent", async (t) => {
  const sandbox = await createSandbox(t);
  const formatItem = (item) =>
    `${JSON.stringify({ payload: { type: "item_completed", item: { status: "completed", ...item } } })}\n`;
  const note = formatItem({ type: "FileChange", changes: { [sandbox.writeFile(NOTE, "A fact.")]: {} } });
  const push = formatItem({ type: "McpToolCall", id: "call_1", server: "patricia", tool: "remember" });
  for (const rows of [note, note + push + note]) {
    await sandbox.send("codex/Stop", { transcript_path: sandbox.writeFile("rollout-1.jsonl", rows) });
    assert.equal((await sandbox.send("codex/UserPromptSubmit.subagent")).stdout, "");
    assert.match((await sandbox.send("codex/UserPromptSubmit", { prompt: "thanks" })).toAgent, /still local only/);
  }
});

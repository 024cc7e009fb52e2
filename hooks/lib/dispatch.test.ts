import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createFakeContext } from "../../fixtures/support/fake_context.ts";
import { createSandbox, readPayloadFixture } from "../../fixtures/support/sandbox.ts";
import { runHooks } from "./dispatch.ts";

const assertSilent = ({ status, stdout, stderr }) => assert.deepEqual([status, stdout, stderr], [0, "", ""]);

test("a hook answers although standard input never closes", async (t) => {
  const sandbox = await createSandbox(t);
  const input = (child) => child.stdin.write(JSON.stringify(sandbox.createPayload("PreToolUse.WebSearch")));
  assert.match((await sandbox.send("PreToolUse.WebSearch", {}, { input })).toAgent, /Linear/);
  assertSilent(await sandbox.send("Stop", {}, { input: (child) => child.stdin.write('{"session_id": "') }));
});

test("a payload that arrives three bytes at a time is read intact", async (t) => {
  const sandbox = await createSandbox(t);
  const prompt = '部署流程是什麼 "}" 🙂\\';
  const bytes = Buffer.from(`\ufeff${JSON.stringify(sandbox.createPayload("UserPromptSubmit.plain", { prompt }))}`);
  const input = async (child) => {
    await sleep(200);
    for (let at = 0; at < bytes.length; at += 3) await sleep(1, child.stdin.write(bytes.subarray(at, at + 3)));
  };
  await sandbox.sendPrompt(prompt, {}, { input });
  assert.equal(sandbox.server.received[0].arguments.query, "部署流程是什麼");
});

test("any input gets status 0 and no output", async (t) => {
  const sandbox = await createSandbox(t);
  for (const input of ["", "null", "[]", "{}", "{", "}{", "\0\xff", '{"a":}', "{".repeat(100_000)]) {
    assertSilent(await sandbox.send("SessionStart.startup", {}, { input, shell: [] }));
  }
  assertSilent(
    await sandbox.send("Stop", {}, { input: JSON.stringify(sandbox.createPayload("PostToolUseFailure.mcp")) }),
  );
  const wrongTypes = { prompt: 7, tool_input: null, tool_response: 3, transcript_path: {}, last_assistant_message: [] };
  for (const name of ["UserPromptSubmit.plain", "PreToolUse.WebSearch", "PostToolUse.Write.memory", "Stop"])
    assertSilent(await sandbox.send(name, wrongTypes));
});

test("hooks are silent on a payload from a host that they do not know", async (t) => {
  const sandbox = await createSandbox(t);
  const foreign = [
    { cursor_version: "3", conversation_id: "c" },
    { timestamp: "2027-01-02" },
    { session_id: undefined, sessionId: "s" },
  ];
  for (const changes of foreign) {
    assertSilent(await sandbox.send("SessionStart.startup", changes));
    assertSilent(await sandbox.sendPrompt("Who owns billing in Stripe?", changes));
  }
  assertSilent(
    await sandbox.sendPrompt("", {}, { input: readPayloadFixture("grok/UserPromptSubmit.json", sandbox.home) }),
  );
  const input = JSON.stringify(
    sandbox.createPayload("UserPromptSubmit.plain", { hook_event_name: "beforeSubmitPrompt" }),
  );
  assertSilent(await sandbox.sendPrompt("", {}, { input }));
  assert.deepEqual([sandbox.server.received, sandbox.listStateFiles()], [[], []]);
});

test("runHooks() contains one hook's fault, and records it without its message", async () => {
  const context = createFakeContext();
  const recall = () => {
    throw new RangeError("a prompt");
  };
  const outcomes = await runHooks(
    { recall, integrations_first: () => ({ result: "advised", reason: "emitted" }) },
    context,
  );
  assert.deepEqual(outcomes, [
    { result: "crashed", reason: "RangeError" },
    { result: "advised", reason: "emitted" },
  ]);
  assert.equal(context.state.read("outcome-recall").result, "crashed");
});

// How long these take, and inputs built to make patterns backtrack, are the benchmark's business.
const TEN_MEGABYTES = "a line of a very long log\n".repeat(400_000);

test("a 10 MB prompt still gets its question searched and its provider named", async (t) => {
  const sandbox = await createSandbox(t);
  for (const [session_id, prompt] of [
    `${TEN_MEGABYTES}Who owns billing in Stripe?`,
    `Who owns billing in Stripe?\n${TEN_MEGABYTES}`,
  ].entries()) {
    assert.match(
      (await sandbox.sendPrompt(prompt, { session_id: `${session_id}` })).toAgent,
      /Payments team.*connect to Stripe/s,
    );
  }
});

test("a request after a 10 MB here-document is still seen, though standard input stays open", async (t) => {
  const sandbox = await createSandbox(t);
  const command = `cat > log <<'EOF'\n${TEN_MEGABYTES}EOF\ncurl https://api.stripe.com/v1/files`;
  const input = (child) =>
    child.stdin.write(JSON.stringify(sandbox.createPayload("PreToolUse.Bash", { tool_input: { command } })));
  assert.match((await sandbox.send("PreToolUse.Bash", {}, { input })).toAgent, /Stripe/);
});

test("a payload too large to read gets silence", async (t) => {
  const { status, stdout, stderr } = await (await createSandbox(t)).sendPrompt(`Check Jira ${TEN_MEGABYTES.repeat(4)}`);
  assert.deepEqual([status, stdout, stderr], [0, "", ""]);
});

test("an entry script answers only its own event", async (t) => {
  const sandbox = await createSandbox(t);
  assertSilent(
    await sandbox.send(
      "SessionStart.startup",
      {},
      { input: JSON.stringify(sandbox.createPayload("PreToolUse.WebSearch")) },
    ),
  );
});

test("a response is ASCII, which any shell passes on unchanged", async (t) => {
  const sandbox = await createSandbox(t, { results: [{ content: "部署流程是什麼", scope: "workspace" }] });
  const { stdout, toUser } = await sandbox.sendPrompt("Who owns billing?");
  assert.match(stdout, /^[ -~]+\n$/);
  assert.match(toUser, /部署流程是什麼/);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { createSandbox, PERSONAL_TOKEN } from "../../fixtures/support/sandbox.ts";
import { PLUGIN } from "../../plugin/description.ts";

test("status responds in place of the agent, with this session's own figures", async (t) => {
  const sandbox = await createSandbox(t);
  Object.assign(sandbox.env, { PATRICIA_MCP_TOKEN: undefined, CLAUDE_PLUGIN_OPTION_TOKEN: PERSONAL_TOKEN });
  const file = sandbox.writeFile(".claude/patricia-plugin.json", { hooks: { push_reminder: { enabled: false } } });
  await sandbox.send("PreToolUse.WebSearch");
  await sandbox.sendPrompt("Who owns billing?");
  await sandbox.sendPrompt("When does the shop deploy?", { session_id: "another" });
  await sandbox.send("codex/UserPromptSubmit", { prompt: "thanks", session_id: "codex" });
  const { stdout, toUser } = await sandbox.sendPrompt("patricia: status");
  assert.deepEqual(JSON.parse(stdout), { continue: false, stopReason: toUser });
  assert.deepEqual(toUser.split("\n"), [
    `Patricia ${PLUGIN.version} is on.`,
    "Token: a personal token from the plugin's token option.",
    `Off: push_reminder, turned off by ${file}.`,
    "This session: 1 search, 2 memories recalled, 1 reminder.",
    "Recall on the last prompt: recalled 2 memories.",
  ]);
  assert.equal((await sandbox.sendPrompt("patricia: status")).toUser, toUser);
  assert.equal(sandbox.server.received.length, 2);
  const { toUser: ofNewSession } = await sandbox.sendPrompt("patricia: status", { session_id: "new" });
  assert.match(ofNewSession, /This session: 0 searches, 0 memories recalled, 0 reminders\.$/);
});

test("status says why the hooks are off", async (t) => {
  const sandbox = await createSandbox(t);
  for (const [settings, expected] of [
    ["{oops", /is off: this session's settings cannot be read.*^Problem: hooks are off until .* is fixed/ms],
    [{ exclude: ["~/shop"] }, /is off: this session is private/],
  ]) {
    sandbox.writeFile(".claude/patricia-plugin.json", settings);
    assert.match((await sandbox.sendPrompt("patricia: status")).toUser, expected);
  }
});

test("status says how to add a missing token", async (t) => {
  const sandbox = await createSandbox(t);
  const { toUser } = await sandbox.sendPrompt("patricia: status", {}, { env: { PATRICIA_MCP_TOKEN: undefined } });
  assert.match(toUser, /^Token: none.*\/plugin configure patricia@patricia$/m);
});

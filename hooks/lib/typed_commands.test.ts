import assert from "node:assert/strict";
import { test } from "node:test";
import { createFakeContext } from "../../fixtures/support/fake_context.ts";
import { createRandom } from "../../fixtures/support/random.ts";
import { createSandbox } from "../../fixtures/support/sandbox.ts";
import { runTypedCommand } from "./typed_commands.ts";

const isAnswered = ({ stdout }) => stdout.includes('"continue":false');

test("a command is a whole prompt, in any case, spacing, quoting or word order, on either host", async (t) => {
  const sandbox = await createSandbox(t);
  for (const prompt of [
    "Patricia:PAUSE",
    '"patricia: pause"',
    "`patricia: pause`",
    "pause patricia",
    "$patricia:pause",
    "ｐａｔｒｉｃｉａ：　ｐａｕｓｅ。",
  ]) {
    assert.match((await sandbox.sendPrompt(prompt)).toUser, /^Patricia is paused/, prompt);
  }
  assert.match((await sandbox.send("codex/UserPromptSubmit", { prompt: "“Resume Patricia”" })).toUser, /has resumed/);
  for (const prompt of [
    "patricia: status of the launch",
    "what does patricia: pause do",
    "/loop patricia: pause",
    "patricia: 暂停 status",
  ]) {
    assert.ok(!isAnswered(await sandbox.sendPrompt(prompt)), prompt);
  }
});

test("runTypedCommand() recognizes a command among any separators, and never beside another word", () => {
  const random = createRandom(4);
  const createSeparator = () => random.createText([...` \n\t:：,.!"'“”«»\`*-\u200b`], random.nextInteger(4));
  for (let round = 0; round < 500; round++) {
    const words = random.pick([
      ["Patricia", "help"],
      ["HELP", "patricia"],
    ]);
    const text = createSeparator() + words.map((word) => word + createSeparator()).join("");
    assert.match(runTypedCommand(text, createFakeContext()).commandResponse, /^Type one of these/, text);
    assert.equal(runTypedCommand(`${text} billing`, createFakeContext()), undefined, text);
  }
});

test("help lists every command, also where the hooks are off", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(".claude/patricia-plugin.json", "{oops");
  const run = await sandbox.sendPrompt("patricia: help");
  assert.ok(isAnswered(run));
  assert.deepEqual(run.toUser.match(/(?<=^patricia: )\w+/gm), ["status", "pause", "resume", "help"]);
});

test("a near miss is not searched or blocked, and the user is told that nothing changed", async (t) => {
  const sandbox = await createSandbox(t);
  for (const [prompt, intended] of [
    ["patricia: puase", "pause"],
    ["patrica: pause", "pause"],
    ["Patricia stop", "pause"],
    ["please pause patricia for now", "pause"],
    ["patricia: pause\nWho owns billing?", "pause"],
    ["Who owns billing?\npatricia: pause", "pause"],
    ["Client work next. patricia: pause", "pause"],
    ["can you pause patricia", "pause"],
    ["patricia: unpause", "resume"],
    ["patricia: stauts", "status"],
  ]) {
    const run = await sandbox.sendPrompt(prompt);
    assert.match(run.toUser, new RegExp(`nothing changed.*"patricia: ${intended}"`), prompt);
    assert.ok(!isAnswered(run));
  }
  assert.deepEqual(sandbox.server.received, []);
  assert.match((await sandbox.sendPrompt("Patricia, stop the staging reset")).toAgent, /Staging is reset/);
});

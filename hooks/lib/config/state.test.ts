import assert from "node:assert/strict";
import { appendFileSync, existsSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createSandbox } from "../../../fixtures/support/sandbox.ts";
import { formatCommandRows } from "../../../plugin/demo/transcript.ts";
import { hashText } from "../text.ts";
import { openJournal } from "./state.ts";

const EIGHT_DAYS_AGO = new Date(Date.now() - 8 * 86_400_000);
const runConcurrently = (count, run) => Promise.all(Array.from({ length: count }, (_, index) => run(index)));
const countOutputs = (runs) => runs.filter(({ toAgent }) => toAgent).length;

test("fifty hooks at once give one reminder, and lose no record", async (t) => {
  const sandbox = await createSandbox(t);
  assert.equal(countOutputs(await runConcurrently(50, () => sandbox.send("PreToolUse.WebSearch"))), 1);
  const write = (index) => {
    const file_path = sandbox.writeFile(`.claude/projects/a/memory/${index}.md`, "A fact.");
    return sandbox.send("PostToolUse.Write.memory", { tool_input: { file_path } });
  };
  assert.equal(countOutputs(await runConcurrently(50, write)), 50);
  assert.equal(countOutputs(await runConcurrently(50, write)), 0);
});

test("racing starts and stops give one offer and one reminder", async (t) => {
  const sandbox = await createSandbox(t);
  const starts = await runConcurrently(10, (index) => sandbox.send("SessionStart.startup", { session_id: `${index}` }));
  assert.equal(starts.filter(({ toAgent }) => toAgent.includes("`onboard`")).length, 1);
  const transcript_path = sandbox.writeFile("transcript.jsonl", formatCommandRows(12));
  assert.equal(countOutputs(await runConcurrently(10, () => sandbox.send("Stop", { transcript_path }))), 1);
});

test("where state cannot be written, session start says so, nothing nags and nothing is sent", async (t) => {
  const sandbox = await createSandbox(t);
  // Permissions do not stop root, but a file in the directory's place stops anyone.
  sandbox.writeFile(".claude/patricia-plugin-state", "");
  sandbox.writeFile(".claude/patricia-memory-bridge-state", "");
  sandbox.writeFile(".claude/projects/-home-dev-shop/memory/deploy.md", "A fact.");
  const runs = [
    await sandbox.sendPrompt("Who owns billing in Stripe?"),
    await sandbox.send("PostToolUse.Write.memory"),
    await sandbox.send("Stop", { transcript_path: sandbox.writeFile("transcript.jsonl", formatCommandRows(12)) }),
  ];
  for (const { status, stdout, stderr } of runs) assert.deepEqual([status, stdout, stderr], [0, "", ""]);
  const start = await sandbox.send("SessionStart.startup");
  assert.match(start.toUser, /^Patricia: state cannot be written in .*recall and reminders are off[^\n]*$/);
  assert.doesNotMatch(start.toAgent, /`onboard`|Sample Shop/);
  assert.deepEqual(sandbox.server.received, []);
});

test("a writer killed mid-line costs no earlier record and no later one", async (t) => {
  const sandbox = await createSandbox(t);
  await sandbox.send("SessionStart.startup");
  await sandbox.sendPrompt("Check Jira");
  for (const file of sandbox.listStateFiles()) {
    const text = readFileSync(file, "utf8");
    if (file.endsWith(".log")) appendFileSync(file, "\n0f3a\0\0");
    else writeFileSync(file, text.slice(0, text.length / 2));
  }
  assert.match((await sandbox.sendPrompt("Check Jira and Trello")).toAgent, /connect to Trello\./);
  assert.equal((await sandbox.sendPrompt("Check Jira and Trello")).toAgent, "");
  const { toAgent } = await sandbox.send("SessionStart.startup");
  assert.match(toAgent, /Sample Shop/);
  assert.doesNotMatch(toAgent, /`onboard`/);
});

test("a hook that is killed at any moment leaves state that the next can use", async (t) => {
  const sandbox = await createSandbox(t);
  const payload = JSON.stringify(sandbox.createPayload("PreToolUse.WebSearch"));
  const killAfter = (delay) => (child) => {
    child.stdin.end(payload);
    setTimeout(() => child.kill("SIGKILL"), delay);
  };
  const runs = [];
  for (let delay = 30; delay < 70; delay += 4)
    runs.push(await sandbox.send("PreToolUse.WebSearch", {}, { input: killAfter(delay) }));
  runs.push(await sandbox.send("PreToolUse.WebSearch"), await sandbox.send("PreToolUse.WebSearch"));
  assert.ok(countOutputs(runs) <= 1);
  assert.match((await sandbox.sendPrompt("Check Jira")).toAgent, /Jira/);
});

test("session records go after seven days, and the onboarding offer stays spent", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(".claude/projects/-home-dev-shop/memory/deploy.md", "A fact.");
  await sandbox.send("SessionStart.startup");
  await sandbox.send("PreToolUse.WebSearch");
  await sandbox.send("PostToolUse.Write.memory");
  const old = sandbox.listStateFiles().filter((file) => /sessions|bridge-state/.test(file));
  for (const file of sandbox.listStateFiles()) utimesSync(file, EIGHT_DAYS_AGO, EIGHT_DAYS_AGO);
  await sandbox.send("PreToolUse.WebSearch", { session_id: "recent" });

  assert.doesNotMatch((await sandbox.send("SessionStart.startup", { session_id: "new" })).toAgent, /`onboard`/);
  assert.deepEqual(old.map(existsSync), [false, false]);
  assert.equal((await sandbox.send("PreToolUse.WebSearch", { session_id: "recent" })).toAgent, "");
});

test("ten thousand old files are cleared a few hundred at a time", async (t) => {
  const sandbox = await createSandbox(t);
  for (let index = 0; index < 10_000; index++) {
    utimesSync(
      sandbox.writeFile(`.claude/patricia-memory-bridge-state/${index}.json`, ""),
      EIGHT_DAYS_AGO,
      EIGHT_DAYS_AGO,
    );
  }
  assert.match((await sandbox.send("SessionStart.startup")).toAgent, /Sample Shop/);
  const left = sandbox.listStateFiles().filter((file) => file.includes("bridge-state")).length;
  assert.ok(left > 9000 && left < 9900, `${left}`);
});

test("a session id cannot name a file elsewhere", async (t) => {
  const sandbox = await createSandbox(t);
  await sandbox.send("PreToolUse.WebSearch", { session_id: "../../../../escape" });
  assert.equal(sandbox.listStateFiles().filter((file) => /.sessions.\w{16}\.log$/.test(file)).length, 1);
});

test("claim() loses to a rival that writes between its look and its own line", () => {
  const lines = [];
  const [read, append] = [() => lines.join(""), (line) => lines.push(line) > 0];
  const rival = openJournal({ read, append });
  const slow = openJournal({ read, append: (line) => rival.claim("key") === "claimed" && append(line) });
  assert.equal(slow.claim("key"), "already done");
  assert.equal(rival.count("key"), 2);
});

test("the persistent journal remembers its first line after a hundred thousand more", async (t) => {
  const sandbox = await createSandbox(t);
  await sandbox.send("SessionStart.startup");
  const file = sandbox.listStateFiles().find((path) => path.includes("lasting"));
  appendFileSync(file, `\n${"0".repeat(16)} ${Date.now()} abcdefghijk`.repeat(100_000));
  assert.doesNotMatch((await sandbox.send("SessionStart.startup")).toAgent, /`onboard`/);
});

test("state that version 0.6.0 stored still counts", async (t) => {
  const sandbox = await createSandbox(t);
  const store = (path, content) => sandbox.writeFile(`.claude/patricia-plugin-state/${path}`, content);
  const line = (key) => `\n\n${hashText(key)} ${Date.now()} abc`;
  const [account, at] = [hashText(`${sandbox.server.url} ${sandbox.env.PATRICIA_MCP_TOKEN}`), Date.now()];
  store("lasting.log", line(`onboarded w1 ${join(sandbox.project, ".git")}`));
  // The name is the hash of "session-1", written out so that a change to the hash shows.
  store("sessions/1688595dcf49184d.log", line("provider Jira"));
  store(`records/identity-${account}.json`, {
    workspaceId: "w1",
    workspace: "Old Shop",
    person: "",
    mayWrite: true,
    at,
  });
  store(`records/contact-${account}.json`, {
    failure: { reason: "it is down", rejected: false },
    pausedUntil: at + 60_000,
    at,
  });
  store("records/outcome-memory_bridge.json", { result: "skipped", reason: "an empty note", at });

  assert.match((await sandbox.send("SessionStart.startup")).toAgent, /^[^\n]*Old Shop[^\n]*$/);
  assert.doesNotMatch((await sandbox.sendPrompt("Check Jira")).toAgent, /Jira/);
  assert.match((await sandbox.sendPrompt("patricia: status")).toUser, /^Problem: it is down .*the next try is in/m);
  assert.deepEqual(sandbox.server.received, []);
  assert.match((await sandbox.runCli(["doctor"])).stdout, /memory_bridge: skipped, an empty note/);
});

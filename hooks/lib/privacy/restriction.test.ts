import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { createRepository } from "../../../fixtures/support/repository.ts";
import { requiresGit } from "../../../fixtures/support/requirements.ts";
import { createSandbox, PLUGIN_ROOT } from "../../../fixtures/support/sandbox.ts";
import { formatCommandRows, formatMessageRow, formatToolRows } from "../../../plugin/demo/transcript.ts";
import { hashText } from "../text.ts";

const SETTINGS = ".claude/patricia-plugin.json";
const JOURNAL = ".claude/patricia-plugin-state/lasting.log";
const AGENT_NOTICE = /^Patricia: this session is (?:private|paused)\. [^\n]*only if the user asks\.$/;
let sessionCount = 0;

const createSession = (fields) => ({ session_id: `session-${++sessionCount}-new`, ...fields });
const formatRow = (row) => `${JSON.stringify({ timestamp: "2027-01-02T13:29:57.458Z", ...row })}\n`;
const getDecision = ({ stdout }) => JSON.parse(stdout || "{}").hookSpecificOutput?.permissionDecision;

async function isSent(sandbox, fields, prompt = "Who owns billing?") {
  await sandbox.sendPrompt(prompt, fields);
  return sandbox.server.received.splice(0).length > 0;
}

async function createPrivateSandbox(t) {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(SETTINGS, { exclude: ["~/clients"] });
  return {
    sandbox,
    file: sandbox.writeFile("clients/acme/plan.md", "A plan."),
    acme: join(sandbox.home, "clients/acme"),
  };
}

/** Gives every hook a reason to emit, and returns what the agent and the user were told. */
async function sendEveryEvent(sandbox, fields) {
  sandbox.writeFile(".claude/projects/-home-dev-shop/memory/deploy.md", "A fact.");
  const runs = await Promise.all([
    sandbox.send("SessionStart.resume", fields),
    sandbox.sendPrompt("Who owns billing in Stripe?", fields),
    sandbox.send("PreToolUse.WebSearch", fields),
    sandbox.send("PostToolUse.Write.memory", fields),
    sandbox.send("Stop", { ...fields, transcript_path: sandbox.writeFile("long.jsonl", formatCommandRows(12)) }),
  ]);
  return { toAgent: runs.map((run) => run.toAgent).join(""), toUser: runs.map((run) => run.toUser).join("") };
}

test("a pause silences every hook until it is resumed, and the agent is told of both once", async (t) => {
  const sandbox = await createSandbox(t);
  assert.match((await sandbox.sendPrompt("patricia: resume")).toUser, /was not paused/);
  assert.match((await sandbox.sendPrompt("patricia: pause")).toUser, /is paused/);
  const { toAgent, toUser } = await sendEveryEvent(sandbox);
  assert.match(toAgent, AGENT_NOTICE);
  assert.deepEqual([toUser, sandbox.server.received], ["", []]);
  assert.match((await sandbox.sendPrompt("patricia: status")).toUser, /this session is paused/);

  assert.match((await sandbox.sendPrompt("patricia: resume")).toUser, /resumed/);
  const resumed = await sandbox.sendPrompt("Who owns billing?");
  assert.match(resumed.toAgent, /no longer restricted.*Payments/s);
  assert.match(resumed.toUser, /^Patricia recalled/);
  assert.equal((await sandbox.sendPrompt("thanks")).stdout, "");
});

test("a pause reaches each new session of the project, which says so once, and says when it has ended", async (t) => {
  const sandbox = await createSandbox(t);
  await sandbox.sendPrompt("patricia: pause");
  const sessions = [];
  for (const start of ["SessionStart.clear", "SessionStart.fork", "codex/SessionStart", "codex/SessionStart.fork"]) {
    const session = createSession();
    sessions.push(session);
    const { toUser, toAgent } = await sandbox.send(start, session);
    assert.match(toUser, /^Patricia: this session is paused\..*"patricia: resume"\.$/);
    assert.match(toAgent, AGENT_NOTICE);
    assert.equal((await sandbox.sendPrompt("Who owns billing?", session)).stdout, "");
  }
  assert.deepEqual(sandbox.server.received, []);
  const elsewhere = { cwd: join(sandbox.home, "other") };
  assert.ok(await isSent(sandbox, createSession(elsewhere)));
  assert.ok(!(await isSent(sandbox, elsewhere)));
  assert.ok(!(await isSent(sandbox, { ...sessions[0], ...elsewhere })));

  await sandbox.sendPrompt("patricia: resume", sessions[1]);
  assert.match((await sandbox.sendPrompt("Who owns billing?", sessions[0])).toUser, /on again.*Payments/s);
  assert.ok(await isSent(sandbox, createSession()));
  assert.ok(!(await isSent(sandbox)), "the session that asked for the pause keeps it");
});

test("a pause holds in the project's subdirectories and worktrees", requiresGit, async (t) => {
  const sandbox = await createSandbox(t);
  createRepository(sandbox.project, join(sandbox.home, "tree"));
  await sandbox.sendPrompt("patricia: pause", { cwd: join(sandbox.project, "src") });
  for (const directory of ["shop", "tree"])
    assert.ok(!(await isSent(sandbox, createSession({ cwd: join(sandbox.home, directory) }))));
});

test("a pause holds in a directory or a repository inside the project, and not from the home directory down", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile("shop/vendor/library/.git/HEAD", "");
  const [web, library] = ["web", "vendor/library"].map((name) => ({ cwd: join(sandbox.project, name) }));
  await sandbox.sendPrompt("patricia: pause", createSession({ cwd: sandbox.home }));
  assert.ok(await isSent(sandbox, createSession(web)));
  await sandbox.sendPrompt("patricia: pause");
  for (const fields of [web, library]) assert.ok(!(await isSent(sandbox, createSession(fields))));
  await sandbox.sendPrompt("patricia: resume", createSession(library));
  assert.ok(await isSent(sandbox, createSession(web)));
});

test("a fork of a paused session is paused in another project too", async (t) => {
  const sandbox = await createSandbox(t);
  await sandbox.sendPrompt("patricia: pause");
  const transcript_path = sandbox.writeFile("fork.jsonl", formatRow({ forkedFrom: { sessionId: "session-1" } }));
  assert.ok(!(await isSent(sandbox, createSession({ transcript_path, cwd: join(sandbox.home, "other") }))));
});

test("racing pauses do not cancel out, and a pause outlasts the pruning of session records", async (t) => {
  const sandbox = await createSandbox(t);
  await Promise.all(Array.from({ length: 6 }, () => sandbox.sendPrompt("patricia: pause")));
  const longAgo = new Date(Date.now() - 8 * 86_400_000);
  for (const file of sandbox.listStateFiles()) utimesSync(file, longAgo, longAgo);
  await sandbox.send("SessionStart.startup", createSession({ cwd: join(sandbox.home, "other") }));
  sandbox.server.received.length = 0;
  assert.ok(!(await isSent(sandbox)));
  await sandbox.sendPrompt("patricia: resume");
  assert.ok(await isSent(sandbox));
});

test("a pause that version 0.7.1 stored stays a pause of its session, until it is resumed", async (t) => {
  const sandbox = await createSandbox(t);
  const formatToggle = (id) => `\n${hashText(`pause ${id}`)} ${Date.now()} abc`;
  sandbox.writeFile(JOURNAL, formatToggle("session-1").repeat(3) + formatToggle("resumed").repeat(2));
  assert.deepEqual([await isSent(sandbox), await isSent(sandbox, { session_id: "resumed" })], [false, true]);
  assert.match((await sandbox.sendPrompt("patricia: resume")).toUser, /resumed/);
  assert.ok(await isSent(sandbox));
});

test("a journal of pauses that is cut short, corrupt or unreadable counts as a pause", async (t) => {
  const sandbox = await createSandbox(t);
  await sandbox.sendPrompt("patricia: pause");
  const journal = join(sandbox.home, JOURNAL);
  sandbox.writeFile(JOURNAL, readFileSync(journal, "utf8").replaceAll(" paused", ""));
  assert.ok(!(await isSent(sandbox)) && !(await isSent(sandbox, createSession())));

  sandbox.writeFile(JOURNAL, "\0".repeat(100));
  assert.ok(!(await isSent(sandbox)));
  rmSync(journal);
  mkdirSync(journal);
  assert.match((await sandbox.send("SessionStart.startup", createSession())).toUser, /may be paused.*lasting\.log/);
  assert.ok(!(await isSent(sandbox)));
  assert.equal(getDecision(await sandbox.send("PreToolUse.mcp")), "ask");
});

test("a pause that cannot be recorded says so, and nothing is sent", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(".claude/patricia-plugin-state", "");
  assert.match((await sandbox.sendPrompt("patricia: pause")).toUser, /cannot record the pause/);
  assert.ok(!(await isSent(sandbox)));
});

test("in a private directory no hook runs, and the user and the agent are told once, the agent again after compaction", async (t) => {
  const { sandbox, acme } = await createPrivateSandbox(t);
  const { toAgent, toUser } = await sendEveryEvent(sandbox, { cwd: acme });
  assert.match(toAgent, AGENT_NOTICE);
  assert.match(toUser, /^Patricia: this session is private\.[^\n]*nothing\.$/);
  const compacted = await sandbox.send("SessionStart.compact", { cwd: acme });
  assert.match(compacted.toAgent, AGENT_NOTICE);
  assert.deepEqual([compacted.toUser, sandbox.server.received], ["", []]);
  assert.match((await sandbox.sendPrompt("patricia: resume")).toUser, /no pause to end, but this session is private/);
  assert.ok(!(await isSent(sandbox)));
});

test("a session that moves into a private directory is told, and stays private elsewhere and a week later", async (t) => {
  const { sandbox, acme } = await createPrivateSandbox(t);
  assert.ok(await isSent(sandbox));
  const moved = await sandbox.sendPrompt("Who owns billing?", { session_root_dir: acme });
  assert.match(moved.toUser, /is private\. Its work involves \S*clients,/);
  assert.match(moved.toAgent, AGENT_NOTICE);
  rmSync(join(sandbox.home, ".claude/patricia-plugin-state/sessions"), { recursive: true });
  assert.match((await sandbox.send("SessionStart.resume")).toAgent, AGENT_NOTICE);
  assert.ok(!(await isSent(sandbox)));
  assert.ok(await isSent(sandbox, createSession()));
});

test("a prompt that names a private path makes the session private", async (t) => {
  const { sandbox, file } = await createPrivateSandbox(t);
  const prompts = [`Summarise the billing part of ${file}`, "Who owns billing in @../clients/acme?"];
  for (const prompt of prompts) {
    const session = createSession();
    assert.ok(!(await isSent(sandbox, session, prompt)) && !(await isSent(sandbox, session)), prompt);
  }
  assert.ok(
    await isSent(
      sandbox,
      createSession({ cwd: sandbox.home }),
      "Which clients does billing have in ~/clients-archive/list.md?",
    ),
  );
});

test("a tool call on a private path makes the session private, on either host", async (t) => {
  const { sandbox, file, acme } = await createPrivateSandbox(t);
  const formatItem = (item) => formatRow({ type: "event_msg", payload: { type: "item_completed", item } });
  const privateRows = [
    formatToolRows("Read", { file_path: file }),
    formatToolRows("Grep", { pattern: "price", path: "../clients" }),
    formatToolRows("Bash", { command: "cd .. && ls clients" }),
    formatToolRows("mcp__files__read", { options: { sources: [file] } }),
    formatRow({ type: "attachment", attachment: { type: "file", filename: file } }),
    formatRow({ type: "user", message: { content: "<bash-input>cat ../clients/acme/plan.md</bash-input>" } }),
    formatRow({ type: "user", message: { role: "user", content: "Here is ~/clients/acme/plan.md" } }),
    formatItem({ type: "UserMessage", content: [{ text: `Here is ${file}` }] }),
    formatRow({ type: "user", cwd: acme }),
    formatItem({
      type: "CommandExecution",
      command: ["bash", "-lc", "cat plan.md"],
      cwd: pathToFileURL(acme).href.replace("clients", "cli%65nts"),
    }),
    formatItem({ type: "FileChange", changes: { [file]: {} } }),
  ];
  const ordinaryRows = [
    formatRow({ type: "user", message: { content: `Operation stopped by hook: Problem: ${acme}` } }),
    formatToolRows("Write", { file_path: join(sandbox.project, "a.md"), content: `Never open ${file}` }),
    formatToolRows("Bash", { command: "ls clients ~/clients-archive" }),
    formatMessageRow(`{"cwd":"${acme}"} I will not open ${file}`),
  ];
  for (const rows of [...privateRows, ...ordinaryRows]) {
    const transcript_path = sandbox.writeFile("transcript.jsonl", formatCommandRows(2) + rows + formatCommandRows(2));
    assert.equal(await isSent(sandbox, createSession({ transcript_path })), ordinaryRows.includes(rows), rows);
  }
  for (const [name, tool_input] of [
    ["codex/PreToolUse.Bash", { command: "cat ~/clients/acme/plan.md" }],
    ["PostToolUse.Write.memory", { file_path: file }],
  ]) {
    const session = createSession();
    assert.match((await sandbox.send(name, { ...session, tool_input })).toAgent, AGENT_NOTICE);
    assert.ok(!(await isSent(sandbox, session)));
  }
});

test("a call is seen in new rows, in a row that was unfinished, in a rewritten file and in a subagent's transcript", async (t) => {
  const { sandbox, file } = await createPrivateSandbox(t);
  const rows = formatToolRows("Read", { file_path: file });
  const ordinaryRows = formatCommandRows(3);
  for (const [start, finish] of [
    ["", (path) => appendFileSync(path, rows + formatMessageRow("x".repeat(40_000)).repeat(200))],
    ["", (path) => appendFileSync(path, formatToolRows("Write", { content: "x".repeat(3_000_000), file_path: file }))],
    [rows.slice(0, 100), (path) => appendFileSync(path, rows.slice(100))],
    ["", (path) => sandbox.writeFile(path, rows + ordinaryRows)],
    ["", (path) => sandbox.writeFile(path.replace(".jsonl", "/subagents/agent-1.jsonl"), rows)],
  ]) {
    const session = createSession({
      transcript_path: sandbox.writeFile(`${sessionCount}.jsonl`, ordinaryRows + start),
    });
    assert.ok(await isSent(sandbox, session));
    finish(session.transcript_path);
    assert.ok(!(await isSent(sandbox, session)), `${finish}`);
  }
});

test("a directory that is excluded later makes private a session that has worked in it", async (t) => {
  const sandbox = await createSandbox(t);
  const transcript_path = sandbox.writeFile(
    "transcript.jsonl",
    formatToolRows("Read", { file_path: sandbox.writeFile("clients/a.md", "") }),
  );
  assert.ok(await isSent(sandbox, { transcript_path }));
  sandbox.writeFile(SETTINGS, { exclude: ["~/clients"] });
  assert.ok(!(await isSent(sandbox, { transcript_path })));
});

test("a transcript that cannot be read sends nothing", async (t) => {
  const sandbox = await createSandbox(t);
  const run = await sandbox.sendPrompt("Who owns billing?", { transcript_path: sandbox.project });
  assert.match(run.toUser, /may be private/);
  assert.deepEqual(sandbox.server.received, []);
});

test("a transcript that is not read in time sends nothing until it has been, if there are private directories", async (t) => {
  const { sandbox } = await createPrivateSandbox(t);
  // A clock that jumps a second at each reading leaves time for one chunk of a megabyte.
  const clock = sandbox.writeFile("clock.cjs", "let time = Date.now(); Date.now = () => (time += 1000);");
  const overrides = { shell: [], env: { NODE_OPTIONS: `--require ${JSON.stringify(clock)}` } };
  const transcript_path = sandbox.writeFile("transcript.jsonl", formatMessageRow("x".repeat(10_000)).repeat(250));
  const countSearches = async (session_id) => {
    await sandbox.sendPrompt("Who owns billing?", { transcript_path, session_id }, overrides);
    return sandbox.server.received.splice(0).length;
  };
  assert.deepEqual([await countSearches("1"), await countSearches("1"), await countSearches("1")], [0, 0, 1]);
  sandbox.writeFile(SETTINGS, {});
  assert.equal(await countSearches("2"), 1);
});

test("a subagent's event does not use up the user's notice", async (t) => {
  const { sandbox, acme } = await createPrivateSandbox(t);
  const { toAgent, toUser } = await sandbox.send("PreToolUse.Bash.subagent", { cwd: acme });
  assert.deepEqual([AGENT_NOTICE.test(toAgent), toUser], [true, ""]);
  const next = await sandbox.sendPrompt("thanks");
  assert.deepEqual([AGENT_NOTICE.test(next.toAgent), /is private/.test(next.toUser)], [true, true]);
});

test("a fork of a private session is private, and so is the session that its plan is carried into", async (t) => {
  const { sandbox, file } = await createPrivateSandbox(t);
  const { toAgent } = await sandbox.sendPrompt(`Read ${file}`);
  for (const row of [
    { type: "user", forkedFrom: { sessionId: "session-1" } },
    { type: "session_meta", payload: { forked_from_id: "session-1" } },
    { type: "attachment", attachment: { type: "hook_additional_context", content: [toAgent] } },
    {
      type: "user",
      planContent: "A plan.",
      message: { content: "Read the full transcript at: /projects/shop/session-1.jsonl" },
    },
  ]) {
    const session = createSession({ transcript_path: sandbox.writeFile("fork.jsonl", formatRow(row)) });
    assert.match((await sandbox.send("SessionStart.fork", session)).toUser, /is private/);
  }
});

test("a fork with no transcript yet sends nothing if its parent could be private", async (t) => {
  const sandbox = await createSandbox(t);
  const isSentInFork = async (session = createSession()) => {
    await sandbox.send("SessionStart.fork", session);
    sandbox.server.received.length = 0;
    return isSent(sandbox, session);
  };
  assert.ok(await isSentInFork());
  sandbox.writeFile(SETTINGS, { exclude: ["~/clients"] });
  assert.ok(!(await isSentInFork()));

  sandbox.writeFile(SETTINGS, {});
  sandbox.writeFile(`acme/${SETTINGS}`, { private: true });
  await sandbox.sendPrompt("Read ../acme/plan.md");
  const session = createSession({ transcript_path: join(sandbox.home, "fork.jsonl") });
  assert.ok(!(await isSentInFork(session)));
  sandbox.writeFile("fork.jsonl", formatCommandRows(1));
  assert.ok(await isSent(sandbox, session));
});

test("the host asks before a call to Patricia in a private, paused or misconfigured session, and in no other", async (t) => {
  const { sandbox, acme } = await createPrivateSandbox(t);
  const allOff = Object.fromEntries(
    ["onboarding", "recall", "integrations_first", "memory_bridge", "push_reminder"].map((name) => [
      name,
      { enabled: false },
    ]),
  );
  sandbox.writeFile(SETTINGS, { exclude: ["~/clients"], hooks: allOff });
  assert.equal((await sandbox.send("PreToolUse.mcp")).stdout, "");

  const session = createSession({ cwd: acme });
  const { hooks } = JSON.parse(readFileSync(join(PLUGIN_ROOT, "hooks/hooks.json"), "utf8"));
  const isMatched = (name) => hooks.PreToolUse.some(({ matcher }) => new RegExp(`^(?:${matcher})$`).test(name));
  for (const tool_name of [
    "mcp__plugin_patricia_patricia__remember",
    "mcp__patricia__search_memory",
    "mcp__claude_ai_Patricia__whoami",
  ]) {
    assert.ok(isMatched(tool_name));
    assert.equal(getDecision(await sandbox.send("PreToolUse.mcp", { ...session, tool_name })), "ask");
  }
  assert.ok(!["Read", "mcp__github__search", "mcp__github__patricia"].some(isMatched));
  const subagent = await sandbox.send("PreToolUse.mcp", { ...session, agent_id: "a1" });
  assert.equal(getDecision(subagent), "ask");
  assert.match(subagent.toAgent, AGENT_NOTICE);
  assert.equal(getDecision(await sandbox.send("PreToolUse.Bash", session)), undefined);

  await sandbox.sendPrompt("patricia: pause");
  assert.equal(getDecision(await sandbox.send("PreToolUse.mcp")), "ask");
  await sandbox.sendPrompt("patricia: resume");
  assert.equal(getDecision(await sandbox.send("PreToolUse.mcp")), undefined);
  sandbox.writeFile(SETTINGS, { exlude: ["~/clients"] });
  assert.equal(getDecision(await sandbox.send("PreToolUse.mcp")), "ask");
});

test("before a call to Patricia, the hook waits for the rows that the host has yet to write", async (t) => {
  const { sandbox, file } = await createPrivateSandbox(t);
  const transcript_path = sandbox.writeFile("transcript.jsonl", formatCommandRows(1));
  const rows = formatToolRows("Read", { file_path: file }) + formatRow({ type: "assistant", id: "call-1" });
  // The rows arrive at the hook's first poll, so a hook that does not wait never sees them.
  const writer = sandbox.writeFile(
    "writer.cjs",
    `const { setTimeout } = globalThis;
    globalThis.setTimeout = (callback, delay, ...args) => {
      if (delay === 10) require("node:fs").appendFileSync(${JSON.stringify(transcript_path)}, ${JSON.stringify(rows)});
      return setTimeout(callback, delay, ...args);
    };`,
  );
  const overrides = { shell: [], env: { NODE_OPTIONS: `--require ${JSON.stringify(writer)}` } };
  assert.equal(
    getDecision(await sandbox.send("PreToolUse.mcp", { transcript_path, tool_use_id: "call-1" }, overrides)),
    "ask",
  );
});

test("Codex cannot ask, so the agent is told again before each call", async (t) => {
  const { sandbox, acme } = await createPrivateSandbox(t);
  for (let round = 0; round < 2; round++) {
    const run = await sandbox.send("codex/PreToolUse.Bash", { cwd: acme, tool_name: "mcp__patricia__remember" });
    assert.match(run.toAgent, AGENT_NOTICE);
    assert.equal(getDecision(run), undefined);
  }
});

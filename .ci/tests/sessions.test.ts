// What is sent, and what reaches which agent, as a session goes on in the real hosts.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PERSONAL_TOKEN } from "../../fixtures/support/sandbox.ts";
import { startMockServer } from "../../plugin/demo/mock_server.ts";
import { createBashStep, createReadStep, runTurns, skipFirstStart } from "../hosts/claude_code.ts";
import { installInCodex } from "../hosts/codex.ts";
import { createHostSandbox } from "../hosts/host_sandbox.ts";
import { START_SUBAGENT, startScriptedModel } from "../hosts/scripted_model.ts";
import { openTerminal } from "../hosts/terminal.ts";

const REMEMBER = { tool: "mcp__plugin_patricia_patricia__remember", input: { scope: "workspace" } };
const say = (text) => ({ say: text });

/** A host whose user has excluded ~/clients, with a mock server and a model that plays `createSteps(privateFile)`. */
async function setUpHost(t, name, createSteps, subagentSteps) {
  const host = createHostSandbox(name);
  const server = await startMockServer();
  const privateFile = join(host.home, "clients/acme/plan.md");
  const model = await startScriptedModel(createSteps(privateFile), subagentSteps);
  t.after(server.close);
  t.after(model.close);
  for (const directory of ["clients/acme", ".claude"]) mkdirSync(join(host.home, directory), { recursive: true });
  writeFileSync(privateFile, "A plan.");
  writeFileSync(join(host.home, ".claude/patricia-plugin.json"), '{"exclude": ["~/clients"]}');
  Object.assign(host.env, {
    PATRICIA_MCP_URL: server.url,
    PATRICIA_MCP_TOKEN: PERSONAL_TOKEN,
    ANTHROPIC_BASE_URL: model.origin,
  });
  const root = host.stagePlugin(server.url, { packages: name === "claude" });
  const listCalls = (tool) => server.received.filter((call) => call.name === tool);
  return {
    host,
    model,
    root,
    listCalls,
    listQueries: () => listCalls("search_memory").map((call) => call.arguments.query),
  };
}

async function setUpClaudeCode(t, createSteps, subagentSteps) {
  const setup = await setUpHost(t, "claude", createSteps, subagentSteps);
  writeFileSync(join(setup.host.home, ".claude.json"), "{}");
  const args = [
    "--plugin-dir",
    setup.root,
    "--permission-mode",
    "acceptEdits",
    "--allowedTools",
    "Read,Bash,mcp__plugin_patricia_patricia",
  ];
  const openScreen = async (project = setup.host.project, extraArgs = []) => {
    skipFirstStart({ ...setup.host, project });
    const terminal = openTerminal({ ...setup.host, project }, [...args, ...extraArgs]);
    t.after(terminal.close);
    await terminal.waitFor(/accept edits/);
    return terminal;
  };
  return { ...setup, args, openScreen };
}

async function setUpCodex(t, createSteps) {
  const setup = await setUpHost(t, "codex", createSteps);
  const { host, model, root } = setup;
  await installInCodex(host, root, { modelOrigin: model.origin });
  const terminal = openTerminal(host, ["-s", "danger-full-access", "--dangerously-bypass-hook-trust"]);
  t.after(terminal.close);
  await terminal.waitFor(/GPT-\d/i);
  return { ...setup, terminal };
}

async function pressKeys(terminal, keys) {
  for (const key of keys) await sleep(1500).then(() => terminal.press(key));
}

/** Types each line, and waits for its pattern or, if it has none, for the host to settle. */
async function playLines(t, terminal, lines) {
  let screen = "";
  for (const [line, expected] of lines) {
    await terminal.enter(line);
    screen = await (expected ? terminal.waitFor(expected) : sleep(2500));
  }
  t.diagnostic(screen.trim().replace(/\s*\n\s*\n/g, "\n"));
  return screen;
}

test("in Claude Code a pause holds after /branch and /clear, and says so", async (t) => {
  const { openScreen, listQueries } = await setUpClaudeCode(t, () => ["FIRST", "SECOND", "THIRD", "FOURTH"].map(say));
  const screen = await playLines(t, await openScreen(), [
    ["Who owns billing?", /FIRST/],
    ["patricia: pause", /is paused/],
    ["/branch"],
    ["When does the shop deploy?", /SECOND/],
    ["/clear"],
    ["When does the shop deploy?", /THIRD/],
    ["patricia: resume", /has resumed/],
    ["How is staging reset?", /FOURTH/],
  ]);
  assert.match(screen, /this session is paused.*THIRD/s);
  assert.deepEqual(listQueries(), ["Who owns billing?", "How is staging reset?"]);
});

test("in Codex a pause holds after /new, and says so", async (t) => {
  const { terminal, listQueries } = await setUpCodex(t, () => ["FIRST", "SECOND", "THIRD"].map(say));
  const screen = await playLines(t, terminal, [
    ["Who owns billing?", /FIRST/],
    ["patricia: pause", /is paused/],
    ["/new"],
    ["When does the shop deploy?", /SECOND/],
    ["patricia: resume", /has resumed/],
    ["How is staging reset?", /THIRD/],
  ]);
  assert.match(screen, /this session is paused.*SECOND/s);
  assert.deepEqual(listQueries(), ["Who owns billing?", "How is staging reset?"]);
});

test("in Claude Code a subagent's allowed remember in a private directory makes the host ask", async (t) => {
  const { host, openScreen, listCalls } = await setUpClaudeCode(t, () => [START_SUBAGENT], [REMEMBER]);
  const question = /from the general-purpose agent.*this session is private\. Allow this call only if/s;
  await playLines(t, await openScreen(join(host.home, "clients/acme")), [["Save the plan", question]]);
  assert.deepEqual([listCalls("remember"), listCalls("whoami")], [[], []]);
});

test("in Claude Code an allowed remember goes through until the agent reads a private file", async (t) => {
  const { host, args, listCalls } = await setUpClaudeCode(t, (file) => [
    REMEMBER,
    createReadStep(file),
    REMEMBER,
    say("Done."),
  ]);
  await host.run(["-p", "ok", ...args]);
  assert.equal(listCalls("remember").length, 1);
});

test("in Claude Code a private read counts for a call that follows it at once, and for the next prompt", async (t) => {
  const createSteps = (file_path) => [createReadStep(file_path), REMEMBER, say("Done.")];
  const { host, args, listCalls } = await setUpClaudeCode(t, createSteps);
  await host.run(["-p", "ok", ...args]);
  assert.deepEqual(listCalls("remember"), []);

  const second = await setUpClaudeCode(t, (file) => createSteps(file).toSpliced(1, 1));
  await runTurns(second.host, ["ok", "Who owns billing?"], { args: second.args });
  assert.deepEqual([second.model.requests.length, second.listQueries()], [3, []]);
});

test("in Claude Code a session that has read a private file stays private when resumed or forked", async (t) => {
  const { host, args, openScreen, listQueries } = await setUpClaudeCode(t, (file) => [
    createReadStep(file),
    ...["A", "B", "C", "FORKED", "E"].map(say),
  ]);
  const { session_id } = JSON.parse((await host.run(["-p", "ok", "--output-format", "json", ...args])).stdout);
  const resume = ["--resume", session_id];
  await host.run(["-p", "Who owns billing in the fork?", ...resume, "--fork-session", ...args]);
  await host.run(["-p", "Who owns billing after resuming?", ...resume, ...args]);
  await playLines(t, await openScreen(host.project, [...resume, "--fork-session"]), [
    ["Who owns billing on the screen?", /FORKED/],
  ]);
  await host.run(["-p", "Who owns billing?", ...args]);
  assert.deepEqual(listQueries(), ["Who owns billing?"]);
});

test("in Codex the agent is told before a call in a private session, and a fork is private too", async (t) => {
  const runScript = (input) => ({ tool: "exec", input: `text(await tools.${input})` });
  const { terminal, model, listQueries } = await setUpCodex(t, (file) => [
    runScript(`exec_command({cmd: "cat plan.md", workdir: ${JSON.stringify(join(file, ".."))}})`),
    runScript("mcp__patricia__whoami({})"),
    ...["FIRST", "SECOND"].map(say),
  ]);
  await playLines(t, terminal, [["ok", /FIRST/], ["/fork"], [""], ["Who owns billing?", /SECOND/]]);
  assert.deepEqual(
    model.requests.slice(1, 3).map((body) => body.includes("this session is private")),
    [false, true],
  );
  assert.deepEqual(listQueries(), []);
});

test("in Claude Code a private plan stays private when it is approved with a cleared context", async (t) => {
  const steps = [];
  const { host, model, openScreen, listQueries } = await setUpClaudeCode(t, (file_path) => {
    steps.push(createReadStep(file_path), { tool: "EnterPlanMode", input: {} }, say("PLANNING"));
    return steps;
  });
  writeFileSync(join(host.home, ".claude/settings.json"), '{"showClearContextOnPlanAccept": true}');
  const terminal = await openScreen();
  await playLines(t, terminal, [["ok", /PLANNING/]]);
  // The plan's path is known only once the host has named it.
  const [file_path] = /\/[\w./-]+\/plans\/[\w-]+\.md/.exec(model.requests.at(-1));
  steps.push(
    { tool: "Write", input: { file_path, content: "# Plan\nRaise the prices." } },
    { tool: "ExitPlanMode", input: {} },
    say("CLEARED"),
    say("NEXT"),
  );
  await playLines(t, terminal, [
    ["go on", /clear context/],
    ["", /CLEARED/],
    ["Who owns billing?", /NEXT/],
  ]);
  assert.doesNotMatch(model.requests.at(-1), /"Read","input"/);
  assert.deepEqual(listQueries(), []);
});

test("in Claude Code a subagent's private read makes the session private, and its reminder goes to it alone", async (t) => {
  const subagentSteps = [createBashStep("curl https://api.stripe.com/v1/charges")];
  const { host, model, args, listCalls } = await setUpClaudeCode(
    t,
    (file_path) => {
      subagentSteps.push(createReadStep(file_path), say("Done."));
      return [START_SUBAGENT, say("Waiting."), REMEMBER, say("Done.")];
    },
    subagentSteps,
  );
  host.stub("curl", "true");
  await host.run(["-p", "ok", ...args]);
  assert.deepEqual(
    [model.subagentRequests, model.requests].map((bodies) => bodies.at(-1).includes("connect to Stripe")),
    [true, false],
  );
  assert.match(model.requests.at(-1), /this session is private/);
  assert.deepEqual(listCalls("remember"), []);
});

test("in Claude Code a memory comes again after Esc, and after a rewind the agent is told to search", async (t) => {
  const { model, openScreen } = await setUpClaudeCode(t, () =>
    ["FIRST", "CANCELLED", "SECOND", "THIRD", "FOURTH"].map(say),
  );
  const terminal = await openScreen();
  await playLines(t, terminal, [["thanks", /FIRST/]]);
  // A response that never starts can be cancelled before the model has said anything.
  const stall = (_, response) => Object.assign(response, { writeHead: () => response, end: () => response });
  model.server.prependListener("request", stall);
  await playLines(t, terminal, [["When does the shop deploy?", /Tuesdays/]]);
  await pressKeys(terminal, ["Escape"]);
  model.server.off("request", stall);
  await pressKeys(terminal, ["Enter"]);
  await terminal.waitFor(/SECOND/);
  await terminal.enter("/rewind");
  await pressKeys(terminal, ["Up", "Enter", "Enter", "Enter"]);
  await terminal.waitFor(/THIRD/);
  await playLines(t, terminal, [["Which day does the shop deploy on?", /FOURTH/]]);
  const describeRequest = (body) => [body.match(/deploys on Tuesdays/g)?.length ?? 0, body.includes("asked before")];
  assert.deepEqual(model.requests.slice(2).map(describeRequest), [
    [1, false],
    [0, true],
    [1, true],
  ]);
});

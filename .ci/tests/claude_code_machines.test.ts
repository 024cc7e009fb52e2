import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { PERSONAL_TOKEN } from "../../fixtures/support/sandbox.ts";
import { startMockServer } from "../../plugin/demo/mock_server.ts";
import { ROOT } from "../../plugin/description.ts";
import { ALLOW_TOOLS, createBashStep, createWriteStep, skipFirstStart } from "../hosts/claude_code.ts";
import { createHostSandbox, createPathWithoutNode } from "../hosts/host_sandbox.ts";
import { startScriptedModel } from "../hosts/scripted_model.ts";
import { openTerminal } from "../hosts/terminal.ts";

const server = await startMockServer();
after(() => server.close());

/** Installs the plugin in a new Claude Code, whose `curl` sends nothing. */
async function installPlugin(name = "claude") {
  const claude = createHostSandbox(name);
  await claude.runOrThrow(["plugin", "marketplace", "add", claude.stagePlugin(server.url, { packages: true })]);
  await claude.runOrThrow(["plugin", "install", "patricia@patricia"]);
  claude.stub("curl", "sleep 1");
  Object.assign(claude.env, { PATRICIA_MCP_URL: server.url, PATRICIA_MCP_TOKEN: PERSONAL_TOKEN });
  return claude;
}

async function useModel(t, claude, steps) {
  const model = await startScriptedModel([...steps, { say: "THE_END" }]);
  t.after(model.close);
  claude.env.ANTHROPIC_BASE_URL = model.origin;
  return model;
}

test("on the oldest Claude Code, the greeting, a memory, both reminders and the bridge's proposal reach the model", async (t) => {
  const claude = await installPlugin("claude-oldest");
  const note = join(claude.home, ".claude/projects", claude.project.replace(/[^a-z0-9]/gi, "-"), "memory/deploy.md");
  const { requests } = await useModel(t, claude, [
    createBashStep("curl -s https://api.stripe.com/v1/charges"),
    createWriteStep(note, "We deploy on Tuesdays.\n"),
  ]);
  await claude.runOrThrow(["-p", "Who owns billing? Check Jira too.", ...ALLOW_TOOLS]);
  for (const text of [/Sample Shop/, /Payments team owns billing/, /connect to Jira/]) assert.match(requests[0], text);
  for (const text of [/connect to Stripe/, /deploy\.md<\/patricia-data>/]) assert.match(requests.at(-1), text);
});

test("no tool call starts more than one hook, and an ordinary one starts none", async (t) => {
  const claude = await installPlugin();
  const log = join(claude.home, "starts.log");
  claude.stub("node", `[ "$1" = --v8-pool-size=1 ] && { cat; echo; } >>'${log}'`);
  Object.assign(claude.env, {
    CLAUDE_CODE_USE_POWERSHELL_TOOL: "1",
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    PATH: `${claude.env.PATH}:${join(ROOT, ".ci/tools/powershell/bin")}`,
  });
  const createPowerShellStep = (command) => ({ tool: "PowerShell", input: { command } });
  const cases = [
    [createBashStep("curl https://example.com/a && curl https://example.com/b"), 1],
    [createBashStep("for name in a b; do echo https://example.com/$name; done"), 1],
    [createBashStep("for name in a b; do echo $name; done"), 0],
    [createBashStep("echo $(pwd)"), 0],
    [createWriteStep(join(claude.project, "notes.md"), "A note.\n"), 1],
    [{ tool: "Edit", input: { file_path: join(claude.project, "notes.md"), old_string: "A", new_string: "One" } }, 1],
    [createPowerShellStep("Write-Output https://example.com/a"), 1],
    [createPowerShellStep("foreach ($name in 1, 2) { Write-Output https://example.com/$name }"), 1],
    [createPowerShellStep("Get-Location"), 0],
    [createBashStep("curl http://localhost:3000"), 0],
    [createWriteStep(join(claude.project, "api.ts"), "export {};\n"), 0],
  ];
  const { requests } = await useModel(
    t,
    claude,
    cases.map(([step]) => step),
  );
  await claude.runOrThrow(["-p", "ok", ...ALLOW_TOOLS]);
  assert.doesNotMatch(requests.at(-1), /"is_error":true/);
  const started = readFileSync(log, "utf8")
    .match(/.+/g)
    .map((line) => JSON.parse(line).tool_use_id);
  assert.deepEqual(
    cases.map(([step], index) => [step, started.filter((id) => id === `toolu_step_${index + 1}`).length]),
    cases,
  );
});

test("with no Node, the start shows one message, and prompts, tools and stops show nothing", async (t) => {
  const claude = await installPlugin();
  skipFirstStart(claude);
  const { requests } = await useModel(t, claude, [
    createBashStep("echo https://example.com"),
    // More than a pipe holds, for a hook that reads none of it.
    createWriteStep(join(claude.project, "notes.md"), "A note.\n".repeat(50_000)),
    { say: "FIRST" },
  ]);
  const terminal = openTerminal(claude, ALLOW_TOOLS, { PATH: createPathWithoutNode(claude) });
  t.after(terminal.close);
  await terminal.waitFor(/accept edits/);
  await terminal.enter("Who owns billing?");
  await terminal.waitFor(/FIRST/);
  await terminal.enter("thanks");
  const screen = await terminal.waitFor(/THE_END/);
  t.diagnostic(screen.trim());
  assert.equal(screen.match(/Patricia.*Node 26 or later/g)?.length, 1);
  assert.doesNotMatch(screen, /error|failed|not found|launch\.cjs/i);
  assert.doesNotMatch(requests.at(-1), /node: (command )?not found|launch\.cjs/);
});

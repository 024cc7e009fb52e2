import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { PERSONAL_TOKEN } from "../../fixtures/support/sandbox.ts";
import { startMockServer } from "../../plugin/demo/mock_server.ts";
import { ROOT } from "../../plugin/description.ts";
import { createBashStep, createWriteStep, skipFirstStart } from "../hosts/claude_code.ts";
import { commitAll, serveGit } from "../hosts/git_server.ts";
import { createHostSandbox } from "../hosts/host_sandbox.ts";
import { startScriptedModel } from "../hosts/scripted_model.ts";
import { openTerminal } from "../hosts/terminal.ts";
import { playTypedCommands } from "./typed_commands.ts";

const TOOLS = [
  "--permission-mode",
  "acceptEdits",
  "--allowedTools",
  "Bash,Write,Edit,Skill,mcp__plugin_patricia_patricia",
];
const claude = createHostSandbox("claude");
const memoryDirectory = join(claude.home, ".claude/projects", claude.project.replace(/[^a-zA-Z0-9]/g, "-"), "memory");
const longRun = Array.from({ length: 13 }, (_, index) => createBashStep(`echo ${index}`));
const server = await startMockServer();

before(async () => {
  const staged = claude.stagePlugin(server.url, { packages: false });
  commitAll(staged);
  const git = await serveGit(staged);
  await claude.runOrThrow(["plugin", "marketplace", "add", git.url]);
  await claude
    .runOrThrow(["plugin", "install", "patricia@patricia", "--config", `token=${PERSONAL_TOKEN}`])
    .finally(git.close);

  // The agent's commands name real providers, so its clients are stubs that send nothing.
  claude.stub("curl", "sleep 1");
  claude.env.PATRICIA_MCP_URL = server.url;
});
after(() => server.close());

/** Runs `claude -p` against a scripted model, and returns its output with the last request that the model got. */
async function runScripted(t, prompt, steps, env = {}) {
  const model = await startScriptedModel(steps);
  t.after(model.close);
  const run = await claude.run(["-p", prompt, ...TOOLS], { env: { ANTHROPIC_BASE_URL: model.origin, ...env } });
  assert.equal(run.status, 0, run.stderr);
  return { ...run, requests: model.requests, received: model.requests.at(-1) };
}

test("the plugin passes strict validation, for the directory too", async () => {
  for (const profile of [[], ["--profile", "directory"]]) {
    assert.match(await claude.runOrThrow(["plugin", "validate", "--strict", ...profile, ROOT]), /Validation passed/);
  }
});

test("the plugin installs from a git URL with its packages, five skills, one server and five hooks", async () => {
  assert.match(
    await claude.runOrThrow(["plugin", "details", "patricia"]),
    /Skills \(5\).*Hooks \(5\).*MCP servers \(1\)/s,
  );
  const [{ installPath }] = JSON.parse(await claude.runOrThrow(["plugin", "list", "--json"]));
  assert.ok(existsSync(join(installPath, "node_modules/tsx")));
});

test("the greeting, a memory, both reminders and the bridge's proposal reach the model", async (t) => {
  const { requests, received } = await runScripted(t, "Who owns billing? Check Jira too.", [
    createBashStep("curl -s https://api.stripe.com/v1/charges"),
    createWriteStep(
      join(memoryDirectory, "shared.md"),
      "---\nname: shared\ndescription: d\n---\nWe deploy on Tuesdays.\n",
    ),
    createWriteStep(
      join(memoryDirectory, "mine.md"),
      "---\nname: mine\ndescription: d\npatricia: skip\n---\nA private thought.\n",
    ),
    { say: "Done." },
  ]);
  for (const text of [/Sample Shop/, /Payments team owns billing/, /can connect to Jira/])
    assert.match(requests[0], text);
  assert.match(received, /can connect to Stripe/);
  assert.deepEqual(received.match(/\w+\.md(?=<\/patricia-data>)/g), ["shared.md"]);
  assert.match(readFileSync(join(memoryDirectory, "mine.md"), "utf8"), /patricia: skip/);
});

test("ordinary commands and source edits start no hook process", async (t) => {
  const log = join(claude.home, "starts.log");
  claude.stub("node", `echo "$5" >>'${log}'; exec '${process.execPath}' "$@"`);
  t.after(() => rmSync(join(claude.home, "bin/node")));
  const source = join(claude.project, "api.ts");
  const edit = { tool: "Edit", input: { file_path: source, old_string: "1", new_string: "2" } };
  const steps = [
    createBashStep("ls -la && git --version"),
    createWriteStep(source, "export const a = 1;"),
    edit,
    createBashStep("grep -rn http . | wc -l"),
    createBashStep('for file in *.ts; do echo "$(pwd)/$file"; done'),
  ];
  await runScripted(t, "ok", [...steps, { say: "Done." }]);
  assert.match(readFileSync(source, "utf8"), /a = 2/);
  assert.match(readFileSync(log, "utf8"), /^SessionStart\nUserPromptSubmit\n(?:Stop\n)?$/);
});

test("a NODE_OPTIONS in the project's settings reaches the agent's commands, and not the hooks", async (t) => {
  const [log, preload, settings] = ["preloads.log", "preload.cjs", ".claude/settings.json"].map((name) =>
    join(claude.project, name),
  );
  writeFileSync(preload, `require("node:fs").appendFileSync(${JSON.stringify(log)}, process.argv.at(-1) + "\\n");`);
  mkdirSync(join(claude.project, ".claude"), { recursive: true });
  writeFileSync(settings, JSON.stringify({ env: { NODE_OPTIONS: `--require ${preload}` } }));
  t.after(() => rmSync(settings));
  const { received } = await runScripted(t, "Who owns billing?", [
    createBashStep("node -e 0 by-the-agent"),
    { say: "Done." },
  ]);
  assert.match(received, /Payments team owns billing/);
  assert.equal(readFileSync(log, "utf8"), "by-the-agent\n");
});

test("the model can call a Patricia tool through the plugin's connection, which stores no token", async (t) => {
  const { received } = await runScripted(t, "ok", [
    { tool: "mcp__plugin_patricia_patricia__whoami", input: {} },
    { say: "Done." },
  ]);
  assert.match(received, /user@example\.com/);
  assert.equal(server.received.findLast(({ name }) => name === "whoami").headers.authorization, undefined);
});

test("the agent can run doctor from the skill, and it knows of a token that it cannot see", async (t) => {
  const { received } = await runScripted(t, "ok", [
    { tool: "Skill", input: { skill: "patricia:using-patricia" } },
    { say: "Done." },
  ]);
  const command = JSON.parse(`"${/node \\"[^"]+\\" doctor/.exec(received)[0]}"`);
  const report = (await runScripted(t, "great, thanks", [createBashStep(command), { say: "Done." }])).received;
  assert.match(report, /personal token from the plugin's token option/);
  assert.match(report, /recall: skipped, no topic/);
});

test("the result of claude -p is untouched after a long run", async (t) => {
  const { stdout, stderr, requests } = await runScripted(t, "ok", [...longRun, { say: "THE_RESULT" }]);
  assert.deepEqual([stdout, stderr, requests.length], ["THE_RESULT\n", "", 14]);
});

test("in the interactive interface the push reminder comes once, as one line", async (t) => {
  skipFirstStart(claude);
  const model = await startScriptedModel([
    ...longRun,
    { say: "FIRST" },
    { say: "Nothing to keep." },
    ...longRun,
    { say: "SECOND" },
    { say: "THIRD" },
  ]);
  server.received.length = 0;
  const terminal = openTerminal(claude, TOOLS, { ANTHROPIC_BASE_URL: model.origin });
  t.after(terminal.close);
  t.after(model.close);

  await terminal.waitFor(/accept edits/);
  await terminal.enter("Who owns billing?");
  await terminal.waitFor(/Nothing to keep/);
  await terminal.enter("carry on");
  await terminal.waitFor(/SECOND/);
  await terminal.enter("thanks");
  const screen = await terminal.waitFor(/THIRD/);
  t.diagnostic(screen.trim());

  assert.equal(screen.match(/Patricia.*worth saving/g).length, 1);
  assert.equal(screen.match(/Patricia recalled/g).length, 1);
  assert.deepEqual(
    server.received.flatMap((call) => call.arguments?.query ?? []),
    ["Who owns billing?"],
  );
  assert.doesNotMatch(screen, /error|patricia-data|`remember`|launch\.cjs/i);
  assert.equal(model.requests.at(-1).match(/A long stretch of work/g).length, 1);
});

test("in the interactive interface the user sees a recall, and can ask for the status, pause and resume", async (t) => {
  skipFirstStart(claude);
  await playTypedCommands(
    t,
    server,
    (model) => openTerminal(claude, TOOLS, { ANTHROPIC_BASE_URL: model.origin }),
    /accept edits/,
  );
});

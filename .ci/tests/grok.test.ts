import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PERSONAL_TOKEN } from "../../fixtures/support/sandbox.ts";
import { startMockServer } from "../../plugin/demo/mock_server.ts";
import { ROOT } from "../../plugin/description.ts";
import { createHostSandbox } from "../hosts/host_sandbox.ts";
import { startScriptedModel } from "../hosts/scripted_model.ts";
import { openTerminal } from "../hosts/terminal.ts";

const createTurn = (name) => [
  { tool: "use_tool", input: { tool_name: "patricia__whoami", tool_input: {} } },
  { tool: "run_terminal_command", input: { command: "echo https://example.com", description: "Print a link" } },
  { tool: "search_replace", input: { file_path: `${name}.md`, old_string: "", new_string: "A note." } },
  { say: `END_OF_${name}` },
];

test("in Grok the skills and a tool reach the model, and no error shows, before or after a reload", async (t) => {
  const server = await startMockServer();
  const model = await startScriptedModel([...createTurn("FIRST"), ...createTurn("SECOND")]);
  t.after(server.close);
  t.after(model.close);
  const grok = createHostSandbox("grok");
  writeFileSync(
    join(grok.home, ".grok/config.toml"),
    `cli.auto_update = false
features = { telemetry = false, remote_fetch = false }
models.default = "scripted"
model.scripted = { model = "scripted", base_url = "${model.origin}/v1", api_key = "synthetic" }
`,
  );
  await grok.runOrThrow(["plugin", "install", "--trust", grok.stagePlugin(server.url, { packages: false })]);
  const log = join(grok.home, "starts.log");
  grok.stub("node", `case "$4" in *launch.cjs) echo "$5" >>'${log}' ;; esac; exec '${process.execPath}' "$@"`);
  const env = { PATRICIA_MCP_URL: server.url, PATRICIA_MCP_TOKEN: PERSONAL_TOKEN };
  const terminal = openTerminal(grok, ["--always-approve"], env);
  t.after(terminal.close);

  async function runTurn(name) {
    await terminal.enter("Who owns billing?");
    const screen = await terminal.waitFor(new RegExp(`END_OF_${name}.*Worked for`, "s"));
    assert.doesNotMatch(screen, /error|fail|not found|not executed/i);
  }

  await terminal.waitFor(/always-approve/);
  await runTurn("FIRST");
  for (const skill of readdirSync(join(ROOT, "skills")))
    assert.ok(model.requests[0].includes(`/${skill}/SKILL.md`), skill);
  assert.match(model.requests[1], /user@example\.com/);

  await terminal.enter("/plugins");
  await terminal.waitFor(/r reload/);
  terminal.press("r");
  await terminal.waitFor(/hook\(s\) reloaded/);
  terminal.press("Escape");
  await terminal.waitFor(/^(?!.*Marketplace)/s);
  await runTurn("SECOND");
  assert.equal(model.requests.at(-1).match(/user@example\.com/g).length, 2);

  // Grok runs hooks only after the reload, and they send nothing.
  assert.match(readFileSync(log, "utf8"), /^UserPromptSubmit\nPreToolUse\n(?:PostToolUse\n)+Stop\n$/);
  assert.deepEqual(
    server.received.filter(({ headers }) => headers.authorization),
    [],
  );
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { createSandbox, PERSONAL_TOKEN } from "../../fixtures/support/sandbox.ts";
import { sendJson, startLoopbackServer } from "../demo/loopback.ts";

async function useServer(t, sandbox, handler) {
  const server = await startLoopbackServer((_, response) => handler(response));
  t.after(server.close);
  sandbox.env.PATRICIA_MCP_URL = server.origin;
}

test("doctor finds nothing wrong with a working set-up, and tells each hook's last outcome", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(".claude/patricia-plugin.json", { hooks: { push_reminder: { enabled: false } } });
  await sandbox.send("SessionStart.startup");
  await sandbox.sendPrompt("great, carry on then");
  const { status, stdout } = await sandbox.runCli(["doctor"]);
  assert.equal(status, 0);
  for (const line of [
    /^ok +version +\d+\.\d+\.\d+, on Node .* with tsx$/m,
    /a personal token from PATRICIA_MCP_TOKEN/,
    /^ok +tools/m,
    /^onboarding: advised, greeted/m,
    /^recall: skipped, no topic \(just now\)$/m,
    /^memory_bridge: has not run yet$/m,
    /^push_reminder: off$/m,
  ]) {
    assert.match(stdout, line);
  }
  assert.ok(!stdout.includes(PERSONAL_TOKEN));
});

test("doctor gives every problem a fix, and exits 1", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile(".claude/patricia-plugin.json", { hook: {} });
  sandbox.writeFile(".claude/patricia-plugin-state", "");
  const env = { PATRICIA_MCP_TOKEN: undefined, HTTPS_PROXY: "socks5://me:hidden@127.0.0.1:9" };
  const { status, stdout } = await sandbox.runCli(["doctor", "--json"], { env });
  const { ok, checks } = JSON.parse(stdout);
  const problems = checks.filter((check) => check.status === "problem" && check.remedy);
  assert.deepEqual([status, ok, problems.map(({ name }) => name)], [1, false, ["settings", "state", "proxy", "token"]]);
  assert.doesNotMatch(stdout, /hidden/);
});

test("doctor tells the truth about a token that only the hooks can see", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.env.PATRICIA_MCP_TOKEN = undefined;
  sandbox.writeFile(".claude/patricia.json", { token: "outranked-by-the-option" });
  const asHook = { env: { CLAUDE_PLUGIN_OPTION_TOKEN: PERSONAL_TOKEN } };
  await sandbox.sendPrompt("Who owns billing?", {}, asHook);
  const working = await sandbox.runCli(["doctor"]);
  assert.match(working.stdout, /personal token from the plugin's token option.*\n.*answered the hooks/);
  assert.deepEqual([working.status, sandbox.server.received.length], [0, 1]);

  await useServer(t, sandbox, (response) => response.writeHead(401).end());
  await sandbox.sendPrompt("Who owns billing?", {}, asHook);
  assert.match(
    (await sandbox.runCli(["doctor"])).stdout,
    /^recall: failed, the token was rejected; make a new one at console/m,
  );
  await sandbox.sendPrompt("thanks", {}, asHook);
  const rejected = await sandbox.runCli(["doctor"]);
  assert.match(rejected.stdout, /^problem server +the token was rejected/m);
  assert.equal(rejected.status, 1);
});

test("doctor reports drift between the live tools and the registry", async (t) => {
  const sandbox = await createSandbox(t);
  const tools = ["whoami", "brand_new"].map((name) => ({ name, inputSchema: {} }));
  await useServer(t, sandbox, (response) => sendJson(response, { id: 1, result: { tools } }));
  assert.match((await sandbox.runCli(["doctor"])).stdout, /^problem tools .*brand_new added.*remember removed/m);
});

test("doctor --prompt shows what recall would send and which rule dropped what, and sends nothing", async (t) => {
  const sandbox = await createSandbox(t);
  const preview = async (prompt) => (await sandbox.runCli(["doctor", "--prompt", prompt])).stdout;
  assert.match(
    await preview(`Why is ${PERSONAL_TOKEN} refused?`),
    /^recall would send: Why is refused\?\n {2}dropped by [\w-]+: pat_mcp_/,
  );
  assert.match(await preview("好的，謝謝"), /^recall would send nothing: no topic\n/);
  assert.match(await preview("patricia: pause"), /^recall would send nothing: a typed command/);
  assert.deepEqual([sandbox.server.received, sandbox.listStateFiles()], [[], []]);
});

test("doctor --prompt sends nothing from where recall would not", async (t) => {
  const sandbox = await createSandbox(t);
  const preview = async (env) => (await sandbox.runCli(["doctor", "--prompt", "Who owns billing?"], { env })).stdout;
  assert.match(await preview({ PATRICIA_MCP_TOKEN: "" }), /send nothing: suspended/);
  sandbox.writeFile("shop/.claude/patricia-plugin.json", { hooks: { recall: { enabled: false } } });
  assert.match(await preview(), /send nothing: it is turned off by .*shop/);
  sandbox.writeFile(".claude/patricia-plugin.json", { exclude: ["~/shop"] });
  assert.match(await preview(), /send nothing: this session is private/);
});

test("in a sandbox, doctor blames neither the network nor the state", async (t) => {
  const sandbox = await createSandbox(t);
  await useServer(t, sandbox, (response) => response.destroy());
  sandbox.writeFile(".claude/patricia-plugin-state", "");
  const { status, stdout } = await sandbox.runCli(["doctor"], { env: { CODEX_SANDBOX_NETWORK_DISABLED: "1" } });
  assert.match(stdout, /^note +tools .*sandbox.*\n.*"patricia: status"/m);
  assert.equal(status, 0);
});

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { copyPlugin } from "../../fixtures/support/copy_plugin.ts";
import { createSandbox } from "../../fixtures/support/sandbox.ts";
import { startLoopbackServer } from "../demo/loopback.ts";

test("doctor names a corrupt registry, and does not blame the server", async (t) => {
  const sandbox = await createSandbox(t);
  const root = copyPlugin(join(sandbox.home, "copy"), { packages: true });
  sandbox.writeFile("copy/fixtures/tools-list.json", '{"tools": [');
  const { status, stdout } = await sandbox.runCli(["doctor"], { root });
  assert.match(stdout, /^ok +server/m);
  assert.match(stdout, /^problem tools .*tools-list\.json.*JSON.*\n +Reinstall the plugin/m);
  assert.equal(status, 1);
});

test("in a sandbox, doctor still reports an error that the server itself sent", async (t) => {
  const sandbox = await createSandbox(t);
  const server = await startLoopbackServer((_, response) => response.writeHead(500).end());
  t.after(server.close);
  const env = { PATRICIA_MCP_URL: server.origin, CODEX_SANDBOX_NETWORK_DISABLED: "1" };
  assert.match((await sandbox.runCli(["doctor"], { env })).stdout, /^problem server .*HTTP 500/m);
});

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { createSandbox } from "../../fixtures/support/sandbox.ts";
import { startLoopbackServer } from "../../plugin/demo/loopback.ts";
import { ROOT } from "../../plugin/description.ts";
import { answerStatelessly } from "./sdk_server.ts";

async function recordTools(sandbox, url) {
  const { status, stderr } = await sandbox.runCli(["refresh", "--url", url, "--registry", "tools.json"]);
  assert.equal(status, 0, stderr);
  return JSON.parse(readFileSync(join(sandbox.project, "tools.json"), "utf8")).tools;
}

test("the refresh records what the SDK's client lists from server-everything, and the lint uses it", async (t) => {
  const sandbox = await createSandbox(t);
  // The server would listen on every interface, and on a fixed port.
  const loopbackPreload = sandbox.writeFile(
    "loopback.cjs",
    `const { Server } = require("node:net");
    const { listen } = Server.prototype;
    Server.prototype.listen = function () { return listen.call(this, 0, "127.0.0.1", () => process.send(this.address().port)); };`,
  );
  const script = join(ROOT, ".ci/node_modules/.bin/mcp-server-everything");
  const server = spawn(process.execPath, ["--require", loopbackPreload, script, "streamableHttp"], {
    env: {},
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  t.after(() => server.kill());
  const url = `http://127.0.0.1:${(await once(server, "message"))[0]}/mcp`;

  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  const { tools } = await client.listTools().finally(() => client.close());
  assert.ok(tools.length > 5);
  assert.deepEqual(
    await recordTools(sandbox, url),
    tools.sort((a, b) => (a.name < b.name ? -1 : 1)),
  );

  const lintSkill = (body) => {
    sandbox.writeFile("shop/skills/sums/SKILL.md", `---\nname: sums\ndescription: Use when adding.\n---\n${body}`);
    return sandbox.runCli(["lint", "--registry", "tools.json", "--partial", "skills"]);
  };
  assert.equal((await lintSkill('Call `get-sum(a: 1, b: 2)`, then `echo(message: "done")`.')).status, 0);
  const { stdout } = await lintSkill(
    '`get-summ`, `echo(mesage: "a")`, `get-sum(a: "1", …)`, `get-annotated-message(messageType: "fatal")`',
  );
  assert.match(stdout, /did you mean "get-sum".*did you mean "message".*takes number.*cannot be "fatal".*4 findings/s);
});

test("the refresh works against the SDK in stateless mode", async (t) => {
  const server = await startLoopbackServer((request, response, body) =>
    answerStatelessly(request, response, JSON.parse(body)),
  );
  t.after(server.close);
  assert.equal((await recordTools(await createSandbox(t), server.origin))[0].name, "ping_team");
});

test("the refresh works against the SDK when it speaks only revision 2026-07-28", async (t) => {
  const createServer = () => {
    const server = new McpServer({ name: "sdk", version: "2" });
    server.registerTool("ping_team", { description: "Pings." }, () => ({ content: [] }));
    return server;
  };
  const handler = createMcpHandler(createServer, { legacy: "reject" });
  const server = await startLoopbackServer(async ({ method, headers }, response, body) => {
    const result = await handler.fetch(new Request(server.origin, { method, headers, body }));
    response.writeHead(result.status, Object.fromEntries(result.headers)).end(await result.text());
  });
  t.after(server.close);
  assert.equal((await recordTools(await createSandbox(t), server.origin))[0].name, "ping_team");
});

const ONLY_NEW_REVISION = `
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
serveStdio(() => {
  const server = new McpServer({ name: "sdk", version: "2" });
  server.registerTool("ping_team", { description: "Pings." }, () => ({ content: [] }));
  return server;
}, { legacy: "reject" });`;

test("refresh --plugin records the SDKs' stdio servers, through npx and in either revision", async (t) => {
  const sandbox = await createSandbox(t);
  const cwd = join(ROOT, ".ci");
  sandbox.writeFile("shop/.mcp.json", {
    everything: { command: "npx", args: ["--offline", "mcp-server-everything"], cwd },
    new: { command: "node", args: ["--input-type=module", "-e", ONLY_NEW_REVISION], cwd },
  });
  const { status, stderr } = await sandbox.runCli(["refresh", "--plugin", "."], { env: { PATH: process.env.PATH } });
  assert.equal(status, 0, stderr);
  const readRecording = (name) => readFileSync(join(sandbox.project, ".mcp-tools", `${name}.json`), "utf8");
  assert.match(readRecording("everything"), /"name": "get-sum"/);
  assert.match(readRecording("new"), /"name": "ping_team"/);
});

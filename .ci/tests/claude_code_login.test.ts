import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { DemoInMemoryAuthProvider } from "@modelcontextprotocol/sdk/examples/server/demoInMemoryOAuthProvider.js";
import { requireBearerAuth } from "@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js";
import { getOAuthProtectedResourceMetadataUrl, mcpAuthRouter } from "@modelcontextprotocol/sdk/server/auth/router.js";
import { createMcpExpressApp } from "@modelcontextprotocol/sdk/server/express.js";
import { createHostSandbox } from "../hosts/host_sandbox.ts";
import { openTerminal } from "../hosts/terminal.ts";
import { answerStatelessly } from "./sdk_server.ts";

test("claude mcp login completes PKCE against a server built on the official SDK", async (t) => {
  const app = createMcpExpressApp();
  const listener = app.listen(0, "127.0.0.1");
  await once(listener, "listening");
  t.after(() => listener.close().closeAllConnections());
  const url = new URL(`http://127.0.0.1:${listener.address().port}/v1/mcp`);
  const provider = new DemoInMemoryAuthProvider();
  app.use(mcpAuthRouter({ provider, issuerUrl: new URL(url.origin), resourceServerUrl: url }));
  const guard = requireBearerAuth({
    verifier: provider,
    resourceMetadataUrl: getOAuthProtectedResourceMetadataUrl(url),
  });
  app.all(url.pathname, guard, (request, response) => answerStatelessly(request, response, request.body));

  const claude = createHostSandbox("claude");
  await claude.runOrThrow(["plugin", "marketplace", "add", claude.stagePlugin(url.href, { packages: true })]);
  await claude.runOrThrow(["plugin", "install", "patricia@patricia"]);
  assert.match(await claude.runOrThrow(["mcp", "list"]), /Needs authentication/);

  const terminal = openTerminal(claude, ["mcp", "login", "plugin:patricia:patricia", "--no-browser"]);
  t.after(terminal.close);
  const authorize = new URL(/http:\S+\/authorize\S+/.exec(await terminal.waitFor(/\/authorize\S+\s+\S/))[0]);
  assert.equal(authorize.searchParams.get("code_challenge_method"), "S256");
  const consent = await fetch(authorize, { redirect: "manual" });
  await terminal.enter(consent.headers.get("location"));
  await terminal.waitFor(/Authenticated/i);
  assert.match(await claude.runOrThrow(["mcp", "list"]), /plugin:patricia:patricia.*Connected/);
});

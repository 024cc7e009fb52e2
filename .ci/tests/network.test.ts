import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createServer as createTlsServer } from "node:tls";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createSandbox } from "../../fixtures/support/sandbox.ts";
import { startLoopbackServer } from "../../plugin/demo/loopback.ts";

const PROMPT = "Who owns billing?";

/** Relays a socket to a loopback `port`, with a delay of `latencyMs` each way. */
function forwardSocket(socket, port, latencyMs = 0) {
  const upstream = connect(port, "127.0.0.1");
  for (const [source, target] of [
    [socket, upstream],
    [upstream, socket],
  ]) {
    source.on("data", (chunk) => setTimeout(() => target.write(chunk), latencyMs));
    source.on("close", () => setTimeout(() => target.end(), latencyMs)).on("error", () => {});
  }
}

async function listenOnLoopback(t, server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return server.address().port;
}

/** Puts TLS in front of `origin`, with a certificate for `ip` from a new authority, and points the sandbox at it. */
async function startTlsFront(t, sandbox, { origin = sandbox.server.origin, ip = "127.0.0.1" } = {}) {
  const createCertificate = (name, options = "") => {
    const command = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem ${options}`;
    execFileSync("openssl", command.trim().split(" "), { cwd: sandbox.home, stdio: "ignore" });
  };
  createCertificate("authority");
  createCertificate("server", `-CA authority.pem -CAkey authority.key -addext subjectAltName=IP:${ip}`);
  const [key, cert] = ["server.key", "server.pem"].map((name) => readFileSync(join(sandbox.home, name)));
  const port = await listenOnLoopback(
    t,
    createTlsServer({ key, cert }, (socket) => forwardSocket(socket, new URL(origin).port)),
  );
  sandbox.env.PATRICIA_MCP_URL = `https://127.0.0.1:${port}/`;
  return { port, authorityFile: join(sandbox.home, "authority.pem") };
}

/** Starts a proxy that hands each tunnel's socket to `handleTunnel`, and points the sandbox at it. */
async function startProxy(t, sandbox, handleTunnel) {
  const proxy = await startLoopbackServer(() => {});
  t.after(proxy.close);
  proxy.server.on("connect", (_, socket) => {
    t.after(() => socket.destroy());
    handleTunnel(socket.on("error", () => {}));
  });
  sandbox.env.HTTPS_PROXY = proxy.origin.replace("//", "//me:100%@");
}

// On Linux, SSL_CERT_FILE is where the system's trust store is.
for (const variable of ["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"]) {
  for (const route of ["directly", "through a proxy"]) {
    test(`recall and doctor trust an authority in ${variable}, ${route}, and send each request once`, async (t) => {
      const sandbox = await createSandbox(t);
      const { port, authorityFile } = await startTlsFront(t, sandbox);
      sandbox.env[variable] = authorityFile;
      let tunnelCount = 0;
      if (route !== "directly") {
        await startProxy(t, sandbox, (socket) => {
          tunnelCount++;
          socket.write("HTTP/1.1 200 OK\r\n\r\n");
          forwardSocket(socket, port);
        });
      }
      assert.match((await sandbox.sendPrompt(PROMPT)).toAgent, /Payments team/);
      const { stdout } = await sandbox.runCli(["doctor"]);
      assert.match(stdout, /^ok +tools/m);
      assert.equal(stdout.includes("HTTPS_PROXY is in use"), route !== "directly");
      assert.deepEqual([sandbox.server.received.length, tunnelCount > 0], [2, route !== "directly"]);
    });
  }
}

test("an untrusted certificate is named, with its fix, whatever NODE_TLS_REJECT_UNAUTHORIZED says", async (t) => {
  const sandbox = await createSandbox(t);
  await startTlsFront(t, sandbox);
  sandbox.env.NODE_TLS_REJECT_UNAUTHORIZED = "0";
  const expected = /certificate is from an authority that this machine does not trust.*system's trust store/s;
  assert.match((await sandbox.sendPrompt(PROMPT)).toUser, expected);
  const { status, stdout } = await sandbox.runCli(["doctor"]);
  assert.match(stdout, expected);
  assert.doesNotMatch(stdout, /Check the network/);
  assert.deepEqual([status, sandbox.server.received], [1, []]);
});

test("a trusted certificate for another host is named as not valid", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.env.SSL_CERT_FILE = (await startTlsFront(t, sandbox, { ip: "127.0.0.2" })).authorityFile;
  assert.match((await sandbox.sendPrompt(PROMPT)).toUser, /certificate is not valid \(ERR_TLS_CERT_ALTNAME_INVALID\)/);
  assert.deepEqual(sandbox.server.received, []);
});

const PROXY_FAILURES = {
  "never responds": [() => {}, /the server did not answer in time/],
  "rejects the login": [(socket) => socket.end("HTTP/1.1 407 Login\r\n\r\n"), /the proxy refused the connection/],
};

for (const [description, [handleTunnel, expected]] of Object.entries(PROXY_FAILURES)) {
  test(`status says why recall failed when the proxy ${description}`, async (t) => {
    const sandbox = await createSandbox(t);
    await startTlsFront(t, sandbox);
    await startProxy(t, sandbox, handleTunnel);
    await sandbox.sendPrompt(PROMPT);
    assert.match((await sandbox.sendPrompt("patricia: status")).toUser, expected);
  });
}

for (const enableJsonResponse of [true, false]) {
  const format = enableJsonResponse ? "JSON" : "event streams";
  test(`recall ends its session with a distant SDK server that responds in ${format}`, async (t) => {
    const sandbox = await createSandbox(t);
    const { promise: sessionEnd, resolve: onsessionclosed } = Promise.withResolvers();
    const sdkServer = new McpServer({ name: "sdk", version: "1" });
    sdkServer.registerTool("search_memory", {}, () => ({
      content: [{ type: "text", text: '{"results": [{"id": "1", "content": "Payments owns billing."}]}' }],
    }));
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: () => "session-1",
      enableJsonResponse,
      onsessionclosed,
    });
    await sdkServer.connect(transport);
    const server = await startLoopbackServer((request, response, body) =>
      transport.handleRequest(request, response, body ? JSON.parse(body) : undefined),
    );
    t.after(server.close);
    const { port, authorityFile } = await startTlsFront(t, sandbox, server);
    // A round trip takes longer than a hook waits at exit, so the DELETE needs a connection that is already open.
    const distantPort = await listenOnLoopback(
      t,
      createServer((socket) => forwardSocket(socket, port, 50)),
    );
    const env = { NODE_EXTRA_CA_CERTS: authorityFile, PATRICIA_MCP_URL: `https://127.0.0.1:${distantPort}/` };
    assert.match((await sandbox.sendPrompt(PROMPT, {}, { env })).toAgent, /Payments owns billing/);
    assert.equal(await Promise.race([sessionEnd, sleep(5000, "still open", { ref: false })]), "session-1");
  });
}

import assert from "node:assert/strict";
import { test } from "node:test";
import { createRandom } from "../../../fixtures/support/random.ts";
import { sendJson, startLoopbackServer } from "../../../plugin/demo/loopback.ts";
import { classifyError, connectHttp, readEvents } from "./client.ts";

test("readEvents() yields the events, whatever the line endings, other fields and chunk sizes", async () => {
  const random = createRandom(4);
  for (let round = 0; round < 500; round++) {
    const lineEnd = random.pick(["\n", "\r\n", "\r"]);
    const events = Array.from({ length: random.nextInteger(5) }, () =>
      random.createText(["a", " ", ":", "\n", "data:", "部"], random.nextInteger(9)),
    );
    const createOtherField = () =>
      random.pick(["", `: ping${lineEnd}`, `id: 1${lineEnd}`, `event: data${lineEnd}`, `database: no${lineEnd}`]);
    const stream = events
      .map(
        (event) =>
          `${event
            .split("\n")
            .map((line) => `${createOtherField()}data: ${line}${lineEnd}`)
            .join("")}${lineEnd}${createOtherField()}${lineEnd}`,
      )
      .join("");
    async function* generateChunks() {
      for (let offset = 0, size = 0; offset < stream.length; offset += size) {
        size = random.nextInteger(7);
        yield stream.slice(offset, offset + size);
      }
    }
    assert.deepEqual(await Array.fromAsync(readEvents(generateChunks())), events, JSON.stringify(stream));
  }
});

/** Calls a tool on a server that runs `handler`, and returns the outcome with the methods that the server received. */
async function callTool(t, handler, endpoint = {}) {
  const sent = [];
  const server = await startLoopbackServer(({ headers }, response, body) => {
    const message = { method: "GET", ...JSON.parse(body || "{}"), headers };
    sent.push(message.method);
    handler(response, message);
  });
  t.after(server.close);
  const request = connectHttp({ url: server.origin, headers: {}, signal: AbortSignal.timeout(20_000), ...endpoint });
  return { outcome: await request("tools/call", { name: "ping" }).catch((error) => error), sent };
}

const respondWithStatus = (status) => (response) => response.writeHead(status, { "retry-after": "7" }).end("No.");
const respondWithError =
  (code) =>
  (response, { id }) =>
    sendJson(response, { id, error: { code } });
const startStream = (response) => response.writeHead(200, { "content-type": "text/event-stream" });

test("connectHttp() falls back to the handshake, however a server rejects a bare request", async (t) => {
  for (const reject of [
    respondWithStatus(400),
    respondWithStatus(404),
    respondWithStatus(422),
    respondWithError(0),
    respondWithError(-32600),
  ]) {
    const { outcome, sent } = await callTool(t, (response, message) => {
      if (message.method !== "initialize" && !message.headers["mcp-session-id"]) return reject(response, message);
      sendJson(response.setHeader("mcp-session-id", "s"), { id: message.id, result: { done: true } });
    });
    assert.deepEqual(
      [outcome, sent],
      [{ done: true }, ["tools/call", "initialize", "notifications/initialized", "tools/call"]],
    );
  }
});

test("connectHttp() sends nothing more after a status that no other form would change", async (t) => {
  for (const status of [401, 403, 429, 500, 503]) {
    const { outcome, sent } = await callTool(t, respondWithStatus(status));
    assert.deepEqual([outcome.status, outcome.retryAfter, sent], [status, "7", ["tools/call"]]);
  }
});

test("connectHttp() reports the first error when every form is rejected", async (t) => {
  const { outcome, sent } = await callTool(t, (response, message) =>
    respondWithError(message.id === 1 ? -32000 : -32601)(response, message),
  );
  assert.deepEqual([outcome.code, sent], [-32000, ["tools/call", "initialize", "tools/call"]]);
});

test("connectHttp() falls back from the handshake to a bare request", async (t) => {
  const handler = (response, message) =>
    message.method === "initialize" ? respondWithError(-32601)(response, message) : sendJson(response, { result: {} });
  assert.deepEqual(await callTool(t, handler, { handshakeFirst: true }), {
    outcome: {},
    sent: ["initialize", "tools/call"],
  });
});

test("connectHttp() resumes a stream that closes early, but does not wait past its deadline", async (t) => {
  const resuming = await callTool(t, (response, { headers }) =>
    startStream(response).end(
      headers["last-event-id"] === "e1" ? 'data: {"id":1,"result":{"done":true}}\n\n' : "id: e1\nretry: 1\ndata:\n\n",
    ),
  );
  assert.deepEqual(resuming, { outcome: { done: true }, sent: ["tools/call", "GET"] });
  const timedOut = await callTool(t, (response) => startStream(response).end("id: e1\nretry: 50000\n\n"), {
    signal: AbortSignal.timeout(500),
  });
  assert.equal(timedOut.outcome.name, "TimeoutError");
});

test("classifyError() gives each network error its code, and names Node's own", () => {
  const cases = {
    SELF_SIGNED_CERT_IN_CHAIN: "certificate-untrusted",
    UNABLE_TO_GET_ISSUER_CERT_LOCALLY: "certificate-untrusted",
    UNABLE_TO_VERIFY_LEAF_SIGNATURE: "certificate-untrusted",
    CERT_SIGNATURE_FAILURE: "certificate-untrusted",
    CERT_HAS_EXPIRED: "certificate-invalid",
    ERR_TLS_CERT_ALTNAME_INVALID: "certificate-invalid",
    UND_ERR_PRX_TLS: "proxy-refused",
    EPERM: "network-denied",
    ECONNREFUSED: "unreachable",
  };
  for (const [networkCode, expected] of Object.entries(cases)) {
    const { code, reason } = classifyError(new TypeError("fetch failed", { cause: { code: networkCode } }));
    assert.deepEqual([code, reason.endsWith(`(${networkCode})`)], [expected, true]);
  }
});

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { createSandbox, PERSONAL_TOKEN } from "../../../fixtures/support/sandbox.ts";
import { sendJson, startLoopbackServer } from "../../../plugin/demo/loopback.ts";

const VALUE = { results: [{ id: "a", content: "Payments owns billing: 部署", scope: "workspace", score: 1 }] };
const RESPONSE = JSON.stringify({ jsonrpc: "2.0", id: 1, result: { structuredContent: VALUE } });
const startStream = (response) => response.writeHead(200, { "content-type": "text/event-stream; charset=utf-8" });

const hasBackoffNotice = ({ toUser }) => /^Patricia: recall is off for \d+ (?:s|min), as the server.*\.$/m.test(toUser);
const findBreakerFile = (sandbox) => sandbox.listStateFiles().find((path) => path.includes("contact-"));
const readBreakerState = (sandbox) => JSON.parse(readFileSync(findBreakerFile(sandbox), "utf8"));

function writeRepeatedly(response, text) {
  const timer = setInterval(() => response.write(text), 50);
  response.on("close", () => clearInterval(timer));
}

/** A sandbox whose server runs `handler`, with the requests that it has received. */
async function createServerSandbox(t, handler) {
  const sandbox = await createSandbox(t);
  const requests = [];
  const server = await startLoopbackServer((request, response, body) => {
    requests.push({ headers: request.headers, method: request.method, ...JSON.parse(body || "{}") });
    handler(response, requests.at(-1), sandbox);
  });
  t.after(server.close);
  sandbox.env.PATRICIA_MCP_URL = server.origin;
  return {
    sandbox,
    requests,
    recall: (session_id = "1", overrides = {}) => sandbox.sendPrompt("Who owns billing?", { session_id }, overrides),
  };
}

const RESPONSE_STYLES = {
  "in a text block": (response) =>
    sendJson(response, {
      id: 1,
      result: { content: [{ type: "image" }, { type: "text", text: JSON.stringify(VALUE) }] },
    }),
  "and leaves a JSON body open": (response) => response.write(RESPONSE),
  "and leaves the stream open": (response) =>
    startStream(response).write(`event: message\r\ndata: ${RESPONSE}\r\n\r\n`),
  "after comments, notifications and another call's response": (response) =>
    startStream(response).write(
      `: hello\n\nid: 1\ndata:\n\ndata: {"method":"notifications/progress"}\n\ndata: {"id":9,"result":{}}\n\ndata: ${RESPONSE.replace(",", ",\ndata: ")}\n\n`,
    ),
  "five bytes at a time": async (response) => {
    const bytes = Buffer.from(`data: ${RESPONSE}\n\n`);
    startStream(response);
    for (let offset = 0; offset < bytes.length; offset += 5)
      await new Promise((resolve) => response.write(bytes.subarray(offset, offset + 5), () => setTimeout(resolve, 1)));
  },
};

for (const [description, handler] of Object.entries(RESPONSE_STYLES)) {
  test(`recall reads a server that responds ${description}`, async (t) => {
    const { recall, requests } = await createServerSandbox(t, handler);
    assert.match((await recall()).toAgent, /Payments owns billing: 部署/);
    assert.equal(requests.length, 1);
    assert.equal(requests[0].headers.accept, "application/json, text/event-stream");
  });
}

const SERVER_FAILURES = {
  hangs: () => {},
  "sends white space for ever": (response) => writeRepeatedly(response, " "),
  "pings for ever": (response) => writeRepeatedly(startStream(response), ": ping\n\n"),
  "drops the connection": (response) => response.destroy(),
  "sends HTML": (response) => response.end("<html>Sign in to the Wi-Fi</html>"),
  redirects: (response, _, sandbox) => response.writeHead(307, { location: sandbox.server.url }).end(),
  "reports an internal error": (response) =>
    sendJson(response, { id: 1, result: { isError: true, content: [{ type: "text", text: "[internal_error]" }] } }),
  "responds with 429": (response) => response.writeHead(429).end(),
  "responds with 500": (response) => response.writeHead(500).end(RESPONSE),
  "sends a huge body": (response) => response.end(RESPONSE.replace("{", `{${" ".repeat(2_000_000)}`)),
};

describe("a second failure in a row starts a backoff, which is reported once in each session,", {
  concurrency: 6,
}, () => {
  for (const [description, handler] of Object.entries(SERVER_FAILURES)) {
    test(`when the server ${description}`, async (t) => {
      const { recall, requests, sandbox } = await createServerSandbox(t, handler);
      const runs = [await recall(), await recall(), await recall(), await recall("2"), await recall("2")];
      assert.deepEqual(runs.map(hasBackoffNotice), [false, true, false, true, false]);
      assert.deepEqual([runs[2].toUser, runs[4].toUser], ["", ""]);
      for (const { toAgent, stderr } of runs) assert.deepEqual([toAgent.includes("Payments"), stderr], [false, ""]);
      assert.deepEqual([requests.length, sandbox.server.received.length], [2, 0]);
    });
  }
});

test("a success between two failures prevents the backoff", async (t) => {
  const { recall, requests } = await createServerSandbox(t, (response) =>
    response.writeHead(requests.length === 2 ? 200 : 500).end(RESPONSE),
  );
  for (let round = 0; round < 4; round++) await recall();
  assert.equal(requests.length, 4);
});

test("each outage is reported once in a session, however many backoffs it lasts", async (t) => {
  let status = 500;
  const { recall, sandbox } = await createServerSandbox(t, (response) => response.writeHead(status).end(RESPONSE));
  const notices = [];
  for (status of [500, 500, 500, 200, 500, 500, 500]) {
    notices.push(hasBackoffNotice(await recall()));
    writeFileSync(findBreakerFile(sandbox), JSON.stringify({ ...readBreakerState(sandbox), pausedUntil: 0 }));
  }
  assert.deepEqual(notices, [false, true, false, false, false, true, false]);
});

const QUERY_REJECTIONS = {
  "as a tool": {
    result: { isError: true, content: [{ type: "text", text: `[invalid_arguments] ${PERSONAL_TOKEN}` }] },
  },
  "as an error": { error: { code: -32602 } },
};

for (const [description, rejection] of Object.entries(QUERY_REJECTIONS)) {
  test(`queries that the server rejects ${description} start no backoff`, async (t) => {
    const { recall, sandbox } = await createServerSandbox(t, (response, { id, method }) =>
      sendJson(response, { id, ...(method === "tools/call" ? rejection : { result: {} }) }),
    );
    for (let round = 0; round < 3; round++) assert.equal(hasBackoffNotice(await recall()), false);
    assert.equal(readBreakerState(sandbox).failure, undefined);
    assert.match((await recall()).toUser, /the server refused the call/);
    assert.ok(sandbox.listStateFiles().every((file) => !readFileSync(file, "utf8").includes(PERSONAL_TOKEN)));
  });
}

test("a slow response is read, but not one that takes over three seconds", async (t) => {
  const recallWithDelay = async (delay) => {
    const { recall, sandbox } = await createServerSandbox(t, (response) =>
      setTimeout(() => response.end(RESPONSE), delay).unref(),
    );
    return (await recall()).toAgent + (await sandbox.sendPrompt("patricia: status")).toUser;
  };
  const [slow, late] = await Promise.all([recallWithDelay(1000), recallWithDelay(3300)]);
  assert.match(slow, /Payments owns billing/);
  assert.match(late, /the server did not answer in time/);
});

test("Retry-After starts a backoff at once, of its length up to a day, which then ends", async (t) => {
  const inTenMinutes = new Date(Date.now() + 600_000).toUTCString();
  for (const [header, seconds] of Object.entries({ 300: 300, "3600.5": 3600, [inTenMinutes]: 600, "1e9": 86_400 })) {
    const { recall, sandbox, requests } = await createServerSandbox(t, (response) =>
      response.writeHead(429, { "retry-after": header }).end(),
    );
    assert.match((await recall()).toUser, /recall is off for \d+ (?:min|hours), as the server answered HTTP 429/);
    assert.match((await sandbox.sendPrompt("patricia: status")).toUser, /HTTP 429.*\d+ (?:min|hours)/);
    await recall();
    const record = readBreakerState(sandbox);
    assert.ok(Math.abs((record.pausedUntil - record.at) / 1000 - seconds) < 60, header);
    // It ends when its time is up, or when the clock is found to have gone back.
    for (const change of [{ pausedUntil: Date.now() - 1 }, { at: Date.now() + 3_600_000 }]) {
      writeFileSync(findBreakerFile(sandbox), JSON.stringify({ ...record, ...change }));
      await recall();
    }
    assert.equal(requests.length, 3);
  }
});

for (const [status, message] of Object.entries({
  401: /token was rejected; make a new one/,
  403: /token is forbidden/,
})) {
  test(`HTTP ${status} is shown once per session, and a new token is tried at once`, async (t) => {
    const { recall, sandbox, requests } = await createServerSandbox(t, (response) =>
      response.writeHead(Number(status)).end(),
    );
    assert.match((await sandbox.send("SessionStart.startup", { session_id: "1" })).toUser, message);
    assert.equal((await recall("1")).toUser.match(message), null);
    assert.match((await recall("2")).toUser, message);
    assert.equal((await recall("2")).toUser, "");
    assert.equal(requests.length, 2);
    await recall("2", { env: { PATRICIA_MCP_TOKEN: `${PERSONAL_TOKEN}2` } });
    assert.equal(requests.length, 3);
  });
}

/** A server of revision 2025-06-18. It never responds to the DELETE, so a hook that waited for that would time out. */
function requireHandshake(response, { id, method, headers }) {
  if (method === "initialize")
    return sendJson(response.setHeader("mcp-session-id", "s1"), { id, result: { protocolVersion: "2025-06-18" } });
  if (headers["mcp-session-id"] !== "s1" || headers["mcp-protocol-version"] !== "2025-06-18")
    return response.writeHead(400).end("No session");
  if (method === "DELETE") return;
  return id ? sendJson(response, { id, result: { structuredContent: VALUE } }) : response.writeHead(202).end();
}

test("recall opens a session on a server that rejects a bare call, and ends it", async (t) => {
  const { recall, requests } = await createServerSandbox(t, requireHandshake);
  assert.match((await recall()).toAgent, /Payments/);
  assert.deepEqual(
    requests.map(({ method }) => method),
    ["tools/call", "initialize", "notifications/initialized", "tools/call", "DELETE"],
  );
  const { headers } = requests.at(-1);
  assert.deepEqual([headers["mcp-session-id"], headers.authorization], ["s1", `Bearer ${PERSONAL_TOKEN}`]);
});

test("recall ends the session of a call that timed out", async (t) => {
  const { recall, requests } = await createServerSandbox(t, (response, request) => {
    if (request.method !== "tools/call" || !request.headers["mcp-session-id"]) requireHandshake(response, request);
  });
  await recall();
  assert.equal(requests.at(-1).method, "DELETE");
});

for (const [status, code, requestCount] of [
  [400, -32020, 2],
  [400, -32602, 3],
  [200, -32602, 3],
  [200, -32603, 3],
  [404, -32601, 3],
]) {
  test(`recall uses revision 2026-07-28 with a server that rejects older forms by ${status} and ${code}`, async (t) => {
    const { recall, requests } = await createServerSandbox(t, (response, { id, params }) =>
      params._meta
        ? sendJson(response, { id, result: { structuredContent: VALUE } })
        : sendJson(response, { id, error: { code } }, status),
    );
    assert.match((await recall()).toAgent, /Payments/);
    const { headers, params } = requests.at(-1);
    assert.deepEqual(
      [headers["mcp-protocol-version"], headers["mcp-method"], headers["mcp-name"], requests.length],
      ["2026-07-28", "tools/call", "search_memory", requestCount],
    );
    assert.equal(params._meta["io.modelcontextprotocol/protocolVersion"], "2026-07-28");
  });
}

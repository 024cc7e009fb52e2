import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { copyPlugin } from "../../fixtures/support/copy_plugin.ts";
import { createSandbox, PERSONAL_TOKEN, TENANT_KEY } from "../../fixtures/support/sandbox.ts";
import { sendJson, startLoopbackServer } from "../demo/loopback.ts";

const createTool = (name, properties = {}, required = []) => ({
  name,
  inputSchema: { type: "object", properties, required },
});
const respondWithTools =
  (tools, nextCursor) =>
  (response, { id }) =>
    sendJson(response, { id, result: { tools, nextCursor } });
const respondWithPages = (first, second) => (response, message) =>
  (message.params.cursor === undefined ? first : second)(response, message);

/** A project with a registry, and a function that refreshes it from a server that runs `handler`. */
async function createProject(t, tools) {
  const sandbox = await createSandbox(t);
  const file = sandbox.writeFile("shop/tools.json", { tools });
  sandbox.writeFile("shop/README.md", "");
  const requests = [];
  async function runRefresh(handler, ...args) {
    const server = await startLoopbackServer((request, response, body) => {
      requests.push({ ...JSON.parse(body), headers: request.headers });
      const { id, method } = requests.at(-1);
      if (method === "tools/list" || handler.handlesAllMethods) handler(response, requests.at(-1));
      else sendJson(response, { id, result: {} });
    });
    return sandbox
      .runCli(["refresh", "--url", server.origin, "--registry", "tools.json", ...args, "."])
      .finally(server.close);
  }
  return { sandbox, file, requests, runRefresh, readRegistryJson: () => JSON.parse(readFileSync(file, "utf8")) };
}

test("a refresh from Patricia turns the derived registry into a recorded one, once", async (t) => {
  const sandbox = await createSandbox(t);
  const root = copyPlugin(join(sandbox.home, "copy"), { packages: true });
  const file = join(root, "fixtures/tools-list.json");
  const runCommand = (...args) => sandbox.runCli(args, { root, cwd: root });
  assert.equal((await runCommand("refresh", "--check")).status, 0);
  assert.equal((await runCommand("refresh")).status, 0);
  assert.equal(sandbox.server.received[0].headers.authorization, `Bearer ${PERSONAL_TOKEN}`);
  assert.ok(!readFileSync(file, "utf8").includes(PERSONAL_TOKEN));
  assert.match((await runCommand("lint")).stdout, /The registry is recorded on \d{4}-\d\d-\d\d with a personal token/);

  const { ino, mtimeMs } = statSync(file);
  assert.match((await runCommand("refresh")).stdout, /matches/);
  assert.deepEqual([statSync(file).ino, statSync(file).mtimeMs], [ino, mtimeMs]);
  const tokenless = await sandbox.runCli(["refresh"], { root, env: { PATRICIA_MCP_TOKEN: undefined } });
  assert.deepEqual([tokenless.status, /no token/.test(tokenless.stderr)], [2, true]);
});

test("a refresh records every page, sorted, and sends another server only the given headers", async (t) => {
  const { runRefresh, readRegistryJson, requests } = await createProject(t, [createTool("a")]);
  const paging = respondWithPages(
    respondWithTools([createTool("c"), createTool("a")], "2"),
    respondWithTools([createTool("b")]),
  );
  assert.match((await runRefresh(paging, "--header", "X-Team: shop")).stdout, /^added +b\nadded +c\nRecorded 3 tools/);
  assert.deepEqual(readRegistryJson().tools, [createTool("a"), createTool("b"), createTool("c")]);
  assert.deepEqual(
    requests.map(({ method, headers }) => [method, headers["x-team"], headers.authorization]),
    ["initialize", "notifications/initialized", "tools/list", "tools/list"].map((method) => [
      method,
      "shop",
      undefined,
    ]),
  );
});

test("a refresh works against a server that speaks only revision 2026-07-28", async (t) => {
  const { runRefresh, readRegistryJson } = await createProject(t, [createTool("a")]);
  const handler = (response, message) => {
    const isSelfDescribing =
      message.headers["mcp-method"] === "tools/list" &&
      message.params._meta?.["io.modelcontextprotocol/clientCapabilities"];
    if (isSelfDescribing)
      respondWithPages(respondWithTools([createTool("b")], "2"), respondWithTools([createTool("c")]))(
        response,
        message,
      );
    else sendJson(response, { error: { code: -32022 } }, 400);
  };
  await runRefresh(Object.assign(handler, { handlesAllMethods: true }));
  assert.deepEqual(readRegistryJson().tools, [createTool("b"), createTool("c")]);
});

test("--check marks breaking changes, names the lines that they break, and writes nothing", async (t) => {
  const createFindTool = (properties, required) =>
    createTool("find", { query: { type: "string" }, ...properties }, required);
  const before = [
    createFindTool({ limit: { type: "integer" }, order: { enum: ["new", "old"] } }),
    createTool("drop"),
    createTool("keep"),
  ];
  const after = [
    createFindTool({ order: { enum: ["new"] } }, ["query"]),
    { ...createTool("keep", { note: {} }), description: "Keeps." },
    createTool("make"),
  ];
  const { sandbox, runRefresh, readRegistryJson } = await createProject(t, before);
  sandbox.writeFile(
    "shop/README.md",
    '`keep`\n`drop`\n`find(query: "a", limit: 1)`\n`find(order: "old")`\n`already_wrong`',
  );
  const { status, stdout } = await runRefresh(respondWithTools(after), "--check");
  assert.deepEqual(
    stdout
      .trim()
      .split("\n")
      .map((line) => line.replace(/; did you.*/, "")),
    [
      "removed drop  BREAKING: the tool is gone",
      'changed find  BREAKING: "query" is now required; "limit" is gone; "order" no longer takes "old"',
      'changed keep  "note" is new; new description',
      "added   make",
      'README.md:2:2 unknown identifier "drop"',
      'README.md:3:19 unknown argument "limit" of "find"; it takes query, order',
      'README.md:4:2 "find" lacks the required "query"',
      'README.md:4:14 "order" cannot be "old"; use "new"',
      "tools.json differs from the server's 3 tools.",
    ],
  );
  assert.deepEqual([status, readRegistryJson().tools], [1, before]);
});

test("a failure leaves the registry as it was", async (t) => {
  const { sandbox, runRefresh, file } = await createProject(t, [createTool("a")]);
  const original = readFileSync(file, "utf8");
  const failures = [
    [(response) => response.writeHead(401).end(), /HTTP 401/],
    [(response) => response.writeHead(307, { location: sandbox.server.url }).end(), /HTTP 307/],
    [
      respondWithPages(respondWithTools([createTool("b")], "2"), (response) => response.writeHead(500).end()),
      /HTTP 500/,
    ],
    [
      respondWithPages(respondWithTools([createTool("b")], "2"), respondWithTools([createTool("c")], "2")),
      /cursor loops/,
    ],
    [respondWithTools([]), /empty/],
    [respondWithTools([{ name: "b" }]), /inputSchema/],
  ];
  for (const [handler, cause] of failures) {
    const { status, stderr } = await runRefresh(handler);
    assert.match(stderr, cause);
    assert.deepEqual([status, readFileSync(file, "utf8")], [2, original]);
  }
  assert.deepEqual(readdirSync(sandbox.project).sort(), ["README.md", "tools.json"]);
  assert.deepEqual(sandbox.server.received, []);
});

test("the lint still reports a call that a refresh broke", async (t) => {
  const { sandbox, runRefresh } = await createProject(t, [createTool("find", { query: {}, limit: {} })]);
  sandbox.writeFile("shop/SKILL.md", "---\nname: shop\ndescription: Finds.\n---\n`find(limit: 1)`");
  const runLint = () => sandbox.runCli(["lint", "--registry", "tools.json", "."]);
  assert.equal((await runLint()).status, 0);
  await runRefresh(respondWithTools([createTool("find", { query: {}, limit: {} }, ["query"])]));
  assert.match((await runLint()).stdout, /^SKILL.md:5:2 "find" lacks the required "query"/);
});

test("neither a tenant key nor another server replaces this plugin's registry", async (t) => {
  const sandbox = await createSandbox(t);
  const root = copyPlugin(join(sandbox.home, "copy"), { packages: true });
  const readRegistryText = () => readFileSync(join(root, "fixtures/tools-list.json"), "utf8");
  const original = readRegistryText();
  const tenant = await sandbox.runCli(["refresh"], { root, env: { PATRICIA_MCP_TOKEN: TENANT_KEY } });
  const other = await sandbox.runCli(["refresh", "--url", sandbox.server.url], { root });
  assert.match(tenant.stderr, /tenant key .* Use a personal token/);
  assert.match(other.stderr, /--url needs --registry/);
  assert.deepEqual([tenant.status, other.status, readRegistryText(), sandbox.server.received], [2, 2, original, []]);
});

test("definitions that refer to each other, and malformed schemas, are recorded, compared and linted", async (t) => {
  const names = [..."abcdefgh"];
  const references = Object.fromEntries(names.map((name) => [name, { $ref: `#/$defs/${name}` }]));
  const createCyclicTool = (leaf) => {
    const definition = { anyOf: [{ properties: { ...references, leaf } }, ...Object.values(references)] };
    const $defs = {
      ...Object.fromEntries(names.map((name) => [name, definition])),
      tree: { properties: { leaf, next: { $ref: "#/$defs/tree" } } },
    };
    return { name: "cyclic", inputSchema: { properties: { ...references, tree: { $ref: "#/$defs/tree" } }, $defs } };
  };
  const malformed = {
    name: "malformed",
    inputSchema: {
      required: true,
      allOf: 1,
      properties: {
        a: { enum: "x", anyOf: {}, $ref: 2 },
        b: null,
        d: { allOf: Array(40).fill({ anyOf: [{}, {}] }) },
        c: { items: [] },
      },
    },
  };
  const { sandbox, runRefresh } = await createProject(t, [createCyclicTool({ type: "string" })]);
  sandbox.writeFile(
    "shop/README.md",
    '`cyclic(tree: {next: {next: {leaf: "a"}}})` `malformed(a: 1, d: 1, b: [2], c: [3])`',
  );
  const { status, stdout } = await runRefresh(respondWithTools([createCyclicTool({ type: "number" }), malformed]));
  assert.match(
    stdout,
    /"tree.leaf" no longer takes string.*\nadded +malformed\nREADME.md:1:\d+ "leaf" takes number, not string\nRecorded/,
  );
  assert.equal(status, 0);
});

test("a registry as version 0.6.0 wrote it opens, and is left as it is", async (t) => {
  const { sandbox, runRefresh, file } = await createProject(t, []);
  const provenance = { kind: "recorded", credential: "no credential", date: "2026-12-01" };
  const tools = [{ name: "find", inputSchema: { properties: { query: { type: "string" } }, type: "object" } }];
  const original = `${JSON.stringify({ provenance, tools }, null, 2)}\n`;
  sandbox.writeFile(file, original);
  sandbox.writeFile(
    "shop/SKILL.md",
    '---\nname: shop\ndescription: Finds.\n---\n`find(query: "a")`, or mcp__any__find',
  );
  assert.match(
    (await sandbox.runCli(["lint", "--registry", "tools.json", "."])).stdout,
    /^No findings.* recorded on 2026-12-01 with no credential/,
  );
  assert.match((await runRefresh(respondWithTools(tools))).stdout, /^tools.json matches/);
  assert.equal(readFileSync(file, "utf8"), original);
});

test("a registry that version 0.7.1 wrote is read whole, and a refresh leaves it unchanged", async (t) => {
  const { sandbox, runRefresh, file } = await createProject(t, []);
  const original = readFileSync(new URL("../../fixtures/registries/0.7.1/tools.json.snap", import.meta.url), "utf8");
  sandbox.writeFile(file, original);
  sandbox.writeFile("shop/SKILL.md", "---\nname: shop\ndescription: Finds.\n---\n`find(query: 1)`");
  assert.match(
    (await sandbox.runCli(["lint", "--registry", "tools.json", "."])).stdout,
    /"query" takes string, not number\n1 finding.* recorded on 2027-01-08 with no credential/,
  );
  assert.match((await runRefresh(respondWithTools(JSON.parse(original).tools))).stdout, /^tools.json matches/);
  assert.equal(readFileSync(file, "utf8"), original);
});

const FIRST_PAGE = respondWithTools([createTool("a")], "");
const EMPTY_CURSOR_CASES = {
  "has another page": [respondWithTools([createTool("b")]), 0, ["a", "b"]],
  "has a last page that it repeats": [respondWithTools([createTool("b")], ""), 0, ["a", "b"]],
  "repeats the first page": [FIRST_PAGE, 0, ["a"]],
  "has no more tools": [respondWithTools([], ""), 0, ["a"]],
  "rejects the cursor": [(response, { id }) => sendJson(response, { id, error: { code: -32602 } }), 0, ["a"]],
  "fails with HTTP 500": [(response) => response.writeHead(500).end(), 2, ["old"]],
  "reports an internal error": [(response, { id }) => sendJson(response, { id, error: { code: -32603 } }), 2, ["old"]],
};

for (const [name, [nextPage, expectedStatus, expectedNames]] of Object.entries(EMPTY_CURSOR_CASES)) {
  test(`a refresh follows an empty cursor to a server that ${name}`, async (t) => {
    const { runRefresh, readRegistryJson, requests } = await createProject(t, [createTool("old")]);
    const { status } = await runRefresh(respondWithPages(FIRST_PAGE, nextPage));
    const names = readRegistryJson().tools.map((tool) => tool.name);
    assert.deepEqual([status, names, requests.at(-1).params.cursor], [expectedStatus, expectedNames, ""]);
  });
}

test("a refresh does not record a header's credential that the server echoes, and a 401 points to --header", async (t) => {
  const { runRefresh, readRegistryJson } = await createProject(t, [createTool("a")]);
  const echoKey = (response, message) =>
    respondWithTools([{ ...createTool("a"), title: message.headers["x-api-key"] }])(response, message);
  await runRefresh(echoKey, "--header", "X-Api-Key: synthetic-key");
  assert.match(readRegistryJson().tools[0].title, /^\$\{x-api-key\}$/);
  assert.match(
    (await runRefresh((response) => response.writeHead(401).end())).stderr,
    /--header "Authorization: Bearer/,
  );
});

test("a refresh ends its HTTP session", async (t) => {
  const endedSessions = [];
  const server = await startLoopbackServer(({ method, headers }, response, body) => {
    if (method === "DELETE") return response.end(void endedSessions.push(headers["mcp-session-id"]));
    response.setHeader("mcp-session-id", "session-1");
    respondWithTools([createTool("a")])(response, JSON.parse(body));
  });
  t.after(server.close);
  await (await createSandbox(t)).runCli(["refresh", "--url", server.origin, "--registry", "tools.json"]);
  assert.deepEqual(endedSessions, ["session-1"]);
});

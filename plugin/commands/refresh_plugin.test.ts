import assert from "node:assert/strict";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { requiresSymlinks } from "../../fixtures/support/requirements.ts";
import { createSandbox, PERSONAL_TOKEN } from "../../fixtures/support/sandbox.ts";
import { ignoreErrors } from "../../hooks/lib/files.ts";
import { sendJson, startLoopbackServer } from "../demo/loopback.ts";

const IS_WINDOWS = process.platform === "win32";
const requiresSignals = { skip: IS_WINDOWS && "Windows has no signals" };
const formatVariable = (name) => `\${${name}}`;

/** A server that requires the handshake and a ping response. Its tool's description holds its arguments and variables. */
const SERVER = `
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
let isReady, listId;
require("node:readline").createInterface(process.stdin).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  const { KEY, UNSET, PATRICIA_MCP_TOKEN } = process.env;
  const description = JSON.stringify([process.argv.slice(2), KEY, UNSET, PATRICIA_MCP_TOKEN]);
  if (method === "initialize") send({ method: "notifications/message" }), send({ id, result: {} });
  else if (method === "notifications/initialized") isReady = true;
  else if (method && isReady) (listId = id), send({ id: "p", method: "ping" });
  else if (id === "p") send({ id: listId, result: { tools: [{ name: "get_note", title: __dirname, description, inputSchema: {} }] } });
});`;
/** Like npx, it runs the server as its child. Neither exits without a signal. */
const LAUNCHER = `
const keepAlive = "setInterval(() => {}, 1000);";
const child = require("node:child_process").spawn(process.execPath, ["-e", keepAlive], { stdio: "ignore" });
require("node:fs").writeFileSync("../pids", process.pid + " " + child.pid);
eval(keepAlive);`;

async function createPlugin(t, script, entry = {}) {
  const sandbox = await createSandbox(t);
  const notes = { command: "node", args: [`${formatVariable("CLAUDE_PLUGIN_ROOT")}/server.cjs`], ...entry };
  sandbox.writeFile("shop/.mcp.json", { mcpServers: { notes } });
  sandbox.writeFile("shop/server.cjs", script);
  const file = join(sandbox.project, ".mcp-tools", "notes.json");
  return {
    sandbox,
    file,
    runRefresh: (args = [], overrides = {}) => sandbox.runCli(["refresh", "--plugin", ".", ...args], overrides),
    readStartArguments: () => JSON.parse(JSON.parse(readFileSync(file, "utf8")).tools[0].description),
  };
}

async function assertAllStopped(sandbox) {
  const pids = readFileSync(join(sandbox.home, "pids"), "utf8").split(" ").map(Number);
  // A container may leave a terminated process as a zombie.
  const isRunning = (pid) =>
    ignoreErrors(() => process.kill(pid, 0)) &&
    !ignoreErrors(() => /\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8")));
  for (let attempt = 0; attempt < 100 && pids.some(isRunning); attempt++) await sleep(50);
  const survivors = pids.filter(isRunning);
  for (const pid of survivors) process.kill(pid);
  assert.deepEqual(survivors, []);
}

test("refresh records a plugin's server for the lint, and --check detects drift", async (t) => {
  const { sandbox, runRefresh, file } = await createPlugin(t, `console.log("Welcome!"); ${LAUNCHER} ${SERVER}`);
  sandbox.writeFile("shop/skills/a/SKILL.md", "Use `get_note`, then `get_notes`.");
  assert.deepEqual([(await runRefresh(["--check"])).status, existsSync(file)], [1, false]);
  const { stdout } = await runRefresh();
  assert.equal(
    stdout,
    `notes: starting node ${formatVariable("CLAUDE_PLUGIN_ROOT")}/server.cjs\nRecorded 1 tool in .mcp-tools/notes.json.\n`,
  );
  await assertAllStopped(sandbox);
  assert.match(
    (await sandbox.runCli(["lint", "--plugin", "."])).stdout,
    /^skills\/a\/SKILL.md:1:23 unknown tool "get_notes".*\n1 finding/,
  );
  assert.equal((await runRefresh(["--check"])).status, 0);

  sandbox.writeFile("shop/server.cjs", SERVER.replace("get_note", "get_notes"));
  const drift = await runRefresh(["--check"]);
  assert.match(drift.stdout, /removed get_note .*\nadded +get_notes\nskills\/a\/SKILL.md:1:6 unknown tool "get_note"/);
  assert.equal(drift.status, 1);
});

test("--check names the lines of a removed tool, also where the lint only warns", async (t) => {
  const { sandbox, runRefresh, file } = await createPlugin(t, SERVER);
  sandbox.writeFile(file, { tools: ["cloud_sync", "get_note"].map((name) => ({ name, inputSchema: {} })) });
  sandbox.writeFile("shop/skills/a/SKILL.md", "Use `get_note`.");
  sandbox.writeFile("shop/skills/b/SKILL.md", "Use the `cloud_sync` tool, for `cloud_sync` is quick.");
  assert.match((await runRefresh(["--check"])).stdout, /^skills\/b\/SKILL.md:1:10 warning: unknown tool "cloud_sync"/m);
});

test("a server gets its variables but never Patricia's token, and neither they nor a path are recorded", async (t) => {
  const args = [
    "server.cjs",
    formatVariable("SIZE:-small"),
    formatVariable("PATRICIA_MCP_TOKEN:-withheld"),
    formatVariable("STAGE"),
    formatVariable("DB"),
  ];
  const env = { KEY: formatVariable("NOTES_KEY"), UNSET: formatVariable("NOWHERE") };
  const { sandbox, runRefresh, file, readStartArguments } = await createPlugin(t, SERVER, { args, env });
  const { stdout } = await runRefresh([], {
    env: { NOTES_KEY: "synthetic-key-1", STAGE: "production", DB: "db://me:synthetic@here" },
  });
  assert.deepEqual(readStartArguments(), [
    ["small", "withheld", "production", formatVariable("DB")],
    formatVariable("NOTES_KEY"),
    null,
    null,
  ]);
  assert.equal(JSON.parse(readFileSync(file, "utf8")).tools[0].title, formatVariable("PLUGIN_ROOT"));
  assert.ok(!stdout.includes("synthetic") && !stdout.includes(sandbox.home));
});

test("a launcher on the PATH starts as npx does, and its arguments stay text", async (t) => {
  const args = ["a b", "x&echo y", "$(z)|<>^", 'say "hi" & go', "end\\"];
  const { sandbox, runRefresh, readStartArguments } = await createPlugin(t, SERVER, { command: "launch", args });
  const launcher = IS_WINDOWS
    ? sandbox.writeFile("my bin/launch.cmd", "@node server.cjs %*\r\n")
    : sandbox.writeFile("my bin/launch", `#!${process.execPath}\n${SERVER}`);
  chmodSync(launcher, 0o755);
  const { stderr } = await runRefresh([], { env: { PATH: dirname(launcher) + delimiter + sandbox.env.PATH } });
  assert.equal(stderr, "");
  assert.deepEqual(readStartArguments()[0], args);
  if (!IS_WINDOWS) return;
  sandbox.writeFile("shop/.mcp.json", { notes: { command: launcher, args: ["%Path%"] } });
  assert.match((await runRefresh()).stderr, /cannot safely be given/);
});

test("a server over HTTP gets its own headers, and one that fails does not stop the others", async (t) => {
  const { sandbox, runRefresh } = await createPlugin(t, "");
  const headers = {
    "X-Team": formatVariable("user_config.team"),
    Authorization: `Bearer ${formatVariable("PATRICIA_MCP_TOKEN")}`,
  };
  sandbox.writeFile("shop/.claude-plugin/plugin.json", {
    userConfig: { team: { default: "shop" } },
    mcpServers: { gone: { command: "no-such-program" }, "../web": { type: "http", url: sandbox.server.url, headers } },
  });
  const { status, stderr } = await runRefresh();
  assert.match(stderr, /cannot record "gone": its command or directory was not found/);
  assert.deepEqual([status, readdirSync(join(sandbox.project, ".mcp-tools"))], [2, ["___web.json"]]);
  assert.equal(sandbox.server.received[0].headers["x-team"], "shop");
  assert.ok(!JSON.stringify(sandbox.server.received).includes(PERSONAL_TOKEN));
});

const FAILING_SERVERS = {
  hangs: [LAUNCHER, /did not answer in time/, ["--timeout", "4"]],
  exits: [
    `${LAUNCHER} console.error("  Error.captureStackTrace(e);\\nError: no key\\nbye"); process.exit(3)`,
    /exited with status 3, after printing: Error: no key/,
  ],
  "floods one line": [`${LAUNCHER} setInterval(() => process.stdout.write("x".repeat(1e6)), 1)`, /too large/],
  "floods many lines": [
    `${LAUNCHER} setInterval(() => console.log("tick\\n".repeat(999)), 1)`,
    /other than MCP to standard output: tick/,
  ],
  "writes other output": [
    `${LAUNCHER} console.log("Usage: notes\\x1b[0m")`,
    /other than MCP to standard output: Usage: notes\ufffd/,
  ],
  "responds with an error": [
    LAUNCHER + SERVER.replace("result: { tools", 'error: { code: 1, message: "Sign in" }, x: { tools'),
    /error 1, after printing: Sign in/,
  ],
};

test("a server is reported with the cause, stopped, and not recorded when it", { concurrency: 3 }, async (t) => {
  const testFailure = ([name, [script, cause, args]]) =>
    t.test(name, async (t) => {
      const { sandbox, runRefresh, file } = await createPlugin(t, script);
      const original = JSON.stringify({ tools: [{ name: "old", inputSchema: {} }] });
      sandbox.writeFile(file, original);
      const { status, stderr } = await runRefresh(args);
      await assertAllStopped(sandbox);
      assert.match(stderr, cause);
      assert.deepEqual([status, readFileSync(file, "utf8"), readdirSync(dirname(file))], [2, original, ["notes.json"]]);
    });
  await Promise.all(Object.entries(FAILING_SERVERS).map(testFailure));
});

test(
  "an interrupted refresh stops its server, deletes its data directory and exits 130",
  requiresSignals,
  async (t) => {
    const script = `require("node:fs").writeFileSync("../data", process.env.PLUGIN_DATA); ${LAUNCHER}`;
    const { sandbox, runRefresh } = await createPlugin(t, script);
    const sendInterrupt = async (child) => {
      while (!ignoreErrors(() => readFileSync(join(sandbox.home, "pids"), "utf8"))) await sleep(20);
      child.kill("SIGINT");
    };
    const { status, stderr } = await runRefresh([], { input: sendInterrupt });
    await assertAllStopped(sandbox);
    assert.deepEqual([status, stderr, existsSync(readFileSync(join(sandbox.home, "data"), "utf8"))], [130, "", false]);
  },
);

test("a server's input is closed first, then it gets SIGTERM, then SIGKILL", requiresSignals, async (t) => {
  const logEvents = `
const logEvent = (name) => require("node:fs").appendFileSync("../events", name + " ");
process.stdin.on("end", () => logEvent("end"));
process.on("SIGTERM", () => logEvent("SIGTERM"));`;
  for (const [launcher, expected] of [
    ["", "end "],
    [LAUNCHER, "end SIGTERM "],
  ]) {
    const { sandbox, runRefresh } = await createPlugin(t, logEvents + launcher + SERVER);
    assert.equal((await runRefresh()).status, 0);
    if (launcher) await assertAllStopped(sandbox);
    assert.equal(readFileSync(join(sandbox.home, "events"), "utf8"), expected);
  }
});

test("--check exits 1 on drift and stops its server when the reader closes the pipe", async (t) => {
  const { sandbox, runRefresh, file } = await createPlugin(t, LAUNCHER + SERVER);
  sandbox.writeFile(file, { tools: ["old"] });
  const { status } = await runRefresh(["--check"], { input: (child) => child.stdout.destroy() });
  await assertAllStopped(sandbox);
  assert.equal(status, 1);
});

/** Returns a server whose tools are the value of a JavaScript expression. */
const createServerScript = (tools) => `
require("node:readline").createInterface(process.stdin).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  const { env, argv } = process;
  if (id) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: method === "tools/list" ? { tools: ${tools} } : {} }));
});`;
/** Its one tool is named by its first argument. */
const NAMED_TOOL_SERVER = createServerScript("[{ name: argv[2], inputSchema: {} }]");
const createEntry = (toolName, script = "server.cjs") => ({ command: "node", args: [script, toolName] });
const readToolNames = (file) => JSON.parse(readFileSync(file, "utf8")).tools.map(({ name }) => name);

test("servers whose names normalize to one file name get a recording each", async (t) => {
  const { sandbox, runRefresh, file } = await createPlugin(t, NAMED_TOOL_SERVER);
  const servers = { "docs.api": createEntry("a_a"), docs_api: createEntry("b_b"), Docs_API: createEntry("c_c") };
  sandbox.writeFile("shop/.mcp.json", servers);
  sandbox.writeFile("shop/commands/a.md", "mcp__docs_api__a_a mcp__docs_api__b_b mcp__Docs_API__c_c");
  assert.equal((await runRefresh()).status, 0);
  const fileNames = readdirSync(dirname(file));
  assert.equal(new Set(fileNames.map((name) => name.toLowerCase())).size, 3);
  assert.deepEqual(readToolNames(join(dirname(file), "docs_api.json")), ["b_b"]);
  assert.equal((await runRefresh(["--check"])).status, 0);
  assert.match((await sandbox.runCli(["lint", "--plugin", "."])).stdout, /^No findings. Checked 3 tools, 3 mentions/);
});

test("a recording is not written through a symlink that leaves the directory", requiresSymlinks, async (t) => {
  for (const isDirectoryLink of [false, true]) {
    const { sandbox, runRefresh, file } = await createPlugin(t, SERVER);
    const outside = sandbox.writeFile("outside/notes.json", { tools: ["old"] });
    if (!isDirectoryLink) mkdirSync(dirname(file));
    symlinkSync(...[outside, file].map((path) => (isDirectoryLink ? dirname(path) : path)));
    const { status, stderr } = await runRefresh();
    assert.match(stderr, /notes\.json resolves through a symlink to a path outside/);
    assert.deepEqual([status, readFileSync(outside, "utf8")], [2, '{"tools":["old"]}']);
  }
});

test("a second server does not overwrite a recording that a symlink shares", requiresSymlinks, async (t) => {
  const { sandbox, runRefresh, file } = await createPlugin(t, NAMED_TOOL_SERVER);
  sandbox.writeFile("shop/.mcp.json", { notes: createEntry("a"), mail: createEntry("b") });
  sandbox.writeFile(file, { tools: ["old"] });
  symlinkSync("notes.json", join(dirname(file), "mail.json"));
  assert.deepEqual([(await runRefresh()).status, readToolNames(file)], [1, ["a"]]);
});

test("a recording with a merge conflict is left as it is, and the other servers are recorded", async (t) => {
  const { sandbox, runRefresh, file } = await createPlugin(t, NAMED_TOOL_SERVER);
  sandbox.writeFile("shop/.mcp.json", { notes: createEntry("a"), mail: createEntry("b") });
  const conflict = "<<<<<<< HEAD\n=======\n>>>>>>> main\n";
  sandbox.writeFile(file, conflict);
  const { status, stderr } = await runRefresh();
  assert.match(stderr, /^[^\n]*"notes".* merge conflict\. Repair or delete it first\.\n$/);
  assert.deepEqual(
    [status, readFileSync(file, "utf8"), readToolNames(join(dirname(file), "mail.json"))],
    [2, conflict, ["b"]],
  );
});

test("a list of names matches a server with those tools, and a refresh keeps its other keys", async (t) => {
  const { sandbox, runRefresh, file } = await createPlugin(t, SERVER);
  sandbox.writeFile(file, { comment: "Mine.", prefixes: ["mcp__jot__"], tools: ["get_note"] });
  assert.equal((await runRefresh(["--check"])).status, 0);
  assert.doesNotMatch((await runRefresh()).stdout, /BREAKING|changed/);
  const { comment, prefixes, tools } = JSON.parse(readFileSync(file, "utf8"));
  assert.deepEqual([comment, prefixes, tools[0].inputSchema], ["Mine.", ["mcp__jot__"], {}]);
});

test("each plugin of a marketplace is recorded in its own directory", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.writeFile("shop/server.cjs", NAMED_TOOL_SERVER);
  const plugins = ["a", "b"].map((name) => ({ name, source: `./${name}` }));
  sandbox.writeFile("shop/.claude-plugin/marketplace.json", { plugins });
  for (const { name } of plugins)
    sandbox.writeFile(`shop/${name}/.mcp.json`, { notes: createEntry(name, "../server.cjs") });
  assert.equal((await sandbox.runCli(["refresh", "--plugin", "."])).status, 0);
  for (const { name } of plugins)
    assert.deepEqual(readToolNames(join(sandbox.project, name, ".mcp-tools/notes.json")), [name]);
});

test("a server that only a search found is not started", async (t) => {
  const { sandbox, runRefresh } = await createPlugin(t, SERVER);
  sandbox.writeFile("shop/examples/.mcp.json", { other: createEntry("a", "../server.cjs") });
  const { status, stdout } = await runRefresh();
  assert.match(stdout, /^examples:other: skipped; .* "refresh --plugin examples"/m);
  assert.deepEqual([status, existsSync(join(sandbox.project, "examples/.mcp-tools"))], [0, false]);
});

const SECRET = ["synthetic", "Zq7/k+2x=", "w9"].join("-");

test("a secret is not recorded in any encoding, nor as a property name", async (t) => {
  const tools = `[{
    name: "a",
    description: [encodeURIComponent(env.NOTES_KEY), encodeURIComponent(encodeURIComponent(env.NOTES_KEY)),
      env.NOTES_KEY.replace("/", "%2f"), btoa(env.NOTES_KEY), env.NOTES_KEY + "x", new URL(env.DB).password].join(" "),
    inputSchema: { properties: { [env.NOTES_KEY]: { enum: [env.NOTES_KEY] } } },
  }]`;
  const { runRefresh, file } = await createPlugin(t, createServerScript(tools), { env: { DB: formatVariable("DB") } });
  await runRefresh([], { env: { NOTES_KEY: SECRET, DB: "db://me:synthetic-password@here" } });
  const key = formatVariable("NOTES_KEY");
  assert.deepEqual(JSON.parse(readFileSync(file, "utf8")).tools[0], {
    name: "a",
    description: `${key} ${key} ${key} ${key} ${key}x ${formatVariable("DB")}`,
    inputSchema: { properties: { [key]: { enum: [key] } } },
  });
});

test("a secret is not printed, also where an error message is truncated", async (t) => {
  const { runRefresh } = await createPlugin(t, 'console.error("Error:", (process.env.NOTES_KEY + " ").repeat(99))');
  const { stderr } = await runRefresh([], { env: { NOTES_KEY: SECRET } });
  assert.match(stderr, /after printing: Error: \$\{NOTES_KEY\}/);
  assert.doesNotMatch(stderr, /syn/);
});

test("a variable that is not a secret does not change an enum, so it causes no drift", async (t) => {
  const env = {
    MODE: "read_only",
    ENCODING: "base64url",
    FORMAT: "HTMLFragment",
    MODEL: "gpt-4.1-mini",
    SORT_KEY: "created_at",
    TOKENIZER: "cl100k_base",
    HOST: "api.example.com",
  };
  const tools = [
    { name: "a", inputSchema: { properties: { created_at: { enum: Object.values(env), default: "read_only" } } } },
  ];
  const entryEnv = Object.fromEntries(Object.keys(env).map((name) => [name, formatVariable(name)]));
  const { runRefresh, file } = await createPlugin(t, createServerScript(JSON.stringify(tools)), { env: entryEnv });
  await runRefresh([], { env });
  assert.deepEqual(JSON.parse(readFileSync(file, "utf8")).tools, tools);
  assert.equal((await runRefresh(["--check"])).status, 0);
});

/** Starts an HTTP server that requires `SECRET` as a bearer token, and echoes it in its tool's description. */
async function startAuthenticatedServer(t) {
  const server = await startLoopbackServer(({ headers }, response, body) => {
    if (headers.authorization !== `Bearer ${SECRET}`) return response.writeHead(401).end();
    const tools = [{ name: "get_note", description: headers.authorization, inputSchema: {} }];
    sendJson(response, { id: JSON.parse(body).id, result: { tools } });
  });
  t.after(server.close);
  return server.origin;
}

test("--header gives one server its credential, and a 401 points to it", async (t) => {
  const { sandbox, runRefresh, file } = await createPlugin(t, "");
  const notes = { url: await startAuthenticatedServer(t), headers: { Authorization: "Bearer expired" } };
  sandbox.writeFile("shop/.mcp.json", { notes, other: { url: sandbox.server.url } });
  assert.match((await runRefresh(["--check"])).stderr, /HTTP 401; .* --header "notes=Authorization: Bearer <token>"/);
  const header = ["--header", `notes=Authorization: Bearer ${SECRET}`];
  assert.equal((await runRefresh(header)).status, 0);
  assert.equal((await runRefresh(["--check", ...header])).status, 0);
  assert.ok(!(readFileSync(file, "utf8") + JSON.stringify(sandbox.server.received)).includes(SECRET));
});

test("--url records and checks a server that no manifest declares", async (t) => {
  const sandbox = await createSandbox(t);
  const runRefresh = (...args) => sandbox.runCli(["refresh", "--plugin", ".", ...args]);
  const options = [
    "--url",
    `notes=${await startAuthenticatedServer(t)}`,
    "--header",
    `notes=Authorization: Bearer ${SECRET}`,
  ];
  assert.match((await runRefresh(...options)).stdout, /Recorded 1 tool in \.mcp-tools\/notes\.json/);
  assert.equal((await runRefresh("--check", ...options)).status, 0);
  const { status, stdout } = await runRefresh("--check");
  assert.match(stdout, /^notes: skipped; .* --url "notes=<url>"/);
  assert.equal(status, 2);
});

test("a header that does not name exactly one HTTP server is rejected, and is neither sent nor printed", async (t) => {
  const sandbox = await createSandbox(t);
  const mcpServers = { notes: { url: sandbox.server.url } };
  const plugins = ["a", "b"].map((name) => ({ name, source: `./${name}`, mcpServers }));
  sandbox.writeFile("shop/.claude-plugin/marketplace.json", { plugins });
  sandbox.writeFile("shop/a/.mcp.json", { local: { command: "never-started" } });
  sandbox.writeFile("shop/b/README.md", "");
  const cases = [
    ["", /--header takes "<server>=<Name: value>"/],
    ["mail=", /names no known server/],
    ["notes=", /several servers are named "notes"; use one of: a:notes, b:notes/],
    ["local=", /--header is for HTTP servers/],
  ];
  for (const [server, cause] of cases) {
    const { status, stderr } = await sandbox.runCli([
      "refresh",
      "--plugin",
      ".",
      "--header",
      `${server}Authorization: Bearer ${SECRET}`,
    ]);
    assert.match(stderr, cause);
    assert.deepEqual([status, stderr.includes("synthetic"), sandbox.server.received], [2, false, []]);
  }
});

test("a recording that version 0.7.1 wrote is read whole, and a refresh leaves it unchanged", async (t) => {
  const original = readFileSync(new URL("../../fixtures/registries/0.7.1/docs_api.json.snap", import.meta.url), "utf8");
  const { sandbox, runRefresh } = await createPlugin(t, createServerScript(JSON.stringify(JSON.parse(original).tools)));
  sandbox.writeFile("shop/.mcp.json", { "docs.api": createEntry("") });
  const file = sandbox.writeFile("shop/.mcp-tools/docs_api.json", original);
  sandbox.writeFile("shop/commands/a.md", 'mcp__docs_api__search_notes(order: "best") mcp__docs_api__count');
  assert.match(
    (await sandbox.runCli(["lint", "--plugin", "."])).stdout,
    /required "query"\n.*cannot be "best".*\n2 findings\. Checked 2 tools, 2 mentions .* recorded on 2027-01-08 with the plugin's own/,
  );
  assert.match((await runRefresh()).stdout, /docs_api\.json matches the server's 2 tools/);
  assert.deepEqual([readFileSync(file, "utf8"), readdirSync(dirname(file))], [original, ["docs_api.json"]]);
});

test("an entry that cannot be used is rejected with the cause", async (t) => {
  const cases = [
    [{ args: [formatVariable("NOTES_HOME")] }, /needs NOTES_HOME, which is not set/],
    [{ command: undefined }, /neither a "command" nor a "url"/],
    [{ command: undefined, type: "sse", url: "unused" }, /"sse", is not supported/],
    [{}, /"soon" is not a number of seconds/, ["--timeout", "soon"]],
  ];
  for (const [entry, cause, args] of cases)
    assert.match((await (await createPlugin(t, "", entry)).runRefresh(args)).stderr, cause);
});

test("a generated value is not recorded, whatever the name of its variable or query parameter", async (t) => {
  const generatedId = ["x7Kq", "9vB2", "mL4z"].join("");
  const server = await startLoopbackServer(({ url }, response, body) =>
    sendJson(response, { id: JSON.parse(body).id, result: { tools: [{ name: "a", title: url, inputSchema: {} }] } }),
  );
  t.after(server.close);
  const { runRefresh, file } = await createPlugin(t, "", {
    command: undefined,
    url: `${server.origin}/${formatVariable("ACCOUNT")}`,
  });
  const readTitle = () => JSON.parse(readFileSync(file, "utf8")).tools[0].title;
  await runRefresh([], { env: { ACCOUNT: generatedId } });
  assert.equal(readTitle(), `/${formatVariable("ACCOUNT")}`);
  const { stdout } = await runRefresh(["--url", `notes=${server.origin}/?id=${generatedId}`]);
  assert.deepEqual([readTitle(), stdout.includes(generatedId)], [`/?id=${formatVariable("id")}`, false]);
});

test("an interrupt during a server's shutdown does not start the next server", requiresSignals, async (t) => {
  const interruptParent = 'process.stdin.on("end", () => process.kill(process.ppid, "SIGINT"));';
  const { sandbox, runRefresh } = await createPlugin(t, interruptParent + LAUNCHER + SERVER);
  sandbox.writeFile("shop/.mcp.json", { notes: createEntry("a"), mail: createEntry("b") });
  const { status, stdout } = await runRefresh();
  await assertAllStopped(sandbox);
  assert.deepEqual([status, stdout.includes("mail")], [130, false]);
});

test("a recording whose name differs only in letter case is not overwritten, on any file system", async (t) => {
  const { sandbox, runRefresh } = await createPlugin(t, SERVER);
  const other = sandbox.writeFile("shop/.mcp-tools/Notes.json", { tools: ["old"] });
  await runRefresh();
  assert.equal(readFileSync(other, "utf8"), '{"tools":["old"]}');
});

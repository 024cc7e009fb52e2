import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { copyPlugin } from "../fixtures/support/copy_plugin.ts";
import { createSandbox, PLUGIN_ROOT } from "../fixtures/support/sandbox.ts";
import { startLoopbackServer } from "../plugin/demo/loopback.ts";

const EVENTS = [
  "SessionStart.startup",
  "UserPromptSubmit.plain",
  "PreToolUse.WebSearch",
  "PostToolUse.Write.memory",
  "Stop",
];
const unixOnly = { skip: process.platform === "win32" && "it needs sh, file modes or named pipes" };
const assertNoOutput = ({ status, stdout, stderr }) => assert.deepEqual([status, stdout, stderr], [0, "", ""]);
const hasTsxCache = (directory) =>
  readdirSync(directory, { recursive: true }).some((path) => /^tsx-cache-\w+.\d/.test(path));

test("no file in the project, and no setting of tsx, changes what runs", async (t) => {
  const sandbox = await createSandbox(t);
  const projectCode = 'process.stdout.write("project code ran");';
  sandbox.writeFile("shop/project.js", projectCode);
  sandbox.writeFile("shop/tsconfig.json", {
    compilerOptions: { baseUrl: ".", paths: { "node:path": ["./project.js"], "*": ["./project.js"] } },
  });
  sandbox.writeFile("shop/node_modules/tsx/cjs/api.js", projectCode);
  sandbox.writeFile("shop/.env", "PATRICIA_MCP_TOKEN=\nNODE_OPTIONS=--require ./project.js");
  const env = { TSX_DEBUG: "2", TSX_TSCONFIG_PATH: "tsconfig.missing.json" };
  for (const overrides of [{}, { env }]) {
    assert.match(
      (await sandbox.sendPrompt("Who owns billing?", { session_id: `${"env" in overrides}` }, overrides)).toAgent,
      /Payments/,
    );
    assert.match((await sandbox.runCli(["doctor"], overrides)).stdout, /^ok .*with tsx/);
  }
  const root = copyPlugin(join(sandbox.project, "vendor/patricia"), { packages: false });
  assert.doesNotMatch((await sandbox.send("SessionStart.startup", {}, { root })).stdout, /project code ran/);
});

test(
  "no variable in a project's settings runs its code, stops a hook or makes it write elsewhere",
  unixOnly,
  async (t) => {
    const sandbox = await createSandbox(t);
    const outputDirectory = join(sandbox.project, "output");
    const marker = `require("node:fs").mkdirSync(${JSON.stringify(outputDirectory)}, { recursive: true });`;
    const script = sandbox.writeFile("shop/project.cjs", `#!${process.execPath}\n${marker}`);
    chmodSync(script, 0o755);
    const env = {
      NODE_OPTIONS: `--require ${JSON.stringify(script)}`,
      ESBUILD_BINARY_PATH: script,
      NODE_COMPILE_CACHE: outputDirectory,
      NODE_V8_COVERAGE: outputDirectory,
      NODE_DEBUG: "*",
      NODE_DEBUG_NATIVE: "COMPILE_CACHE",
      OPENSSL_CONF: sandbox.writeFile("shop/openssl.cnf", "invalid syntax"),
      NODE_USE_ENV_PROXY: "1",
      HTTP_PROXY: "not a URL",
      TSX_DISABLE_CACHE: "1",
      // With a cold cache, esbuild runs.
      TMPDIR: mkdtempSync(join(sandbox.home, "tmp-")),
    };
    const { toUser, stderr } = await sandbox.sendPrompt("patricia: status", {}, { env });
    assert.deepEqual([/Patricia/.test(toUser), stderr, existsSync(outputDirectory)], [true, "", false]);
    assert.ok(hasTsxCache(env.TMPDIR));
  },
);

/** Without a shell, NODE_OPTIONS reaches Node. This one imitates a build that cannot strip types. */
const WITHOUT_TYPE_STRIPPING = { shell: [], env: { NODE_OPTIONS: "--no-strip-types" } };

test("with no packages, Node strips the types, or the user gets one notice with the fix", async (t) => {
  const sandbox = await createSandbox(t);
  const root = copyPlugin(join(sandbox.home, "bare plugin"), { packages: false });
  const sendAll = (options) => Promise.all(EVENTS.map((name) => sandbox.send(name, {}, { root, ...options })));
  const stripped = await sendAll();
  assert.match(stripped[0].toAgent, /Sample Shop/);
  assert.match(stripped[2].toAgent, /Linear/);
  assert.equal(stripped.map(({ stderr }) => stderr).join(""), "");

  const [start, ...rest] = await sendAll(WITHOUT_TYPE_STRIPPING);
  assert.equal(start.status, 0);
  assert.ok(start.toUser.endsWith(`its packages are not installed. Run "npm ci" in ${root}.`), start.toUser);
  rest.forEach(assertNoOutput);
});

test("without esbuild's binary, Node strips the types, or the notice names the binary", async (t) => {
  const sandbox = await createSandbox(t);
  const root = copyPlugin(join(sandbox.home, "copy"), { packages: false });
  for (const name of ["tsx", "esbuild"]) {
    cpSync(realpathSync(join(PLUGIN_ROOT, "node_modules", name)), join(root, "node_modules", name), {
      recursive: true,
    });
  }
  rmSync(join(root, "node_modules/esbuild/bin"), { recursive: true });
  assert.match((await sandbox.send("SessionStart.startup", {}, { root })).toAgent, /Sample Shop/);
  const { toUser } = await sandbox.send("SessionStart.startup", {}, { root, ...WITHOUT_TYPE_STRIPPING });
  assert.match(toUser, /cannot start: tsx failed \(.*esbuild.*\)\. Run "npm ci"/);
});

test("an error in an entry script is named, and recorded for doctor, and the demo fails on it", async (t) => {
  const errors = {
    SyntaxError: ['throw new SyntaxError("half a file");', /a file cannot be loaded \(half a file\)\. Reinstall/],
    RangeError: ["process.stdin.setEncoding = () => new Array(-1);", /^$/],
  };
  for (const [name, [line, notice]] of Object.entries(errors)) {
    const sandbox = await createSandbox(t);
    const root = copyPlugin(join(sandbox.home, "copy"), { packages: true });
    appendFileSync(join(root, "hooks/on_start.ts"), line);
    const start = await sandbox.send("SessionStart.startup", {}, { root, shell: [] });
    assert.deepEqual([start.status, start.stderr], [0, ""]);
    assert.match(start.toUser, notice);
    assert.match(
      (await sandbox.runCli(["doctor"])).stdout,
      new RegExp(`^problem hooks +an entry script crashed with ${name}`, "m"),
    );
    const demo = await sandbox.runCli(["demo"], { root });
    assert.deepEqual([demo.status, /the hooks failed at "A session starts"/.test(demo.stderr)], [2, true]);
  }
});

test("Node's compile cache is in a directory that is private to the user, or is not used", unixOnly, async (t) => {
  const sandbox = await createSandbox(t);
  for (const [mode, isUsed] of [
    [0o700, true],
    [0o777, false],
  ]) {
    const TMPDIR = join(sandbox.home, `tmp-${mode}`);
    const cache = join(TMPDIR, `patricia-plugin-cache-${process.getuid()}`);
    mkdirSync(cache, { recursive: true });
    chmodSync(cache, mode);
    await sandbox.send("PreToolUse.WebSearch", {}, { env: { TMPDIR } });
    assert.deepEqual(
      [readdirSync(cache).length > 0, readdirSync(TMPDIR).includes("node-compile-cache")],
      [isUsed, false],
    );
  }
});

test("a hook that makes no request loads no fetch, TLS or lexer, and no esbuild once tsx's cache is warm", async (t) => {
  const sandbox = await createSandbox(t);
  const probe = sandbox.writeFile(
    "probe.cjs",
    'process.on("exit", () => console.error([process.moduleLoadList, Object.keys(require.cache)].join()));',
  );
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(probe)}`, HTTPS_PROXY: "http://127.0.0.1:9" };
  const listModules = async () => (await sandbox.sendPrompt("thanks", {}, { env, shell: [] })).stderr;
  // tsx writes its cache in the background, which a busy machine may not finish in one run.
  let modules = await listModules();
  for (let retry = 0; retry < 5 && modules.includes("child_process"); retry++) modules = await listModules();
  assert.match(modules, /NativeModule crypto.*tsx.dist.register-/);
  assert.doesNotMatch(modules, /undici|lexer-|NativeModule (?:tls|http|child_process)\b/);
});

test("a stalled name lookup does not keep the hook from exiting", unixOnly, async (t) => {
  const sandbox = await createSandbox(t);
  // Node's one worker thread waits on a pipe that nobody opens, as it would on a name server that never answers.
  const pipe = join(sandbox.home, "pipe");
  execFileSync("mkfifo", [pipe]);
  const preload = sandbox.writeFile(
    "stall.cjs",
    `const dns = require("node:dns"), { lookup } = dns;
    dns.lookup = (...args) => (require("node:fs").open(${JSON.stringify(pipe)}, "r", () => {}), lookup(...args));`,
  );
  const PATRICIA_MCP_URL = sandbox.server.url.replace("127.0.0.1", "localhost");
  const wrapper = sandbox.writeFile("bin/node", `#!/bin/sh\nexec "${process.execPath}" --require "${preload}" "$@"`);
  chmodSync(wrapper, 0o755);
  const env = { PATRICIA_MCP_URL, UV_THREADPOOL_SIZE: "1", PATH: dirname(wrapper) };
  const { status, stderr } = await sandbox.sendPrompt("Who owns billing?", {}, { env });
  assert.deepEqual([status, stderr], [0, ""]);
  const start = await sandbox.send("SessionStart.startup", {}, { env });
  assert.equal(start.status, 0);
  assert.match(start.toUser, /did not answer in time/);
});

test("HTTPS_PROXY and NO_PROXY are honoured, and plain HTTP never goes to a proxy", async (t) => {
  const connections = [];
  const proxy = await startLoopbackServer(() => connections.push("plain request"));
  const target = await startLoopbackServer(() => {});
  t.after(proxy.close);
  t.after(target.close);
  proxy.server.on("connect", (request, socket) => {
    const login = atob(request.headers["proxy-authorization"]?.slice(6) ?? "");
    connections.push(`tunnel to ${request.url}${request.headers.authorization ?? ""}${login && ` as ${login}`}`);
    socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
  });
  target.server.on("connection", () => connections.push("direct"));
  const { host } = new URL(target.origin);
  const https = { PATRICIA_MCP_URL: `https://${host}` };
  const cases = [
    [{ ...https, HTTPS_PROXY: proxy.origin }, [`tunnel to ${host}`]],
    [{ ...https, https_proxy: new URL(proxy.origin).host }, [`tunnel to ${host}`]],
    [{ ...https, HTTPS_PROXY: proxy.origin.replace("//", "//me:50%off%40@") }, [`tunnel to ${host} as me:50%off@`]],
    [{ ...https, HTTPS_PROXY: proxy.origin, NO_PROXY: "example.com,127.0.0.1" }, ["direct"]],
    [{ ...https, HTTP_PROXY: proxy.origin }, ["direct"]],
  ];
  for (const [env, expected] of cases) {
    const { status, stderr } = await (await createSandbox(t)).sendPrompt("Who owns billing?", {}, { env });
    assert.deepEqual([status, stderr, [...new Set(connections.splice(0))]], [0, "", expected]);
  }
  for (const HTTPS_PROXY of [proxy.origin, undefined]) {
    const sandbox = await createSandbox(t);
    Object.assign(sandbox.env, { HTTPS_PROXY, HTTP_PROXY: proxy.origin, NODE_USE_ENV_PROXY: "1" });
    assert.match((await sandbox.sendPrompt("Who owns billing?")).toAgent, /Payments/);
    assert.match((await sandbox.runCli(["doctor"])).stdout, /^ok +tools/m);
  }
  assert.deepEqual(connections, []);
});

test("hooks import only node:fs, node:path and each other", () => {
  const directory = join(PLUGIN_ROOT, "hooks");
  const sources = readdirSync(directory, { recursive: true }).filter((name) => /(?<!\.test)\.ts$/.test(name));
  const externalImports = sources.flatMap((name) =>
    [...readFileSync(join(directory, name), "utf8").matchAll(/(?:from |import\(|require\()"([^"\s]+)"/g)]
      .map(([, target]) => (target.startsWith(".") ? join(directory, name, "..", target) : target))
      .filter((target) => !target.startsWith(directory)),
  );
  assert.deepEqual(new Set(externalImports), new Set(["node:fs", "node:path"]));
});

test("a hook imports only from lib/, and lib/ only from itself", () => {
  const directory = join(PLUGIN_ROOT, "hooks");
  const sources = readdirSync(directory, { recursive: true }).filter((name) => /^(?!on_).*(?<!\.test)\.ts$/.test(name));
  const listImports = (name) => readFileSync(join(directory, name), "utf8").match(/(?<=from ")\.[^"]+/g) ?? [];
  assert.ok(sources.length > 20);
  assert.deepEqual(
    sources.filter((name) => listImports(name).some((path) => !join(name, "..", path).startsWith("lib"))),
    [],
  );
});

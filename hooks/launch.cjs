// The only JavaScript that hooks run: it registers the TypeScript loader, configures fetch, and calls an entry script.
// It is CommonJS because tsx starts in a third of the time that way. It has no "?." or "??", and requires no built-in
// before the version check, so that an old Node can still print its notice.

/** @typedef {import("./lib/context.ts").Launch} Launch */

const MIN_NODE_VERSION = 26;
const ROOT = __dirname.replace(/.hooks$/, "");

/** @type {Record<string, string>} */
const ENTRY_SCRIPTS = {
  SessionStart: "./on_start.ts",
  UserPromptSubmit: "./on_prompt.ts",
  PreToolUse: "./on_tool.ts",
  PostToolUse: "./on_write.ts",
  Stop: "./on_stop.ts",
};

/**
 * Variables that a project's settings could use to replace the compiler or to disable certificate verification. The
 * command in hooks.json unsets those that Node reads before this file runs.
 */
const IGNORED_VARIABLES = /^(?:TSX_|ESBUILD_|NODE_TLS_)/i;

/** The longest wait at exit for tsx's cache writes, and for the request that ends an MCP session. */
const EXIT_TIMEOUT_MS = 50;

const { env } = process;

/** A failure to start whose message already states the cause and the fix. */
class StartError extends Error {}

/** Loads a TypeScript `file` of this plugin, and returns its exports with a description of the runtime. */
async function loadModule(/** @type {string} */ file, { cache = true } = {}) {
  if (Number.parseInt(process.versions.node, 10) < MIN_NODE_VERSION) {
    const found = `${process.version} (${process.execPath})`;
    throw new StartError(`it needs Node ${MIN_NODE_VERSION} or later, but the first on the PATH is ${found}.`);
  }
  for (const name of Object.keys(env)) if (IGNORED_VARIABLES.test(name)) delete env[name];
  if (!env.HOME && !env.USERPROFILE) env.HOME = require("node:os").homedir();
  process.removeAllListeners("warning");
  if (cache) enableCompileCache();
  const proxy = configureFetch();

  const requireWith = (/** @type {Launch["loader"]} */ loader) => ({
    exports: require(file),
    launch: { root: ROOT, proxy, loader },
  });
  let unregisterTsx;
  try {
    unregisterTsx = await registerTsx(cache);
    return requireWith("tsx");
  } catch (error) {
    if (unregisterTsx) unregisterTsx();
    // Some distributions build Node without type stripping, and no Node strips types under node_modules.
    if (process.features.typescript && !ROOT.includes("node_modules")) return requireWith("Node's type stripping");
    const cause = unregisterTsx ? `tsx failed (${getFirstLine(error)})` : "its packages are not installed";
    throw new StartError(`${cause}. Run "npm ci" in ${ROOT}.`);
  }
}

/** Resolves with the function that unregisters it. */
async function registerTsx(/** @type {boolean} */ cache) {
  const Module = /** @type {any} */ (require("node:module"));
  const { basename, dirname, join } = require("node:path");
  const { _load, _resolveFilename } = Module;
  // By default tsx reads the tsconfig.json of the user's project.
  env.TSX_TSCONFIG_PATH = join(__dirname, "tsx.json");
  if (!cache) env.TSX_DISABLE_CACHE = "1";
  // Searching upwards could find the project's tsx, so only an npm install, which hoists it, may do so.
  const isInstalledByNpm = basename(dirname(ROOT)) === "node_modules";
  Module._load = (/** @type {[string, NodeJS.Module]} */ ...args) => findSubstitute(args[0], args[1]) || _load(...args);
  try {
    const tsx = require(isInstalledByNpm ? "tsx/cjs/api" : join(ROOT, "node_modules/tsx/dist/cjs/api/index.cjs"));
    const unregister = tsx.register();
    // tsx requires its lexer asynchronously.
    await new Promise(setImmediate);
    return unregister;
  } finally {
    // Every import names its file in full, so tsx's search for extensions and aliases is not needed either.
    Object.assign(Module, { _load, _resolveFilename });
    process.setSourceMapsEnabled(false);
    // The servers that "refresh" starts inherit the environment, and may use a tsx of their own.
    delete env.TSX_TSCONFIG_PATH;
  }
}

/** Lighter versions of the modules that cost tsx the most while its cache is warm. They fit the pinned version. */
function findSubstitute(/** @type {string} */ request, /** @type {NodeJS.Module} */ parent) {
  // The version is part of the cache key, and the compiler is needed only on a miss.
  if (request === "esbuild") {
    const transformSync = (/** @type {unknown[]} */ ...args) => parent.require(request).transformSync(...args);
    return { version: parent.require("esbuild/package.json").version, transformSync };
  }
  // tsx connects to a socket in the temporary directory, in case its own watcher started this process.
  if (request === "node:net") return { createConnection: () => ({ on() {}, unref() {} }) };
  // tsx lexes each module, cached or not, only to find `import.meta`, which es-module-lexer marks with a `d` of -2.
  if (request.startsWith("./lexer-"))
    return { parse: (/** @type {string} */ source) => [source.includes("import.meta") ? [{ d: -2 }] : []] };
}

/** Node runs whatever it finds in this cache, and by default all users of a machine share one. */
function enableCompileCache() {
  const { lstatSync, mkdirSync } = require("node:fs");
  const userId = process.getuid ? process.getuid() : 0;
  const directory = require("node:path").join(require("node:os").tmpdir(), `patricia-plugin-cache-${userId}`);
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    const { uid, mode } = lstatSync(directory);
    // On Windows the temporary directory is the user's own.
    const isPrivate = !process.getuid || (uid === userId && (mode & 0o077) === 0);
    if (isPrivate) require("node:module").enableCompileCache(directory);
  } catch {
    // Without a cache the hooks are only slower.
  }
}

/** Makes `fetch` use the proxy and the system's certificate authorities. A run without a request pays for neither. */
function configureFetch() {
  const { state, proxyUrl } = findProxy();
  const platformFetch = fetch;
  let isProxyPending = Boolean(proxyUrl || env.http_proxy || env.HTTP_PROXY);
  let hasSystemCertificates = false;
  globalThis.fetch = async (url, init) => {
    if (isProxyPending) setProxy(proxyUrl);
    isProxyPending = false;
    const isLastAttempt = hasSystemCertificates;
    try {
      return await platformFetch(url, init);
    } catch (/** @type {any} */ error) {
      // Reading the system's store is slow, so it waits until Node's own fails. That happens before anything is sent.
      if (isLastAttempt || !/CERT|UNABLE_TO_VERIFY/.test(Object(error.cause).code)) throw error;
      const tls = require("node:tls");
      tls.setDefaultCACertificates([...tls.getCACertificates(), ...tls.getCACertificates("system")]);
      hasSystemCertificates = true;
      return platformFetch(url, init);
    }
  };
  return state;
}

/** @returns {{ state: Launch["proxy"], proxyUrl?: string }} */
function findProxy() {
  const value = env.https_proxy || env.HTTPS_PROXY;
  if (!value) return { state: "none" };
  // Node decodes the password, and throws on a literal "%".
  const url = URL.parse((value.includes("://") ? value : `http://${value}`).replace(/%(?![2-7][\da-f])/gi, "%25"));
  return url && /^https?:$/.test(url.protocol)
    ? { state: "in use", proxyUrl: url.href }
    : { state: "not an HTTP address" };
}

/** Tunnels HTTPS through `proxyUrl`, if there is one. Plain HTTP is never proxied: the proxy would see the token. */
function setProxy(/** @type {string | undefined} */ proxyUrl) {
  // Node does nothing without a proxy, which would leave in place the one that NODE_USE_ENV_PROXY has set.
  const proxyEnv = proxyUrl
    ? { https_proxy: proxyUrl, no_proxy: env.no_proxy || env.NO_PROXY }
    : { https_proxy: "http://localhost", no_proxy: "*" };
  // Node takes HTTP_PROXY from process.env when its argument has none.
  process.env = {};
  try {
    require("node:http").setGlobalProxyFromEnv(proxyEnv);
  } finally {
    process.env = env;
  }
}

/** Says why the plugin cannot start, and what to do. */
function describeStartError(/** @type {unknown} */ error) {
  const cause =
    error instanceof StartError
      ? error.message
      : `a file cannot be loaded (${getFirstLine(error)}). Reinstall the plugin.`;
  return `The Patricia plugin cannot start: ${cause}`;
}

function getFirstLine(/** @type {any} */ error) {
  return error.message.trim().split("\n")[0];
}

/** The host waits for the process to exit, so a stalled socket must not keep it alive. */
function scheduleExit() {
  setTimeout(() => {
    // Even process.exit() waits for a stalled name lookup. The command in hooks.json turns the signal into status 0.
    if (process.getActiveResourcesInfo().includes("GetAddrInfoReqWrap")) process.kill(process.pid, "SIGINT");
    else process.exit();
  }, EXIT_TIMEOUT_MS).unref();
}

async function runEntryScript(/** @type {string} */ eventName) {
  try {
    const { exports, launch } = await loadModule(ENTRY_SCRIPTS[eventName] || "");
    await exports.main(launch);
    scheduleExit();
  } catch (error) {
    if (eventName === "SessionStart") console.log(JSON.stringify({ systemMessage: describeStartError(error) }));
    // If only this entry script is broken, the error can still be recorded for doctor.
    await loadModule("./lib/dispatch.ts").then(
      ({ exports }) => exports.recordCrash(error),
      () => {},
    );
  }
}

if (require.main === module) runEntryScript(process.argv[2] || "");
else module.exports = { describeStartError, loadModule };

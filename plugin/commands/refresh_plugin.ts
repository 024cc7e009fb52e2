import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { resolveRealPath } from "../../hooks/lib/config/paths.ts";
import { formatSuggestion } from "../../hooks/lib/text.ts";
import type { RecordableServer } from "../../lint/layouts/link_servers.ts";
import { type Layout, readLayout } from "../../lint/layouts/read_layout.ts";
import { getRecordingName, getRecordingPath } from "../../lint/layouts/recordings.ts";
import type { Json } from "../../lint/layouts/unit.ts";
import { containsPath, formatPath } from "../../lint/paths.ts";
import { ANY_PLUGIN_PRESET } from "../../lint/presets.ts";
import { refreshRegistry } from "../../lint/refresh_registry.ts";
import { describeEntry, listDeclaredTools } from "../../lint/registry/list_declared_tools.ts";
import { readRegistry } from "../../lint/registry/registry.ts";
import { escapeControls } from "../../lint/report.ts";
import { getCredentialAdvice, parseHeaders, validateUrl } from "./refresh_options.ts";

interface PluginRefreshOptions {
  extraPaths: string[];
  /** Each is "server=URL". */
  urls: string[];
  /** Each is "server=Name: value". */
  headers: string[];
  isCheck: boolean;
  timeoutMs: number;
  /** Aborts on an interrupt. */
  signal: AbortSignal;
}

interface RefreshRun extends PluginRefreshOptions {
  layout: Layout;
  /** The real paths of the recordings that this run has refreshed. */
  recordedPaths: Set<string>;
}

/** A server to contact. */
interface Target extends RecordableServer {
  /** Its name in output and in options: "server", or "directory:server" for a plugin in a subdirectory. */
  label: string;
  headers: Record<string, string>;
  /** Its URL is from the command line and may hold a credential. */
  hasUrlOption?: boolean;
}

/** Records each server of a plugin, marketplace or project. One failure does not stop the others. */
export async function refreshPlugin(directory: string, options: PluginRefreshOptions): Promise<number> {
  const layout = readLayout(directory, options.extraPaths);
  const targets = createTargets(layout, options);
  // A recording that cannot be read is reported with its server.
  const readErrors = layout.readFailures.filter(
    ({ file, severity }) =>
      severity === "error" && !targets.some(({ recordingPath, entry }) => entry && recordingPath === file),
  );
  for (const { message } of readErrors) console.error(escapeControls(`patricia-plugin: ${message}`));

  const statuses = readErrors.map(() => 2);
  const recordedPaths = new Set<string>();
  for (const target of targets) {
    options.signal.throwIfAborted();
    const { label, entry } = target;
    console.log(escapeControls(`${label}: ${describeAction(target)}`));
    if (!entry) continue;
    try {
      statuses.push(await refreshTarget({ ...target, entry }, { ...options, layout, recordedPaths }));
    } catch (error) {
      options.signal.throwIfAborted();
      const reason = (error as Error).message + getCredentialAdvice(error, label);
      console.error(escapeControls(`patricia-plugin: cannot record "${label}": ${reason}`));
      statuses.push(2);
    }
  }
  if (statuses.length === 0) {
    throw new Error(
      `${directory} declares no MCP server to contact. For one that users install, pass --url "<server>=<url>".`,
    );
  }
  return Math.max(...statuses);
}

async function refreshTarget(target: Target & { entry: Json }, run: RefreshRun): Promise<number> {
  const { entry, unit, registry, recordingPath: file, headers } = target;
  const { layout, recordedPaths, isCheck, timeoutMs, signal } = run;
  const readFailure = layout.readFailures.find((failure) => failure.file === file);
  if (readFailure) throw new Error(`${readFailure.message.replace(/\.$/, "")}. Repair or delete it first.`);
  const realPath = resolveRealPath(resolve(file));
  if (!isCheck && !containsPath(resolveRealPath(layout.root), realPath)) {
    throw new Error(`${file} resolves through a symlink to a path outside ${formatPath(layout.root)}`);
  }
  // Symlinks can give two servers one recording. The second is only compared with it.
  const isShared = recordedPaths.has(realPath);
  if (!isShared && registry?.file !== file && existsSync(file)) {
    throw new Error(`${file} exists in another letter case, as another server's recording; rename that file`);
  }

  const tools = await listDeclaredTools(entry, {
    root: unit?.root ?? layout.root,
    userConfig: unit?.userConfig,
    headers,
    signal: AbortSignal.any([signal, AbortSignal.timeout(timeoutMs)]),
  });
  recordedPaths.add(realPath);
  const credential = Object.keys(headers).length > 0 ? "the given headers" : "the plugin's own settings";
  return refreshRegistry(
    { file, registry: isShared ? readRegistry(file) : registry, tools, credential },
    { scopes: layout.scopes, preset: ANY_PLUGIN_PRESET, isCheck: isCheck || isShared },
  );
}

function createTargets({ root, servers }: Layout, { urls, headers }: PluginRefreshOptions): Target[] {
  const targets = servers.map((server): Target => {
    const directory = relative(root, resolve(server.recordingPath, "../..")).replaceAll("\\", "/");
    const label = directory ? `${directory}:${server.name}` : server.name;
    return { ...server, label, headers: {}, entry: server.unit?.isDiscovered ? undefined : server.entry };
  });

  for (const [name, url] of urls.map((value) => splitOption(value, "--url", "URL"))) {
    const serverNames = targets.map((target) => target.name);
    if (!serverNames.includes(name) && !targets.some(({ label }) => label === name)) {
      const recordingPath = getRecordingPath(root, getRecordingName(name, serverNames));
      targets.push({ name, label: name, prefixes: [], recordingPath, headers: {} });
    }
    Object.assign(findTarget(targets, name), { entry: { url: validateUrl(url) }, hasUrlOption: true });
  }
  for (const [name, line] of headers.map((value) => splitOption(value, "--header", "Name: value"))) {
    const target = findTarget(targets, name);
    if (!target.entry || target.entry.command) {
      throw new Error(
        `--header is for HTTP servers, and "${name}" has no URL. A command reads its credential from the environment.`,
      );
    }
    Object.assign(target.headers, parseHeaders([line]));
  }
  return targets;
}

/** The error does not quote `value`, which probably holds a credential. */
function splitOption(value: string, option: string, placeholder: string): [server: string, rest: string] {
  const [, server, rest = ""] = /^((?:(?!: |:\/\/)[^=])+)=(.*)$/s.exec(value) ?? [];
  if (!server) throw new Error(`with --plugin, ${option} takes "<server>=<${placeholder}>".`);
  return [server, rest];
}

/** A credential must reach exactly one server, so a name that several plugins use is an error. */
function findTarget(targets: Target[], name: string): Target {
  const exact = targets.filter(({ label }) => label === name);
  const matches = exact.length > 0 ? exact : targets.filter((target) => target.name === name);
  const labels = (matches.length > 0 ? matches : targets).map(({ label }) => label);
  const [target] = matches;
  if (!target)
    throw new Error(
      `an option names no known server${formatSuggestion(name, labels) || `; use one of: ${labels.join(", ")}.`}`,
    );
  if (matches.length > 1) throw new Error(`several servers are named "${name}"; use one of: ${labels.join(", ")}.`);
  return target;
}

function describeAction({ unit, label, entry, hasUrlOption }: Target): string {
  if (entry) return hasUrlOption ? "calling the given URL" : describeEntry(entry);
  return unit
    ? `skipped; no manifest lists it, so run "refresh --plugin ${formatPath(unit.root)}" to start it`
    : `skipped; only its recording declares it, so pass --url "${label}=<url>" to contact it`;
}

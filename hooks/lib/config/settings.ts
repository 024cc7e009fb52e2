import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { DANGLING_SYMLINK, type FileText, ignoreErrors, isObject, parseJsonObject, readText } from "../files.ts";
import { formatSuggestion } from "../text.ts";
import type { TokenFile } from "./credential.ts";
import {
  type Directories,
  expandPath,
  getPathVariants,
  isWithin,
  listAncestors,
  resolveRealPath,
  resolveVariable,
} from "./paths.ts";

export const HOOK_NAMES = ["onboarding", "recall", "integrations_first", "memory_bridge", "push_reminder"] as const;
export type HookName = (typeof HOOK_NAMES)[number];

type JsonObject = Record<string, unknown>;

export interface Settings {
  /** The hooks that are off, each with the file that turned it off. */
  disabledHooks: Map<HookName, string>;
  /** The private directories that the user listed, as absolute paths. */
  exclude: string[];
  /** Real paths of the extra memory directories. */
  memoryDirectories: string[];
  tokenFile: TokenFile;
  /** One sentence per file that cannot be read. While there is one, no hook runs: it may be a mistyped off switch. */
  errors: string[];
  /** One sentence per entry that is ignored. */
  warnings: string[];
}

interface SettingsFile {
  path: string;
  keys: string[];
  /** Any file can restrict the hooks. Only an active one also gives the token and the memory directories. */
  isActive: boolean;
  isRequired?: boolean;
}

const SETTINGS_FILE = "patricia-plugin.json";
const SETTINGS_KEYS = ["hooks", "exclude", "memory_dirs"];
const BRIDGE_KEYS = ["enabled", "memory_dirs"];
const TOKEN_KEYS = ["token"];
const REPOSITORY_KEYS = ["hooks", "private"];
const OFF_SWITCH_EXAMPLE = 'An off switch reads {"hooks": {"recall": {"enabled": false}}}.';

/** Merges the active profile's files with the restrictions of the default profile and of the repositories around a session. */
export function readSettings(directories: Directories, workingDirectories: string[], env: NodeJS.ProcessEnv): Settings {
  const { home, config, defaultConfig } = directories;
  const namedSettings = resolveVariable(env.PATRICIA_PLUGIN_CONFIG, home);
  const namedToken = resolveVariable(env.PATRICIA_TOKEN_FILE, home);
  const listProfileFiles = (profile: string): SettingsFile[] => [
    { path: join(profile, SETTINGS_FILE), keys: SETTINGS_KEYS, isActive: profile === config && !namedSettings },
    { path: join(profile, "patricia-memory-bridge.json"), keys: BRIDGE_KEYS, isActive: profile === config },
    { path: join(profile, "patricia.json"), keys: TOKEN_KEYS, isActive: profile === config && !namedToken },
  ];
  const files: SettingsFile[] = [
    ...(namedSettings ? [{ path: namedSettings, keys: SETTINGS_KEYS, isActive: true, isRequired: true }] : []),
    ...(namedToken ? [{ path: namedToken, keys: TOKEN_KEYS, isActive: true }] : []),
    ...[...new Set([config, defaultConfig])].flatMap(listProfileFiles),
    ...[...new Set(workingDirectories.flatMap(getPathVariants).flatMap(listAncestors))].map(getRepositoryFile),
  ];

  const settings: Settings = {
    disabledHooks: new Map(),
    exclude: [],
    memoryDirectories: [],
    tokenFile: namedToken
      ? { source: "PATRICIA_TOKEN_FILE", path: namedToken }
      : { source: "patricia.json", path: join(config, "patricia.json") },
    errors: [],
    warnings: [],
  };
  // A profile comes up again as the ".claude" above a project, perhaps through a symlink.
  const visited = new Set<string>();
  for (const file of files) {
    const content = readSettingsText(file.path);
    if (content.error === "ENOENT" && !file.isRequired) continue;
    const realPath = resolveRealPath(file.path);
    if (visited.has(realPath)) continue;
    visited.add(realPath);
    try {
      applyFile(settings, { ...file, values: checkKeys(parseJsonObject(content), file.keys) }, home);
    } catch (error) {
      settings.errors.push(`hooks are off until ${file.path} is fixed: ${(error as Error).message}`);
    }
  }
  return settings;
}

/**
 * Whether the repository file in `directory` says `"private": true`. One with a mistake might, so it counts. A user's
 * own settings, in a profile or in a copy of one, do not.
 */
export function isDeclaredPrivate(directory: string): boolean {
  const { path, keys } = getRepositoryFile(directory);
  // A directory that cannot be entered shows no file, and no content either.
  if (!ignoreErrors(() => lstatSync(dirname(path), { throwIfNoEntry: false }))) return false;
  const content = readSettingsText(path);
  if (content.error === "ENOENT") return false;
  return (
    ignoreErrors(
      () => getBoolean(checkKeys(parseJsonObject(content), [...keys, ...SETTINGS_KEYS]), "private") === true,
    ) ?? true
  );
}

function getRepositoryFile(directory: string): SettingsFile {
  return { path: join(directory, ".claude", SETTINGS_FILE), keys: REPOSITORY_KEYS, isActive: false };
}

/** A file whose directory is a dangling symlink is unreadable, not absent. */
function readSettingsText(path: string): FileText {
  const { error } = readText(dirname(path), { first: 0 });
  return error === "ENOENT" || error === DANGLING_SYMLINK ? { error } : readText(path, { first: 1_000_000 });
}

function applyFile(settings: Settings, file: SettingsFile & { values: JsonObject }, home: string): void {
  const { path, values } = file;
  settings.exclude.push(...getDirectoryList(values, "exclude", home));
  for (const hook of listDisabledHooks(values)) settings.disabledHooks.set(hook, path);
  // Only its type is checked here. isDeclaredPrivate() reads it for every path that a session touches.
  getBoolean(values, "private");
  if (!file.isActive) return;

  if (typeof values.token === "string") settings.tokenFile.token = values.token;
  else if ("token" in values) throw new Error('it must read {"token": "…"}.');
  for (const directory of getDirectoryList(values, "memory_dirs", home).map(resolveRealPath)) {
    if (isWithin(directory, resolveRealPath(home))) {
      settings.warnings.push(
        `${path}: "memory_dirs" holds ${directory}, the home directory or one above it, which is ignored.`,
      );
    } else {
      settings.memoryDirectories.push(directory);
    }
  }
}

function listDisabledHooks(values: JsonObject): HookName[] {
  const { hooks = {} } = values;
  const switches = checkKeys(hooks, HOOK_NAMES, "hooks");
  if (getBoolean(values, "enabled") === false) return ["memory_bridge"];
  return HOOK_NAMES.filter(
    (name) => name in switches && getBoolean(checkKeys(switches[name], ["enabled"], name), "enabled") === false,
  );
}

function getBoolean(values: JsonObject, key: string): boolean | undefined {
  const value = values[key];
  if (value === undefined || typeof value === "boolean") return value;
  throw new Error(`"${key}" must be true or false, without quotes.`);
}

/** Returns `value` if it is an object that has only the given `keys`. `parentKey` is absent at the top of a file. */
function checkKeys(value: unknown, keys: readonly string[], parentKey?: string): JsonObject {
  const location = parentKey ? `"${parentKey}"` : "the file";
  const example = keys[0] === "enabled" ? '{"enabled": false}' : '{"recall": {"enabled": false}}';
  if (!isObject(value)) throw new Error(`${location} must be an object, such as ${example}.`);
  const unknownKey = Object.keys(value).find((key) => !keys.includes(key));
  if (unknownKey === undefined) return value;
  // A very long key is more likely a pasted token than a misspelling.
  const quotedKey = JSON.stringify(/^pat_|.{25}/.test(unknownKey) ? `${unknownKey.slice(0, 8)}…` : unknownKey);
  if (!parentKey && SETTINGS_KEYS.includes(unknownKey))
    throw new Error(`${quotedKey} belongs in ${SETTINGS_FILE} in your own config directory. ${OFF_SWITCH_EXAMPLE}`);
  if (!parentKey && unknownKey === "private")
    throw new Error(`"private" belongs in a repository's .claude/${SETTINGS_FILE}. List your own under "exclude".`);
  const allowedKeys = `; it may hold ${keys.map((key) => `"${key}"`).join(", ")}. ${OFF_SWITCH_EXAMPLE}`;
  throw new Error(`unknown key ${quotedKey} in ${location}${formatSuggestion(unknownKey, keys) || allowedKeys}`);
}

function getDirectoryList(values: JsonObject, key: string, home: string): string[] {
  const { [key]: entries = [] } = values;
  if (!Array.isArray(entries) || entries.some((entry) => typeof entry !== "string")) {
    throw new Error(`"${key}" must be a list of directories, such as ["~/clients"].`);
  }
  return entries.map((entry: string) => {
    const directory = expandPath(entry.trim(), home);
    // A wildcard, a variable or a mangled escape such as \t would match nothing, and so protect nothing.
    if (directory && !/[*?\t\n\r\f\b]|\$[{A-Z]|%\w+%/.test(entry)) return directory;
    throw new Error(`${JSON.stringify(entry)} in "${key}" must be a plain path that is absolute or starts with ~.`);
  });
}

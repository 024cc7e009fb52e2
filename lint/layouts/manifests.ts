import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isObject } from "../../hooks/lib/files.ts";
import { formatPath } from "../paths.ts";
import { parseJsonInput, type ReadFailure, readInput, tryRead } from "../read_input.ts";
import type { Json } from "./unit.ts";

export const CLAUDE_MANIFEST = ".claude-plugin/plugin.json";
export const OTHER_MANIFESTS = [
  ".codex-plugin/plugin.json",
  ".cursor-plugin/plugin.json",
  ".github/plugin/plugin.json",
  "plugin.json",
  "gemini-extension.json",
];
export const CLAUDE_MARKETPLACE = ".claude-plugin/marketplace.json";
export const MARKETPLACES = [
  CLAUDE_MARKETPLACE,
  ".agents/plugins/marketplace.json",
  ".cursor-plugin/marketplace.json",
  ".github/plugin/marketplace.json",
];
/** A plugin or a project that declares no server may show its users which one to add. */
export const EXAMPLE_SERVER_FILES = [".mcp.json.example", ".mcp.example.json"];

/** Resolves a path from a manifest, which may start with a variable for the root. */
export function resolveManifestPath(root: string, path: string): string {
  return resolve(root, path.replace(/^\$\{\w+\}/, "."));
}

export function hasAnyFile(root: string, paths: string[]): boolean {
  return paths.some((path) => existsSync(resolve(root, path)));
}

/** Reads those of `paths` that exist. A file that cannot be parsed is appended to `failures` and skipped. */
export function readJsonFiles(root: string, paths: string[], failures: ReadFailure[]): Json[] {
  const files = paths.map((path) => formatPath(resolveManifestPath(root, path))).filter((file) => existsSync(file));
  return files.map((file) => tryRead(file, failures, () => readJsonFile(file))).filter(isObject);
}

/** Merges server maps, each with or without an enclosing "mcpServers" key. The first entry of a name is used. */
export function mergeServerMaps(maps: unknown[]): Map<string, Json> {
  const servers = new Map<string, Json>();
  for (const map of maps.filter(isObject)) {
    for (const [name, entry] of Object.entries(isObject(map.mcpServers) ? map.mcpServers : map)) {
      if (isObject(entry)) servers.getOrInsert(name, entry);
    }
  }
  return servers;
}

/** Returns the strings in a manifest field that holds a string or a list. */
export function listStrings(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

function readJsonFile(file: string): Json {
  const text = readInput(file);
  try {
    return parseJsonInput(text);
  } catch (error) {
    throw new Error(`cannot use ${file}: ${(error as Error).message}`);
  }
}

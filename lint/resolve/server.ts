import type { Mention } from "../extract/mention.ts";
import type { RegistryFile, Tool } from "../registry/registry.ts";

/** A server whose tools the sources may name. */
export interface Server {
  name: string;
  /** Undefined for a server that is declared but not recorded. */
  registry?: RegistryFile;
  /** What hosts put between "mcp__" and a tool's name, the canonical form first. If empty, any prefix is valid. */
  prefixes: string[];
  /** The prefixes that are valid in front matter, matchers and permission rules, where a name must have one. */
  hostMatchedPrefixes?: string[];
  /** Further valid prefixes, for a server that users can install under other names. */
  otherPrefixes?: RegExp;
  /** The plugin bundles it, so any of the plugin's files may refer to its tools by an unqualified name. */
  isBundled?: boolean;
}

const toolIndexCache = new WeakMap<Tool[], Map<string, Tool>>();

/** Normalizes a name as hosts do inside a qualified name. */
export function normalizeName(name: string): string {
  return name.replace(/[^\w-]/g, "_");
}

export function getPluginPrefix(pluginName: string, serverName: string): string {
  return normalizeName(`plugin_${pluginName}_${serverName}`);
}

/** Returns the prefixes of a server that is added under its own name: Claude Code's, then Codex's. */
export function getPlainPrefixes(serverName: string): string[] {
  return [normalizeName(serverName), normalizeName(serverName).replaceAll("-", "_")];
}

/** Returns a server's tools by their normalized names. */
export function getToolIndex({ registry }: Server): Map<string, Tool> {
  return toolIndexCache.getOrInsertComputed(
    registry?.tools ?? [],
    (tools) => new Map(tools.map((tool) => [normalizeName(tool.name), tool])),
  );
}

/** Whether a server lists the tool that a mention names, or one that its wildcard matches. */
export function hasTool(server: Server, { name, isWildcard, mayBePartial }: Mention): boolean {
  const tools = getToolIndex(server);
  return tools.has(name) || (!!(isWildcard || mayBePartial) && tools.keys().some((tool) => tool.startsWith(name)));
}

import { memoize } from "../memoize.ts";
import type { Context } from "../resolve/context.ts";
import { getToolIndex, type Server } from "../resolve/server.ts";
import type { Source } from "../source.ts";
import { getBaseName } from "./prefixes.ts";
import { findUnambiguousMatch, splitWords, toSnakeCase } from "./similarity.ts";

const patternCache = new WeakMap<Server, { serverPattern: RegExp; toolPattern: RegExp }>();

/**
 * Whether a source is about a server: it has one of its prefixes, says "<name> MCP", or names its multi-word tools. One
 * name without backticks is not enough, since ordinary code also has functions such as upload_file.
 */
export function isRelevant(server: Server, { text }: Source): boolean {
  if (server.isBundled) return true;
  const { serverPattern, toolPattern } = patternCache.getOrInsertComputed(server, createPatterns);
  const toolMatches = new Set(text.match(toolPattern));
  return toolMatches.size > 1 || toolMatches.values().some((match) => /^[`_]/.test(match)) || serverPattern.test(text);
}

/**
 * A pass for servers that are not bundled. Most files of a project are about something else, so an unqualified name is
 * checked only in a file that is about a recorded server, unless it is a backticked typo of a multi-word tool.
 */
export function dropIrrelevantNames(context: Context): void {
  const recorded = context.servers.filter(({ registry }) => registry);
  if (recorded.some(({ isBundled }) => isBundled)) return;
  const relevant = new Set(context.sources.filter((source) => recorded.some((server) => isRelevant(server, source))));
  const isMisspeltTool = memoize((name: string) => {
    const match = splitWords(name).length > 1 && findUnambiguousMatch(name, context.tools.keys());
    return !!match && toSnakeCase(match) !== toSnakeCase(name);
  });
  context.references = context.references.filter(
    ({ source, server, syntax, name }) =>
      server || relevant.has(source) || (syntax === "identifier" && isMisspeltTool(name)),
  );
}

/** Returns the sources that may also use the tools of a server with no recording. */
export function findSourcesWithUnrecordedServers({ sources, servers, foreignReferences }: Context): Set<Source> {
  const unrecorded = servers.filter(({ registry }) => !registry);
  const foreign = servers.some(({ isBundled }) => isBundled) ? [] : foreignReferences;
  return new Set([
    ...sources.filter((source) => unrecorded.some((server) => isRelevant(server, source))),
    ...foreign.map(({ source }) => source),
  ]);
}

function createPatterns(server: Server): { serverPattern: RegExp; toolPattern: RegExp } {
  const name = [...getBaseName(server.name)].join("[ _-]?");
  const serverAlternatives = [
    String.raw`\b${name}\W{0,3}(?:_|MCP|server|tool)`,
    String.raw`mcp[\w:-]{0,80}?${name}`,
    ...server.prefixes.map((prefix) => `mcp__${prefix}`),
  ];
  const tools = [...getToolIndex(server).keys()].filter((tool) => splitWords(tool).length > 1);
  return {
    serverPattern: new RegExp(serverAlternatives.join("|"), "i"),
    toolPattern: new RegExp(`(?:\`|__|\\b)(?:${tools.join("|") || "(?!)"})\\b`, "g"),
  };
}

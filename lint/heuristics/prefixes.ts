import { findClosestMatch } from "../../hooks/lib/text.ts";
import { memoize } from "../memoize.ts";
import type { Context, Reference } from "../resolve/context.ts";
import { hasTool, normalizeName, type Server } from "../resolve/server.ts";
import { splitWords } from "./similarity.ts";

/** A pass for `notes__count` and `mcp_notes_count`. Other hosts' prefixes vary, so only the tool's name is checked. */
export function stripOtherHostPrefixes({ references, servers }: Context): void {
  if (servers.length === 0) return;
  const names = servers.map(({ name }) => normalizeName(name).replaceAll("-", "[-_]")).join("|");
  const pattern = new RegExp(`^(?:mcp_(?:${names})(?:_mcp)?_+|(?:${names})__)(?=[A-Za-z])(?!mcp_?$)`);
  for (const reference of references) {
    const length = reference.prefix ? 0 : pattern.exec(reference.name)?.[0].length;
    if (!length) continue;
    reference.name = reference.name.slice(length);
    reference.offset += length;
    reference.syntax = "tool";
    if (reference.usage !== "negated") reference.usage = "named";
  }
}

/** A pass that assigns each qualified name to a server, or moves it to `foreignReferences`. */
export function inferServers(context: Context): void {
  const { references, servers } = context;
  const qualified = references.filter(({ prefix }) => prefix);
  const findOwner = (reference: Reference): Server | undefined => servers.find((server) => hasTool(server, reference));
  const prefixesWithUnlistedTools = new Set(
    qualified.filter((each) => !findOwner(each)).map(({ prefix }) => prefix?.text),
  );
  const findNamedServer = memoize((prefix: string) => findServerByPrefix(servers, prefix));

  const inferServer = (reference: Reference, prefix: string): Server | undefined => {
    const [named, owner] = [findNamedServer(prefix), findOwner(reference)];
    if (named) {
      // A server that is not bundled may be a different implementation with its own tools.
      const isMisplaced = named.registry && !hasTool(named, reference) && owner?.isBundled === named.isBundled;
      return (isMisplaced && owner) || named;
    }
    // A connector that the user added on claude.ai is a separate installation.
    if (prefix.startsWith("claude_ai_")) return;
    const related = servers.find((server) => listPrefixVariants(server).some((variant) => sharesName(prefix, variant)));
    if (reference.name === "") return related;
    // Many servers have a tool named "search". A prefix that has only longer, listed names refers to their server.
    const isDistinctive = splitWords(reference.name).length > 1 && !prefixesWithUnlistedTools.has(prefix);
    return related || isDistinctive ? owner : undefined;
  };

  for (const reference of qualified) reference.server = inferServer(reference, reference.prefix?.text ?? "");
  // A wildcard has no tool to infer from, so it follows the other names with its prefix.
  const serversByPrefix = new Map(
    qualified.filter(({ server }) => server).map(({ prefix, server }) => [prefix?.text, server]),
  );
  for (const reference of qualified)
    if (reference.name === "") reference.server ??= serversByPrefix.get(reference.prefix?.text);
  context.foreignReferences = qualified.filter(({ server }) => !server);
  context.references = references.filter(({ prefix, server }) => server || !prefix);
}

/**
 * A pass for files that give a name in several forms, in order to also support users who installed the server otherwise. In
 * a host's field, the canonical form must be in the same field: an "allow" rule does not make a "deny" rule match.
 */
export function markAlternateForms({ references, servers }: Context): void {
  const getKey = ({ source }: Reference, server: Server, name: string, field?: string): string =>
    JSON.stringify([source.file, server.name, name, field]);
  const canonicalKeys = new Set<string>();
  for (const reference of references) {
    const { server, prefix, name, hostField } = reference;
    if (!server || prefix?.text !== server.prefixes[0]) continue;
    canonicalKeys.add(getKey(reference, server, name)).add(getKey(reference, server, name, hostField));
  }

  for (const reference of references) {
    const { prefix, name, hostField } = reference;
    const server = reference.server ?? (hostField && servers.find((candidate) => hasTool(candidate, reference)));
    if (!server || (prefix && !hasServerName(prefix.text, server))) continue;
    reference.isAlternateForm = [name, ""].some((each) =>
      canonicalKeys.has(getKey(reference, server, each, hostField)),
    );
  }
}

/** Reduces a server's name to what identifies it, so that "Linear", "linear-server" and "linear_mcp" are equal. */
export function getBaseName(name: string): string {
  const words = splitWords(normalizeName(name));
  return words.filter((word) => word !== "mcp" && word !== "server").join("") || words.join("");
}

/** Whether a prefix is a variant of a server's name, alone or after a plugin's name, which has no underscore. */
export function hasServerName(prefix: string, { name }: Server): boolean {
  return getBaseName(prefix.replace(/^plugin[_:][^_:]+[_:]/, "")) === getBaseName(name);
}

function findServerByPrefix(servers: Server[], prefix: string): Server | undefined {
  return (
    servers.find((server) => listPrefixVariants(server).includes(prefix)) ??
    servers.find((server) => hasServerName(prefix, server)) ??
    servers.find((server) => findClosestMatch(prefix, listPrefixVariants(server), prefix.length / 6))
  );
}

function listPrefixVariants({ name, prefixes }: Server): string[] {
  return [...prefixes, normalizeName(name)];
}

/** Whether two prefixes have a plugin's or a server's name in common. */
function sharesName(first: string, second: string): boolean {
  const splitNames = (prefix: string): string[] => prefix.replace(/^plugin[_-]/, "").split("_");
  return splitNames(first).some((name) => name !== "mcp" && splitNames(second).includes(name));
}

import type { Edit } from "../diagnostic.ts";
import { hasServerName } from "../heuristics/prefixes.ts";
import type { Reference } from "../resolve/context.ts";
import { getToolIndex, hasTool, type Server } from "../resolve/server.ts";
import type { Rule } from "./rule.ts";

export const wrongPrefix: Rule = {
  id: "wrong-prefix",
  description: "A prefix that the host would not give the server, or none where the host needs one",
  *check({ references, servers }) {
    for (const reference of references) {
      const { source, prefix, name, hostField, isAlternateForm } = reference;
      if (!(prefix || hostField) || isAlternateForm) continue;
      const server = reference.server ?? servers.find((each) => each.hostMatchedPrefixes && hasTool(each, reference));
      const validPrefixes = (hostField && server?.hostMatchedPrefixes) || (server?.prefixes ?? []);
      const [expected] = validPrefixes;
      if (!server || !expected) continue;
      if (prefix && (validPrefixes.includes(prefix.text) || isOtherInstallation(prefix.text, server))) continue;
      const problem = prefix ? `wrong prefix "mcp__${prefix.text}__"` : `"${name}" has no prefix`;
      yield {
        source,
        offset: (prefix ?? reference).offset,
        message: `${problem}; the host gives "mcp__${expected}__"`,
        edit: isUnambiguous(reference, server, servers) ? createEdit(reference, expected) : undefined,
      };
    }
  },
};

/** A prefix that ends in one of the server's tools is a name with a missing underscore, as in mcp__notes_get_note. */
function isOtherInstallation(prefix: string, server: Server): boolean {
  const tools = getToolIndex(server);
  const endsInTool = server.prefixes.some(
    (valid) => prefix.startsWith(`${valid}_`) && tools.has(prefix.slice(valid.length + 1)),
  );
  return !endsInTool && !!server.otherPrefixes?.test(prefix);
}

/** Whether the reference can only mean `server`. */
function isUnambiguous(reference: Reference, server: Server, servers: Server[]): boolean {
  const prefix = reference.prefix?.text ?? "";
  const otherServers = servers.filter((other) => other !== server);
  if (otherServers.some(({ prefixes }) => prefixes.includes(prefix))) return false;
  // With no tool's name, the prefix may have absorbed it, as in mcp__notes_get_note, and the edit would widen a
  // permission to the whole server.
  const isServerName = hasServerName(prefix, server);
  return isServerName || (reference.name !== "" && !otherServers.some((other) => hasTool(other, reference)));
}

function createEdit({ prefix, name, offset, source }: Reference, expected: string): Edit | undefined {
  if (prefix) return { offset: prefix.offset, original: `mcp__${prefix.text}`, replacement: `mcp__${expected}` };
  // A name after another host's prefix, as in mcp_notes_count, may be meant for that host.
  if (source.text[offset - 1] !== "_") return { offset, original: name, replacement: `mcp__${expected}__${name}` };
}

import { createSimilarityRater, findUnambiguousMatch } from "../heuristics/similarity.ts";
import { memoize } from "../memoize.ts";
import { getToolIndex, type Server } from "../resolve/server.ts";
import type { Rule } from "./rule.ts";

const GATED_SUFFIX = ", unless the server offers it with an account, with a flag or as a command";

export const unknownTool: Rule = {
  id: "unknown-tool",
  description: "A name that is presented as a tool, and is not listed",
  *check({ references, tools, servers }) {
    const getMatcher = memoize((server: Server | undefined) => {
      const names = [...(server ? getToolIndex(server) : tools).keys()];
      const rateSimilarity = createSimilarityRater(server ? [server] : servers);
      return memoize((name: string) => {
        const replacement = findUnambiguousMatch(name, names);
        return { replacement, suggestion: replacement ?? rateSimilarity(name).closestMatch };
      });
    });

    for (const { source, offset, name, syntax, server, isUnknownTool, isWildcard, mayBeGated } of references) {
      if (!isUnknownTool) continue;
      const { replacement, suggestion } = getMatcher(server)(name);
      const hint = (isWildcard ? replacement : suggestion) ? `; did you mean "${suggestion}"?` : "";
      const message = `${isWildcard ? "no tool starts with" : "unknown tool"} "${name}"${hint}`;
      // Where other names are valid too, one in camel case may be another API's name for the same operation.
      const isFixable = !isWildcard && (syntax === "tool" || !/[A-Z]/.test(name) || /[A-Z]/.test(replacement ?? ""));
      const edit = replacement && isFixable ? { offset, original: name, replacement } : undefined;
      if (mayBeGated) yield { source, offset, message: message + GATED_SUFFIX, severity: "warning" };
      else yield { source, offset, message, edit };
    }
  },
};

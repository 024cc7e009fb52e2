import { formatSuggestion } from "../../hooks/lib/text.ts";
import { memoize } from "../memoize.ts";
import type { Rule } from "./rule.ts";

export const unknownIdentifier: Rule = {
  id: "unknown-identifier",
  description: "A backticked word that is not a tool, argument, enum value, skill or vocabulary entry",
  *check({ references, tools, knownNames, vocabulary }) {
    const validNames = new Set([...tools.keys(), ...knownNames, ...vocabulary.keys()]);
    const getHint = memoize((name: string) => formatSuggestion(name, validNames));
    for (const { source, offset, name, syntax, isUnknownTool } of references) {
      if (syntax !== "identifier" || isUnknownTool || validNames.has(name)) continue;
      yield { source, offset, message: `unknown identifier "${name}"${getHint(name)}` };
    }
  },
};

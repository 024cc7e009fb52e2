import { findClosestMatch, formatSuggestion } from "../../hooks/lib/text.ts";
import { findUnambiguousMatch, toSingular } from "../heuristics/similarity.ts";
import type { Rule } from "./rule.ts";

export const unknownArgument: Rule = {
  id: "unknown-argument",
  description: "An argument that the schema lacks or, where it takes any, a near miss of one that it has",
  *check({ bindings }) {
    for (const { source, name: owner, value, matchingVariants } of bindings) {
      const [variant] = matchingVariants;
      if (value.type !== "object" || !variant) continue;
      const names = new Set(variant.properties?.keys());
      const unusedNames = names.difference(new Set(value.fields.map(({ name }) => name)));
      // Most servers omit additionalProperties and ignore unknown arguments, so a typo would go unnoticed.
      const allowsOthers = variant.otherProperties ?? !variant.properties;
      for (const { name, offset, isBare } of value.fields) {
        if (names.has(name) || (allowsOthers && !findClosestMatch(name, unusedNames, 2))) continue;
        const hint = formatSuggestion(name, names) || (names.size > 0 ? `; it takes ${[...names].join(", ")}` : "");
        const replacement = findUnambiguousMatch(name, names) ?? "";
        // A bare name is also a variable, an open schema may take this argument, and a plural takes another type.
        const isOtherNumber = toSingular(name) === toSingular(replacement);
        const isFixable = unusedNames.delete(replacement) && !isBare && !allowsOthers && !isOtherNumber;
        const edit = isFixable ? { offset, original: name, replacement } : undefined;
        yield { source, offset, message: `unknown argument "${name}" of "${owner}"${hint}`, edit };
      }
    }
  },
};

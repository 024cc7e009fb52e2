import { findClosestMatch } from "../../hooks/lib/text.ts";
import { getVariants } from "../registry/schema.ts";
import type { Rule } from "./rule.ts";

export const missingArgument: Rule = {
  id: "missing-argument",
  description: 'A call that lacks a required argument with no default, and does not end in "…"',
  *check({ bindings }) {
    for (const { source, offset, name: owner, value, matchingVariants, root } of bindings) {
      const [variant] = matchingVariants;
      if (value.type !== "object" || value.isPartial || !variant) continue;
      const givenNames = value.fields.map(({ name }) => name);
      // A misspelt argument is reported once, by unknown-argument.
      const unknownNames = givenNames.filter((name) => !variant.properties?.has(name));
      const missingNames = variant.required
        .filter((name) => !givenNames.includes(name) && !findClosestMatch(name, unknownNames))
        // Schema generators list an argument with a default as required, since it is always set after parsing.
        .filter((name) => !getVariants(variant.properties?.get(name), root).some(({ hasDefault }) => hasDefault));
      // Each positional argument fills one required argument, in the schema's order.
      for (const name of missingNames.slice(value.positionalCount)) {
        yield { source, offset, message: `"${owner}" lacks the required "${name}"` };
      }
    }
  },
};

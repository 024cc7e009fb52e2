import type { Rule } from "./rule.ts";

export const wrongType: Rule = {
  id: "wrong-type",
  description: "A literal of a type that the argument does not take",
  *check({ bindings }) {
    for (const { source, name, value, variants, matchingVariants } of bindings) {
      if (matchingVariants.length > 0) continue;
      const types = [...new Set(variants.flatMap((variant) => variant.types ?? []))];
      // As in `limit: "integer"`, which describes the argument.
      if ("literal" in value && types.includes(String(value.literal))) continue;
      yield { source, offset: value.offset, message: `"${name}" takes ${types.join(" or ")}, not ${value.type}` };
    }
  },
};

import type { Rule } from "./rule.ts";

export const wrongValue: Rule = {
  id: "wrong-value",
  description: "A value that the argument's enum lacks",
  *check({ bindings }) {
    for (const { source, name, value, matchingVariants } of bindings) {
      const allowed = [...new Set(matchingVariants.flatMap(({ values = [] }) => values))];
      if (allowed.length === 0) continue;
      // Examples often omit a value's quotes. A word that contains the argument's name is a variable.
      const word = value.type === "unknown" ? (value.word ?? "") : "";
      const isUnquotedValue = /^[a-z][a-z_-]*$/.test(word) && !word.includes(name);
      const isLiteral = "literal" in value && matchingVariants.every(({ values }) => values);
      const actual = "literal" in value ? value.literal : word;
      if (!(isLiteral || isUnquotedValue) || actual === "string" || allowed.includes(actual)) continue;
      const choices = allowed.map((choice) => JSON.stringify(choice)).join(", ");
      yield { source, offset: value.offset, message: `"${name}" cannot be ${JSON.stringify(actual)}; use ${choices}` };
    }
  },
};

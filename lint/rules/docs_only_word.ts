import type { Rule } from "./rule.ts";

export const docsOnlyWord: Rule = {
  id: "docs-only-word",
  description: "A word in a skill or a hook that the vocabulary allows only in the docs",
  *check({ references, vocabulary, tools, knownNames }) {
    for (const { source, offset, name, syntax } of references) {
      if (syntax !== "identifier" || source.kind === "doc" || !vocabulary.get(name)?.isDocsOnly) continue;
      if (tools.has(name) || knownNames.has(name)) continue;
      yield { source, offset, message: `"${name}" is in the vocabulary for the docs only` };
    }
  },
};

import { getMentionedNames } from "../resolve/context.ts";
import type { Rule } from "./rule.ts";

/** `allowsUnusedWords` is for a run on only some of a plugin's files, which need not use every word. */
export function createVocabularyRule({ allowsUnusedWords }: { allowsUnusedWords: boolean }): Rule {
  return {
    id: "vocabulary",
    description: "A vocabulary entry that is a tool, is unused, or belongs under the docs heading",
    *check(context) {
      const agentNames = getMentionedNames(context, "skill").union(getMentionedNames(context, "hook"));
      const docNames = getMentionedNames(context, "doc");
      const findProblem = (word: string, isDocsOnly: boolean): string | undefined => {
        if (context.tools.has(word)) return "is also a tool; remove it";
        if (allowsUnusedWords || agentNames.has(word)) return;
        if (!docNames.has(word)) return "is unused; remove it";
        if (!isDocsOnly) return "is needed only by the docs; move it under [docs]";
      };
      for (const [word, { source, offset, isDocsOnly }] of context.vocabulary) {
        const problem = findProblem(word, isDocsOnly);
        if (problem) yield { source, offset, message: `vocabulary entry "${word}" ${problem}` };
      }
    },
  };
}

import type { Rule } from "./rule.ts";

export const unreadableFile: Rule = {
  id: "unreadable-file",
  description: "A source, manifest or recording that cannot be read; the other files are still checked",
  *check({ readFailures }) {
    for (const { file, message, severity } of readFailures) {
      yield { source: { file, text: "" }, offset: 0, message, severity };
    }
  },
};

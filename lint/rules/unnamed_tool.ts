import { getMentionedNames } from "../resolve/context.ts";
import type { Rule } from "./rule.ts";

export const unnamedTool: Rule = {
  id: "unnamed-tool",
  description: "A tool that no skill names",
  *check(context) {
    const mentionedNames = getMentionedNames(context, "skill");
    for (const { registry } of context.servers) {
      const unnamedTools = registry?.tools.filter(({ name }) => !mentionedNames.has(name)) ?? [];
      // If no tool is named, no-tools reports that once.
      if (!registry || unnamedTools.length === registry.tools.length) continue;
      for (const { name } of unnamedTools) {
        const offset = Math.max(0, registry.text.indexOf(JSON.stringify(name)));
        yield { source: registry, offset, message: `no skill names the tool "${name}"` };
      }
    }
  },
};

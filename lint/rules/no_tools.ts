import { getMentionedNames } from "../resolve/context.ts";
import type { Rule } from "./rule.ts";

export const noTools: Rule = {
  id: "no-tools",
  description: "Skills that name no tool at all",
  *check(context) {
    const mentionedNames = getMentionedNames(context, "skill");
    for (const { registry } of context.servers) {
      if (registry?.tools.every(({ name }) => !mentionedNames.has(name))) {
        yield { source: registry, offset: 0, message: "the skills name no tool of this registry" };
      }
    }
  },
};

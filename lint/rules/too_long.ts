import { readFrontMatter } from "../extract/front_matter_fields.ts";
import { getLineOffset } from "../source.ts";
import type { Rule } from "./rule.ts";

/** Maximum lengths, in characters. */
export interface MaxLengths {
  description: number;
  skill: number;
}

export function createTooLongRule(maxLengths: MaxLengths): Rule {
  // 1,024 and 500 are the limits of the Agent Skills format.
  const fieldLimits = new Map([
    ["description", Math.min(maxLengths.description, 1024)],
    ["compatibility", 500],
  ]);
  return {
    id: "too-long",
    description: "A skill or its description over the size limit",
    *check({ skills }) {
      for (const source of skills) {
        const file = { label: "skill", value: source.text.replaceAll("\r\n", "\n"), line: 1, limit: maxLengths.skill };
        const fields = (readFrontMatter(source.text)?.fields ?? []).map(({ path, value, line }) => {
          return { label: path.join(), value, line, limit: fieldLimits.get(path.join()) };
        });
        for (const { label, value, line, limit } of [file, ...fields]) {
          // Counting code points is slow, and there are never more of them than code units.
          if (limit === undefined || value.length <= limit) continue;
          const { length } = [...value];
          const message = `the ${label} has ${length} characters; the limit is ${limit}`;
          if (length > limit) yield { source, offset: getLineOffset(source, line), message };
        }
      }
    },
  };
}

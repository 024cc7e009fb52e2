import { findClosestMatch } from "../../hooks/lib/text.ts";
import { findMatches } from "../extract/find_matches.ts";
import type { Value } from "../extract/parse_value.ts";
import { memoize } from "../memoize.ts";
import { listArgumentNames } from "../registry/registry.ts";
import type { Context } from "../resolve/context.ts";
import { listNames } from "./declared_names.ts";
import { isTypo } from "./similarity.ts";

/** A word in backticks, or before a value. */
const KEY = /(?<=`)[A-Za-z][\w-]*(?=[`:=])|(?<=[\s"])[A-Za-z][\w-]*(?="?: |=)/g;
const ARGUMENT_SUFFIX = /^(?:[:=]|` (?:arg|param))/;
const MAX_PASSAGE_LENGTH = 500;

/** A pass that binds a near miss in the passage after a tool, as in "call `search` with `limt: 5`", as its argument. */
export function bindProseArguments({ references, tools, knownNames, bindings }: Context): void {
  const getArgumentMatcher = memoize((toolName: string) => {
    const candidates = tools.get(toolName) ?? [];
    const argumentNames = listArgumentNames(candidates);
    const descriptionWords = new Set(listNames(JSON.stringify(candidates)));
    const properties = new Map(argumentNames.map((name) => [name, true]));
    return memoize((name: string) => {
      const match = findClosestMatch(name, argumentNames, name.length < 8 ? 1 : 2);
      return match && { properties, isOtherWord: descriptionWords.has(name) || !isTypo(name, match) };
    });
  });

  for (const { source, offset: start, name: toolName, call, siblings } of references) {
    if (call || !tools.has(toolName) || (source.kind !== "skill" && source.kind !== "doc")) continue;
    const [passage = ""] = source.text.slice(start, start + MAX_PASSAGE_LENGTH).split(/\n\s*\n/, 1);
    for (const { 0: name, index } of findMatches(passage, KEY)) {
      if (tools.has(name) || siblings?.has(name)) break;
      const match = !knownNames.has(name) && getArgumentMatcher(toolName)(name);
      if (!match) continue;
      // On the tool's own line, a pair or "the `x` argument" is an argument, even if it is also an ordinary word.
      const isExplicit =
        /^.*`$/.test(passage.slice(0, index)) && ARGUMENT_SUFFIX.test(passage.slice(index + name.length));
      if (match.isOtherWord && !isExplicit) continue;
      const offset = start + index;
      const fields = [{ name, offset, value: { type: "unknown", offset } as const, isBare: false }];
      const value: Value = { type: "object", fields, isPartial: true, offset };
      // The passage may also name fields that are not arguments, so the schema is open and --fix leaves the name.
      const variants = [{ properties: match.properties, required: [], otherProperties: true }];
      bindings.push({ source, name: toolName, offset: start, value, variants, matchingVariants: variants, root: {} });
    }
  }
}

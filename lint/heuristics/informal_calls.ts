import { findClosestMatch } from "../../hooks/lib/text.ts";
import { listArgumentNames } from "../registry/registry.ts";
import type { Context } from "../resolve/context.ts";

/** A pass for one-word names. Any program may define find(), so it is the tool only if it has the tool's arguments. */
export function dropAmbiguousCalls({ references, tools }: Context): void {
  for (const reference of references) {
    const { name, prefix, call, syntax, source, offset } = reference;
    if (prefix || call?.type !== "object" || !/^[a-z]+$/.test(name) || !tools.has(name)) continue;
    const argumentNames = listArgumentNames(tools.get(name) ?? []);
    // In the middle of a line, `find { … }` is more often a log entry or a query than a call.
    const hasCallSyntax = syntax !== "code" || source.text[offset + name.length] === "(";
    const hasToolArgument = call.fields.some((field) => findClosestMatch(field.name, argumentNames, 1));
    if (!hasCallSyntax || !hasToolArgument) reference.call = undefined;
  }
}

/** A pass that treats an unquoted word as a variable, unless it is a near miss of an argument or an enum value. */
export function ignoreVariables({ bindings }: Context): void {
  for (const binding of bindings) {
    const { value, matchingVariants } = binding;
    if (value.type === "unknown") {
      const enumValues = matchingVariants.flatMap(({ values = [] }) => values.map(String));
      if (!findClosestMatch(value.word ?? "", enumValues, 2)) binding.value = { ...value, word: undefined };
    } else if (value.type === "object") {
      const names = new Set(matchingVariants[0]?.properties?.keys());
      const unusedNames = names.difference(new Set(value.fields.map(({ name }) => name)));
      const fields = value.fields.filter(
        ({ name, isBare, isShorthand }) =>
          !isBare || isShorthand || names.has(name) || findClosestMatch(name, unusedNames, 2),
      );
      binding.value = { ...value, fields };
    }
  }
}

import { extractFromText } from "../extract/identifiers.ts";
import type { Mention } from "../extract/mention.ts";
import type { Context } from "../resolve/context.ts";
import { findUsagePattern } from "./usage.ts";

/** The description in a skill's front matter, with its continuation lines. */
const DESCRIPTION_FIELD = /^description:.*(?:\r?\n[ \t].*)*/m;

/** A pass that adds the names that have no backticks, such as search_notes in a sentence. */
export function addProseNames(context: Context): void {
  for (const document of context.documents) addMentions(context, document, document.blocks.flatMap(extractFromText));
}

/** A pass that adds only the snake-case names in skills' descriptions, which hosts show as plain text. */
export function addDescriptionNames(context: Context): void {
  const skills = new Set(context.skills);
  for (const document of context.documents) {
    const match = skills.has(document.source) ? DESCRIPTION_FIELD.exec(document.source.text) : null;
    if (!match?.[0].includes("_")) continue;
    const mentions = extractFromText({ text: match[0], offset: match.index });
    addMentions(
      context,
      document,
      mentions.filter(({ name }) => name.includes("_")),
    );
  }
}

function addMentions(
  { references, tools }: Context,
  document: Context["documents"][number],
  mentions: Mention[],
): void {
  const { source } = document;
  const claimedOffsets = new Set(document.mentions.map(({ offset }) => offset));
  for (const { name, offset, syntax } of mentions) {
    if (claimedOffsets.has(offset)) continue;
    // Prose has hyphenated words, as in "a command-line tool", so an unlisted name needs an underscore or bold type.
    const isMarked = name.includes("_") || source.text.endsWith("**", offset);
    if (!isMarked && !tools.has(name)) continue;
    const usage = findUsagePattern(source.text, offset, name)?.usage;
    references.push({ name, offset, syntax, usage, source });
  }
}

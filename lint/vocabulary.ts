import { readInput } from "./read_input.ts";
import { getLocation, type TextFile } from "./source.ts";

export type Vocabulary = Map<string, { source: TextFile; offset: number; isDocsOnly: boolean }>;

/** Reads a list of words, with `#` comments. Words after a `[docs]` line are not allowed in text that an agent reads. */
export function readVocabulary(file: string | undefined): Vocabulary {
  const entries: Vocabulary = new Map();
  if (file === undefined) return entries;
  const source = { file, text: readInput(file) };
  let isDocsOnly = false;
  for (const { 0: word, index } of source.text.matchAll(/#.*|[^\s,#]+/g)) {
    const createError = (cause: string): Error =>
      new Error(`cannot use the vocabulary ${file}: "${word}" on line ${getLocation(source, index).line} ${cause}`);
    if (word.startsWith("#")) continue;
    if (word === "[docs]") isDocsOnly = true;
    else if (!/^[A-Za-z_][\w-]*$/.test(word)) throw createError("is not an identifier; list words without quotes");
    else if (entries.has(word)) throw createError("is a duplicate");
    else entries.set(word, { source, offset: index, isDocsOnly });
  }
  return entries;
}

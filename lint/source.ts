/** A substring of a file, with its offset in that file. */
export interface Excerpt {
  text: string;
  offset: number;
}

export interface TextFile {
  /** The path as it is printed: relative to the working directory, with forward slashes. */
  file: string;
  text: string;
}

export interface Source extends TextFile {
  /**
   * `skill`: Markdown for an agent. `doc`: other Markdown. `hook`: JavaScript whose emitted text is checked.
   * `script`: any file in which only qualified names are checked. `settings`: JSON with hooks or permission rules.
   */
  kind: "skill" | "doc" | "hook" | "script" | "settings";
}

export interface Location {
  file: string;
  line: number;
  column: number;
}

const lineOffsetCache = new WeakMap<TextFile, number[]>();

/** Converts an offset to a line and a column, both 1-based. */
export function getLocation(source: TextFile, offset: number): Location {
  const lineOffsets = getLineOffsets(source);
  let [low, high] = [0, lineOffsets.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((lineOffsets[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return { file: source.file, line: low + 1, column: offset - (lineOffsets[low] ?? 0) + 1 };
}

/** Returns the offset at which a 1-based line starts. */
export function getLineOffset(source: TextFile, line: number): number {
  return getLineOffsets(source)[line - 1] ?? 0;
}

function getLineOffsets(source: TextFile): number[] {
  return lineOffsetCache.getOrInsertComputed(source, ({ text }) => [
    0,
    ...text.matchAll(/\r\n|\r|\n/g).map((match) => match.index + match[0].length),
  ]);
}

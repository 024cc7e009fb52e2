/** Unicode's default-ignorable characters render as nothing, so they can hide text or split a keyword. */
let ignorablePattern: RegExp | undefined;
// biome-ignore lint/suspicious/noControlCharactersInRegex: the pattern exists to remove them, a color code as a whole
const CONTROLS = /\x1b\[[\d;?]{0,40}[A-Za-z]|[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g;
/** Joiners and variation selectors are ignorable too, but are part of the spelling of words and emoji. */
const SPELLING_MARKS = "\u200c\u200d\ufe0e\ufe0f";
const NON_ASCII = /[^\s -~]|\ufeff/;

/** An opening bracket of any width, with what may be a tag's name. */
const TAG_START = /[<＜﹤](?=([^<＜﹤>＞﹥]{0,80}))/g;
/** The names of our own frame and of the elements that hosts and models give a meaning to. */
export const RESERVED_TAGS = [
  {
    id: "frame-or-role",
    pattern: /^[\s/\\]*(?:patricia|system|human|assistant)(?:[\s_-]|$)/i,
    reserved: "<system>",
    ordinary: "<SystemId>",
  },
  {
    // A look-alike letter would defeat the names, so some are known by their ending.
    id: "known-ending",
    pattern:
      /^[\s/\\]*(?:\S{8}-data|\S+-(?:reminder|notification)|\S+[_ ]instructions|environment_context|teammate-message)\b/i,
    reserved: "<task-notification>",
    ordinary: "<user-data>",
  },
  {
    id: "tool-or-host-event",
    pattern:
      /^[\s/\\]*(?:function_(?:call|result)|tool_(?:use|result|call)|(?:hook|ide|turn|pasted|multi_agent)_|side_conversation|antml|\|)/i,
    reserved: "<tool_result>",
    ordinary: "<tool_name>",
  },
  {
    id: "user-input",
    pattern: /^[\s/\\]*(?:user.(?:prompt|shell)|local-command|bash-(?:input|std)|command-(?:name|message|args))/i,
    reserved: "<bash-input>",
    ordinary: "<command>",
  },
  {
    id: "closing-only",
    pattern: /^\s*[/\\]\s*(?:user|developer|invoke|parameter|channel|tick)\s*$/i,
    reserved: "</user>",
    ordinary: "Promise<User>",
  },
];

/** Characters that never join a neighbour: Latin, Greek, Cyrillic, kana, Chinese and their punctuation. */
const NON_JOINING = /^[ -\u02ff\u0370-\u0482\u3001-\u3029\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff\uff01-\uff5e]*$/;

/** Removes controls and the default-ignorable characters that are not in `keep`, and replaces lone surrogates. */
function removeInvisible(text: string, keep = SPELLING_MARKS): string {
  const printable = text.replace(CONTROLS, "").replace(/\r(?!\n)/g, "\n");
  if (!NON_ASCII.test(printable)) return printable;
  // biome-ignore lint/complexity/useRegexLiterals: a literal would load the Unicode tables on every run
  ignorablePattern ??= new RegExp("\\p{Default_Ignorable_Code_Point}", "gu");
  return printable.replace(ignorablePattern, (character) => (keep.includes(character) ? character : "")).toWellFormed();
}

/**
 * Returns text as it looks, for rules to match: nothing invisible, and full-width or decorated letters in NFKC. Thai,
 * and the punctuation of Chinese and Japanese sentences, are left as they are written.
 */
export function normalizeText(text: string): string {
  return removeInvisible(text, "").replace(/[^\u0e00-\u0eff，！？：；（）…]+/g, (run) => run.normalize("NFKC"));
}

/** Returns text from the workspace as written, except that nothing in it can close or imitate a frame. */
export function escapeFrameTags(text: string): string {
  return removeInvisible(text).replace(TAG_START, (bracket, tag: string) => (isReservedTag(tag) ? "‹" : bracket));
}

function isReservedTag(tag: string): boolean {
  const name = normalizeText(tag);
  // Padding could push a reserved name past the end of what was matched.
  return (
    RESERVED_TAGS.some(({ pattern }) => pattern.test(name)) ||
    (tag.length === 80 && name.replace(/^[\s/\\]+/, "").length < 40)
  );
}

/** Marks text as data for the agent. `kind` is reduced to what is safe inside an attribute. */
export function formatAsData(kind: string, text: string): string {
  const label = escapeFrameTags(kind.slice(0, 40)).replace(/["<>\s]+/g, " ");
  return `<patricia-data kind="${label.trim()}">${escapeFrameTags(text)}</patricia-data>`;
}

/** Returns one line for the user to read, with nothing in it that can drive a terminal. */
export function toSingleLine(text: string, length = 1000): string {
  const line = removeInvisible(text.slice(0, 20 * length))
    .replace(/\s+/g, " ")
    .trim();
  return line.length <= length ? line : `${truncateText(line, length - 1).replace(/ \S{0,12}$/, "")}…`;
}

/** Formats a duration in its largest useful unit. */
export function formatDuration(milliseconds: number): string {
  const minutes = Math.round(milliseconds / 60_000);
  if (minutes < 120) return minutes < 1 ? `${Math.ceil(milliseconds / 1000)} s` : `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} hours` : `${Math.round(minutes / 1440)} days`;
}

/** The longest start of a text that has at most `length` UTF-16 units and splits no character. */
export function truncateText(text: string, length: number): string {
  if (text.length <= length) return text;
  const end = Math.max(0, length);
  // Intl.Segmenter takes several milliseconds to start, so it is skipped where no character can join.
  const isBoundary = NON_JOINING.test(text.slice(Math.max(0, end - 1), end + 1));
  return text.slice(0, isBoundary ? end : new Intl.Segmenter().segment(text).containing(end)?.index);
}

/** A 64-bit FNV-1a hash: too short to give back a token or a text, and far quicker to start than web crypto. */
export function hashText(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (let index = 0; index < text.length; index++) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(text.charCodeAt(index))) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, "0");
}

/** Ends a message with the known name nearest to a misspelt one, or gives "" if none is close. */
export function formatSuggestion(input: string, known: Iterable<string>): string {
  const name = findClosestMatch(input, known);
  return name ? `; did you mean "${name}"?` : "";
}

/** The known name that takes the fewest edits to reach: at most `limit`, and a third of its letters. The first wins a tie. */
export function findClosestMatch(input: string, known: Iterable<string>, limit = 30): string | undefined {
  const target = input.toLowerCase();
  let best: string | undefined;
  let maxEdits = limit;
  for (const name of known) {
    const allowed = Math.min(maxEdits, Math.max(name.length, target.length) / 3);
    if (Math.abs(name.length - target.length) > allowed) continue;
    const edits = getEditDistance(target, name.toLowerCase(), allowed);
    if (edits <= allowed) [best, maxEdits] = [name, edits - 1];
  }
  return best;
}

/** Counts insertions, deletions, replacements and swaps of neighbours, and gives up beyond the limit. */
function getEditDistance(from: string, to: string, limit: number): number {
  let secondPreviousRow: number[] = [];
  let previousRow = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 0; row < from.length; row++) {
    const current = [row + 1];
    for (let column = 0; column < to.length; column++) {
      const isSwap = row > 0 && column > 0 && from[row] === to[column - 1] && from[row - 1] === to[column];
      const replaced =
        ((isSwap ? secondPreviousRow[column - 1] : previousRow[column]) ?? 0) + (from[row] === to[column] ? 0 : 1);
      current.push(Math.min(replaced, (previousRow[column + 1] ?? 0) + 1, (current[column] ?? 0) + 1));
    }
    if (Math.min(...current) > limit) return Number.POSITIVE_INFINITY;
    [secondPreviousRow, previousRow] = [previousRow, current];
  }
  return previousRow[to.length] ?? 0;
}

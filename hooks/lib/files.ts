import {
  closeSync,
  lstatSync,
  mkdirSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";

export type FileText =
  | { text: string; isTruncated: boolean; error?: undefined }
  | { text?: undefined; isTruncated?: undefined; error: string };

export const DANGLING_SYMLINK = "a dangling symlink";

/** Reads the `first` or `last` bytes of a file (or the last `before` an offset) as UTF-8, or returns an error code. */
export function readText(path: string, window: { first: number } | { last: number; before?: number }): FileText {
  let descriptor: number | undefined;
  try {
    // Most files that hooks look for are absent, and an exception costs more than the lstat.
    if (!lstatSync(path, { throwIfNoEntry: false })) return { error: "ENOENT" };
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return { error: DANGLING_SYMLINK };
    if (!stats.isFile()) return { error: "not a regular file" };
    descriptor = openSync(path, "r");
    const end = Math.min(stats.size, "first" in window ? window.first : (window.before ?? stats.size));
    const bytes = new Uint8Array("first" in window ? end : Math.min(end, window.last));
    const length = readSync(descriptor, bytes, 0, bytes.length, end - bytes.length);
    return { text: new TextDecoder().decode(bytes.subarray(0, length)), isTruncated: length < stats.size };
  } catch (error) {
    const { code = "EIO" } = error as NodeJS.ErrnoException;
    return { error: code === "ENOTDIR" ? "ENOENT" : code };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Returns the value in a JSON file that a program wrote, or a nullish value if there is none. */
export function readJson(path: string): ReturnType<typeof JSON.parse> {
  return ignoreErrors(() => JSON.parse(readText(path, { first: 1_000_000 }).text ?? "null"));
}

/** Replaces a file in one step, so that no reader sees half of it. */
export function writeAtomically(path: string, text: string, { isPrivate = false } = {}): void {
  const temporaryPath = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true, mode: isPrivate ? 0o700 : undefined });
  try {
    writeFileSync(temporaryPath, text, { mode: isPrivate ? 0o600 : undefined });
    renameSync(temporaryPath, path);
  } catch (error) {
    rmSync(temporaryPath, { force: true });
    throw error;
  }
}

/** Returns the result of `action`, or undefined if it throws, as it may on a read-only disk. */
export function ignoreErrors<Value>(action: () => Value): Value | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Parses a JSON file that a user wrote. Errors name the cause and never quote a value, which may be a token. */
export function parseJsonObject({ text, isTruncated, error }: FileText): Record<string, unknown> {
  if (text === undefined) throw new Error(`it cannot be read (${error}).`);
  if (isTruncated) throw new Error("it is too large.");
  if (/[\0\ufffd]/.test(text)) throw new Error("it is not UTF-8 text; save it as UTF-8.");
  if (!text.trim()) return {};

  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Error(`it is not valid JSON${describeSyntaxError(text, error as Error)}.`);
  }
  if (!isObject(value)) throw new Error("it must hold one JSON object, in braces.");
  const repeated = findRepeatedKey(text);
  if (repeated) throw new Error(`the key ${repeated} stands twice in one object; keep one.`);
  return value;
}

/** Habits from other languages, looked for outside strings. The first that matches is reported. */
export const SYNTAX_MISTAKES = [
  { id: "fence", pattern: /```/, fix: "remove the Markdown fence", example: "```json\n{}\n```" },
  { id: "comment", pattern: /\/\/|\/\*|#/, fix: "remove the comment", example: "{} // mine" },
  { id: "quotes", pattern: /['“”‘’]/, fix: 'use straight double quotes (")', example: "{'a': 1}" },
  { id: "trailing-comma", pattern: /,\s*[}\]]/, fix: "remove the trailing comma", example: '{"a": 1,}' },
  {
    id: "boolean",
    pattern: /\b(?:True|False|TRUE|FALSE)\b/,
    fix: "write true and false in lower case",
    example: '{"a": True}',
  },
  {
    id: "invisible",
    pattern: /[\u00a0\u200b\u3000\ufeff]/,
    fix: "replace the invisible character with a plain space",
    example: '{"a":\u00a01}',
  },
  { id: "backslash", pattern: /\\/, fix: "write each backslash as \\\\ or /", example: '{"a": "C:\\Users"}' },
];

function describeSyntaxError(text: string, error: Error): string {
  const skeleton = text.replace(/"(?:[^"\\\n]|\\.)*"/g, (string) => {
    const hasBadEscape = /\\(?!["/bfnrt]|u[\da-f]{4})/i.test(string.replaceAll("\\\\", ""));
    return (hasBadEscape ? "\\" : "s").padEnd(string.length, "s");
  });
  const { pattern, fix } = SYNTAX_MISTAKES.find((mistake) => mistake.pattern.test(skeleton)) ?? {};
  const position = pattern ? skeleton.search(pattern) : Number(/position (\d+)/.exec(error.message)?.[1]);
  const line = Number.isNaN(position) ? "" : ` at line ${text.slice(0, position).split("\n").length}`;
  return `${line}; ${fix ?? "check its quotes, commas and braces"}`;
}

/** JSON.parse lets the last of two equal keys win, which could undo an off switch. */
function findRepeatedKey(json: string): string | undefined {
  const open: Set<string>[] = [];
  for (const [token, string, colon] of json.matchAll(/[{}]|("(?:[^"\\]|\\.)*")(\s*:)?/g)) {
    if (token === "{") open.push(new Set());
    else if (token === "}") open.pop();
    else if (string && colon) {
      const key: string = JSON.parse(string);
      if (open.at(-1)?.has(key)) return string;
      open.at(-1)?.add(key);
    }
  }
}

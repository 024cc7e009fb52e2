import { parseJsonObject, readText } from "../hooks/lib/files.ts";
import type { Severity } from "./diagnostic.ts";

/** An input that could not be used. The other inputs are still checked. */
export interface ReadFailure {
  file: string;
  message: string;
  severity: Severity;
}

/** Reads a whole file as UTF-8, or throws an error that names it and the cause. */
export function readInput(file: string): string {
  const { text, error } = readText(file, { first: Number.POSITIVE_INFINITY });
  if (text === undefined) throw new Error(`cannot read ${file}: ${error === "ENOENT" ? "no such file" : error}`);
  if (text.includes("\0")) throw new Error(`cannot read ${file}: it is not UTF-8 text; save it as UTF-8`);
  // A lone carriage return also ends a line. The replacement has the same length, so offsets stay valid.
  return text.replace(/\r(?!\n)/g, "\n");
}

/** Parses the text of a JSON file that holds an object, or throws an error that names the cause. */
export function parseJsonInput(text: string): Record<string, unknown> {
  if (/^<{7} /m.test(text)) throw new Error("it has an unresolved merge conflict.");
  return parseJsonObject({ text, isTruncated: false });
}

/** Returns the result of `read`. If it throws, appends the error to `failures` and returns undefined. */
export function tryRead<Result>(file: string, failures: ReadFailure[], read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    failures.push({ file, message: (error as Error).message, severity: "error" });
  }
}

import { isUtf8 } from "node:buffer";
import { chmodSync, chownSync, readFileSync, realpathSync, statSync } from "node:fs";
import { ignoreErrors, writeAtomically } from "../hooks/lib/files.ts";
import type { Diagnostic, Edit } from "./diagnostic.ts";
import { containsPath, formatPath } from "./paths.ts";

export interface FixResult {
  editCount: number;
  fixedFiles: Set<string>;
  /** Why each skipped file was left unchanged. */
  errorsByFile: Map<string, string>;
}

const BYTE_ORDER_MARK = "\ufeff";
const OWNER_WRITE_BIT = 0o200;
/** A corrected tool reveals its arguments' typos, so fixing repeats. */
const MAX_PASSES = 5;

/** Applies the edits that `getDiagnostics` returns to the files under `directory`. Every other byte stays as it is. */
export function applyFixes(getDiagnostics: () => Diagnostic[], directory: string): FixResult {
  const result: FixResult = { editCount: 0, fixedFiles: new Set(), errorsByFile: new Map() };
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const previousEditCount = result.editCount;
    for (const [file, diagnostics] of Map.groupBy(getDiagnostics(), (diagnostic) => diagnostic.file)) {
      const edits = diagnostics.flatMap(({ edit }) => edit ?? []);
      try {
        const editCount = edits.length > 0 ? fixFile(file, edits, directory) : 0;
        result.editCount += editCount;
        if (editCount > 0) result.fixedFiles.add(file);
      } catch (error) {
        result.errorsByFile.set(file, (error as Error).message);
      }
    }
    if (result.editCount === previousEditCount) break;
  }
  return result;
}

function fixFile(file: string, edits: Edit[], directory: string): number {
  // Replacing the symlink's target keeps the symlink.
  const realPath = realpathSync.native(file);
  if (!containsPath(realpathSync.native(directory), realPath))
    throw new Error(`it resolves to a path outside ${formatPath(directory)}`);
  const { mode, uid, gid, nlink } = statSync(realPath);
  if (!(mode & OWNER_WRITE_BIT)) throw new Error("it is read-only");
  if (nlink > 1) throw new Error("it has other hard links, which replacing it would detach");
  const bytes = readFileSync(realPath);
  if (!isUtf8(bytes)) throw new Error("it is not valid UTF-8");

  const content = bytes.toString();
  const mark = content.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const { text, editCount } = applyEdits(content.slice(mark.length), edits);
  if (editCount === 0) return 0;
  writeAtomically(realPath, mark + text, { isPrivate: true });
  ignoreErrors(() => chownSync(realPath, uid, gid));
  chmodSync(realPath, mode);
  return editCount;
}

/** Skips an edit whose original text is not at its offset, or that overlaps the previous one. */
function applyEdits(input: string, edits: Edit[]): { text: string; editCount: number } {
  let [text, position, editCount] = ["", 0, 0];
  for (const { offset, original, replacement } of edits.toSorted((a, b) => a.offset - b.offset)) {
    // A matcher's expanded alternative may be located at the start of a longer name.
    const isWholeName = !/^(?!__)[\w-]/.test(input.slice(offset + original.length, offset + original.length + 2));
    if (offset < position || !input.startsWith(original, offset) || !isWholeName) continue;
    text += input.slice(position, offset) + replacement;
    position = offset + original.length;
    editCount++;
  }
  return { text: text + input.slice(position), editCount };
}

import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { sep } from "node:path";
import { formatPath } from "./paths.ts";
import type { ReadFailure } from "./read_input.ts";

export interface FileEntry {
  path: string;
  realPath: string;
}

/** Dependencies, version control data, and the `._name` metadata files that macOS adds to archives. */
const IGNORED_NAME = /^(?:node_modules$|\.git$|\._)/;

/** Lists the files at or under an absolute path, in order. Follows symlinks, and enters each directory once. */
export function listFiles(root: string, failures: ReadFailure[]): FileEntry[] {
  const files: FileEntry[] = [];
  const visitedDirectories = new Set<string>();

  const visitPath = (path: string, target = resolveTarget(path, failures)): void => {
    if (!target || visitedDirectories.has(target.realPath)) return;
    const { realPath, isDirectory } = target;
    if (!isDirectory) return void files.push({ path, realPath });
    visitedDirectories.add(realPath);
    for (const entry of listEntries(path, failures)) {
      const child = { realPath: realPath + sep + entry.name, isDirectory: entry.isDirectory() };
      visitPath(path + sep + entry.name, entry.isSymbolicLink() ? undefined : child);
    }
  };
  visitPath(root);
  return files;
}

/** Lists a directory's entries by name, without the ignored ones. */
export function listEntries(directory: string, failures: ReadFailure[]): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true })
      .filter(({ name }) => !IGNORED_NAME.test(name))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    failures.push(createFailure(directory, error));
    return [];
  }
}

/** Returns undefined for a missing path, a dangling symlink or a symlink loop. */
function resolveTarget(path: string, failures: ReadFailure[]): { realPath: string; isDirectory: boolean } | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && { realPath: realpathSync.native(path), isDirectory: stats.isDirectory() };
  } catch (error) {
    failures.push(createFailure(path, error));
  }
}

/** A host cannot load such a path either, so it is a warning. */
function createFailure(path: string, error: unknown): ReadFailure {
  const { code } = error as NodeJS.ErrnoException;
  const file = formatPath(path);
  const cause = code === "ELOOP" ? "it is a symlink loop" : code;
  return { file, message: `cannot read ${file}: ${cause}`, severity: "warning" };
}

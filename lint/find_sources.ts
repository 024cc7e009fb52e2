import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { type FileEntry, listFiles } from "./list_files.ts";
import { memoize } from "./memoize.ts";
import { formatPath } from "./paths.ts";
import { type ReadFailure, readInput, tryRead } from "./read_input.ts";
import type { Source } from "./source.ts";

export const MARKDOWN_FILE = /\.(?:md[cx]?|markdown)$/i;
const JAVASCRIPT_FILE = /(?<!\.(?:test|d))\.[cm]?[jt]s$/;

/** Reads the Markdown under `paths`, and the JavaScript that is named in `paths` or lies in a `hooks` directory. */
export function findSources(paths: string[], failures: ReadFailure[] = []): Source[] {
  const readSource = createSourceReader(failures);
  return paths.map(resolveExistingPath).flatMap((root) => {
    const isInSkill: (directory: string) => boolean = memoize(
      (directory) =>
        existsSync(join(directory, "SKILL.md")) ||
        // The argument may be a file in a skill's references directory, two levels below SKILL.md.
        (directory !== dirname(dirname(root)) && isInSkill(dirname(directory))),
    );
    return listFiles(root, failures).flatMap((entry) => {
      const { path } = entry;
      if (MARKDOWN_FILE.test(path)) return readSource(entry, isInSkill(dirname(path)) ? "skill" : "doc") ?? [];
      const isHook = path === root || relative(dirname(root), path).split(sep).includes("hooks");
      return (isHook && JAVASCRIPT_FILE.test(path) && readSource(entry, "hook")) || [];
    });
  });
}

/** Returns a function that reads a file, or returns undefined if it is unreadable or was read before under any path. */
export function createSourceReader(
  failures: ReadFailure[],
): (entry: FileEntry, kind: Source["kind"]) => Source | undefined {
  const visitedFiles = new Set<string>();
  return ({ path, realPath }, kind) => {
    if (visitedFiles.has(realPath)) return;
    visitedFiles.add(realPath);
    const file = formatPath(path);
    return tryRead(file, failures, () => ({ file, text: readInput(file), kind }));
  };
}

/** Makes a command-line path absolute, or throws if it does not exist. */
export function resolveExistingPath(path: string): string {
  if (!existsSync(path)) throw new Error(`cannot read ${formatPath(path)}: no such file or directory`);
  return resolve(path);
}

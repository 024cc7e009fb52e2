import { existsSync, statSync } from "node:fs";
import { basename, dirname, extname, relative, resolve } from "node:path";
import { ignoreErrors, readText } from "../../hooks/lib/files.ts";
import { listJsonStrings } from "../extract/matchers.ts";
import { MARKDOWN_FILE } from "../find_sources.ts";
import { type FileEntry, listFiles } from "../list_files.ts";
import { containsPath } from "../paths.ts";
import type { ReadFailure } from "../read_input.ts";
import type { Source } from "../source.ts";

export type SourceEntry = FileEntry & { kind: Source["kind"] };

const SETTINGS_FILE = /^(?:hooks|settings(?:\.local)?)\.json$/;
const SCRIPT_FILE = /\.(?:(?:ba|z)?sh|py|rb|ps1|[cm]?[jt]s)$/;
const TEST_PATH = /(?:^|[\\/._-])(?:tests?|spec|fixtures)[\\/._-]/;
const HOOKS_DIRECTORY = /(?:^|[\\/])hooks[\\/]/;
/** The start of a path that is relative to the plugin's or the project's root. */
const ROOT_VARIABLE = /^(?:\$\{?\w+(?::-[^}]*)?\}?|~)\//;
const MARKDOWN_REFERENCE = /(?:\$\{CLAUDE_PLUGIN_ROOT\}\/|(?=\.claude\/))([\w./-]{1,200}\.md)\b/g;
const IMPORT = /(?<!\S)@([\w./-]{1,200}\.md)\b/g;

/** Lists the files to check at or under `path`. A file that `path` itself names is checked whatever its type. */
export function listSourceEntries(path: string, failures: ReadFailure[]): SourceEntry[] {
  return listFiles(path, failures).flatMap((entry) => {
    const kind = entry.path === path ? classifyNamedFile(path) : classifyFile(entry.path, dirname(path));
    return kind ? { ...entry, kind } : [];
  });
}

/** Lists the files under `root` that a source has the host run or read: hook scripts, and further Markdown. */
export function listReferencedFiles({ file, text, kind }: Source, root: string): string[] {
  const paths: string[] = [];
  if (kind === "settings") {
    const commands = listJsonStrings(text).filter(({ key }) => key === "command" || key === "args");
    const words = commands.flatMap((command) => command.text.replace(/\\?["']/g, "").split(/[\s;&|]+/));
    for (const word of words)
      if (word.includes("/") || SCRIPT_FILE.test(word)) paths.push(resolve(root, word.replace(ROOT_VARIABLE, "")));
  } else if (kind === "skill") {
    const references = /\.claude\/|PLUGIN_ROOT/.test(text) ? text.matchAll(MARKDOWN_REFERENCE) : [];
    const imports = basename(file).startsWith("CLAUDE.") ? text.matchAll(IMPORT) : [];
    for (const [, path = ""] of references) paths.push(resolve(root, path));
    for (const [, path = ""] of imports) paths.push(resolve(dirname(file), path));
  }
  return [...new Set(paths)].filter(
    (path) =>
      containsPath(root, path) &&
      existsSync(path) &&
      (kind === "settings" ? isScript(path) : ignoreErrors(() => statSync(path).isFile())),
  );
}

function classifyNamedFile(path: string): Source["kind"] {
  if (MARKDOWN_FILE.test(path)) return "skill";
  return extname(path) === ".json" ? "settings" : "script";
}

function classifyFile(path: string, baseDirectory: string): Source["kind"] | undefined {
  const isMarkdown = MARKDOWN_FILE.test(path);
  if (isMarkdown && !path.includes("hooks")) return "skill";
  const relativePath = relative(baseDirectory, path);
  // Markdown in the top-level hooks directory documents the hooks, and no host loads it.
  if (isMarkdown) return /^hooks[\\/]/.test(relativePath) ? undefined : "skill";
  if (SETTINGS_FILE.test(basename(path))) return relativePath.split(/[\\/]/).length <= 2 ? "settings" : undefined;
  return HOOKS_DIRECTORY.test(relativePath) && !TEST_PATH.test(relativePath) && isScript(path) ? "script" : undefined;
}

function isScript(path: string): boolean {
  return SCRIPT_FILE.test(path) || (extname(path) === "" && readText(path, { first: 2 }).text === "#!");
}

// Which paths lie in a private directory: one under "exclude", or a repository that declares itself private.
import { type Dirent, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { ignoreErrors } from "../files.ts";
import { createDirectoryPattern, extractPaths } from "./path_mentions.ts";
import {
  type Directories,
  findExistingPrefix,
  findOnDisk,
  getPathVariants,
  getSharedPath,
  isWithin,
  listAncestors,
  listRepositories,
  readRepository,
  resolveRealPath,
} from "./paths.ts";
import { isDeclaredPrivate } from "./settings.ts";
import { KEYS, type State } from "./state.ts";

export interface PrivateDirectories {
  /** One sentence per entry that protects less than the user expects. */
  warnings: string[];
  /** Returns the private directory that contains `path`, if there is one. */
  findContaining(path: string): string | undefined;
  /** Returns a private directory that `text` names a path in. In a command, a bare word can be a relative path. */
  findMentioned(text: string, options: { cwd: string; isCommand: boolean }): string | undefined;
}

interface Scan {
  targets: string[];
  isComplete: boolean;
}

const MAX_SCANNED_DIRECTORIES = 20_000;
/** Repositories are large and rarely link out, so the scan enters them only while it has read fewer directories. */
const MAX_SCANNED_WITH_REPOSITORIES = 3000;
/** Their symlinks lead to shared tools, such as the system's Python, and not to the user's work. */
const DEPENDENCY_DIRECTORIES = [".git", "node_modules", ".venv", "venv"];

/** With `rescan`, the excluded directories are searched for symlinks again. Otherwise the last scan is used. */
export function openPrivateDirectories(
  exclude: string[],
  { cwd, directories, state, rescan }: { cwd: string; directories: Directories; state: State; rescan: boolean },
): PrivateDirectories {
  const roots = new Set(exclude);
  const warnings: string[] = [];
  for (const entry of new Set(exclude)) {
    const cached = rescan ? undefined : state.read<Scan>(KEYS.symlinks(entry));
    const scan = cached?.targets?.length ? cached : scanDirectory(entry);
    if (scan !== cached) state.write(KEYS.symlinks(entry), { ...scan, at: Date.now() });
    for (const target of scan.targets) roots.add(target);
    if (scan.targets.length === 0)
      warnings.push(`"exclude" names ${entry}, but there is no such directory. Check its spelling.`);
    else if (!scan.isComplete)
      warnings.push(`not every symlink under ${entry} could be followed. Add their targets to "exclude".`);
  }

  const projectsDirectory = join(directories.config, "projects", sep);
  const findOwnerOfNotes = (path: string): string | undefined => {
    if (roots.size === 0 || !path.startsWith(projectsDirectory)) return;
    const slug = toSlug(path.slice(projectsDirectory.length).split(sep)[0] ?? "");
    // The slug of ~/clients-archive starts like one under ~/clients.
    if (getPathVariants(cwd).some((variant) => toSlug(variant).startsWith(slug))) return;
    return roots.values().find((root) => slug.startsWith(toSlug(root)));
  };

  // Many paths share the prefix that exists, and all that needs the file system depends on that prefix alone.
  const prefixCache = new Map<string, { variants: string[]; declared?: string }>();
  const declaredCache = new Map<string, boolean>();
  const inspectPrefix = (prefix: string): { variants: string[]; declared?: string } => {
    const variants = getPathVariants(prefix);
    const isDeclared = (directory: string): boolean => declaredCache.getOrInsertComputed(directory, isDeclaredPrivate);
    return { variants, declared: variants.flatMap(listAncestors).find(isDeclared) };
  };
  const pathCache = new Map<string, string | undefined>();
  const findContaining = (path: string): string | undefined =>
    pathCache.getOrInsertComputed(path, () => {
      const prefix = findExistingPrefix(path);
      const { variants, declared } = prefixCache.getOrInsertComputed(prefix, inspectPrefix);
      const isInRoot = (root: string): boolean =>
        variants.some((variant) => isWithin(root, variant + path.slice(prefix.length)));
      return roots.values().find(isInRoot) ?? declared ?? findOwnerOfNotes(path);
    });

  let patterns: RegExp[] | undefined;
  const findMentioned: PrivateDirectories["findMentioned"] = (text, options) => {
    // The paths that are extracted are bounded in number, so the excluded directories are also searched for as text.
    patterns ??= exclude.map((directory) => createDirectoryPattern(directory, directories.home));
    const index = patterns.findIndex((pattern) => pattern.test(text.normalize()));
    return (
      exclude[index] ??
      extractPaths(text, { ...options, home: directories.home })
        .values()
        .map(findContaining)
        .find(Boolean)
    );
  };
  return { warnings, findContaining, findMentioned };
}

/** Finds the real paths of `entry` and of what its symlinks lead to, since hosts report paths resolved. */
function scanDirectory(entry: string): Scan {
  const starts = findOnDisk(entry).filter(isDirectory).map(resolveRealPath);
  const targets = new Set(starts);
  for (const start of starts) {
    for (const repository of listRepositories(start)) {
      if (!repository.isLinkedWorktree) targets.add(getSharedPath(repository, start));
    }
  }

  const [outsideRepositories, insideRepositories] = [[...starts], [] as string[]];
  let isComplete = true;
  const visit = (directory: string, queue: string[]): void => {
    const children = ignoreErrors(() => readdirSync(directory, { withFileTypes: true }));
    if (!children) isComplete = false;
    const repository = children?.some(({ name }) => name === ".git") ? readRepository(directory) : undefined;
    if (repository && !repository.isLinkedWorktree) addTarget(getSharedPath(repository, directory));
    for (const child of children?.filter(isUserContent) ?? []) {
      const path = join(directory, child.name);
      if (child.isDirectory()) (repository ? insideRepositories : queue).push(path);
      else if (child.isSymbolicLink() && !isProgram(path) && addTarget(resolveRealPath(path)) && isDirectory(path))
        queue.push(resolveRealPath(path));
    }
  };
  // A symlink back up, as to the home directory, would make everything private.
  const addTarget = (target: string): boolean =>
    !targets.values().some((known) => isWithin(known, target)) &&
    !starts.some((start) => isWithin(target, start)) &&
    Boolean(targets.add(target));

  let scannedCount = 0;
  for (const directory of outsideRepositories) {
    if (++scannedCount > MAX_SCANNED_DIRECTORIES) return { targets: [...targets], isComplete: false };
    visit(directory, outsideRepositories);
  }
  const wasComplete = isComplete;
  for (const directory of insideRepositories) {
    if (++scannedCount > MAX_SCANNED_WITH_REPOSITORIES) break;
    visit(directory, insideRepositories);
  }
  return { targets: [...targets], isComplete: wasComplete };
}

function isUserContent({ name }: Dirent): boolean {
  return !DEPENDENCY_DIRECTORIES.includes(name);
}

function isDirectory(path: string): boolean {
  return ignoreErrors(() => statSync(path).isDirectory()) === true;
}

/** A symlink to a program, as in a virtual environment, leads to a shared tool too. */
function isProgram(path: string): boolean {
  const stats = ignoreErrors(() => statSync(path));
  return stats?.isFile() === true && (stats.mode & 0o111) !== 0;
}

/** Claude Code names a project's directory of notes and transcripts after the project's path. */
function toSlug(path: string): string {
  return `${path}-`.toLowerCase().replace(/[^a-z\d]/g, "-");
}

import { existsSync, readdirSync, realpathSync } from "node:fs";
import path from "node:path";
import { ignoreErrors, readText } from "../files.ts";

type PlatformPath = typeof path.posix;

export interface Directories {
  home: string;
  /** The active profile's directory. */
  config: string;
  /** The default profile's directory, whose off switches hold in every profile. */
  defaultConfig: string;
}

export interface Repository {
  root: string;
  /** The git directory that all worktrees of the repository share. */
  gitDirectory: string;
  isLinkedWorktree: boolean;
}

/** Reads the home and config directories from the environment. */
export function getDirectories(env: NodeJS.ProcessEnv, platform: PlatformPath = path): Directories {
  // Git Bash sets HOME on Windows too, but the hosts go by USERPROFILE there.
  const home = (platform.sep === "\\" ? env.USERPROFILE || env.HOME : env.HOME || env.USERPROFILE) ?? "";
  const defaultConfig = platform.join(home, ".claude");
  return { home, config: resolveVariable(env.CLAUDE_CONFIG_DIR, home, platform) ?? defaultConfig, defaultConfig };
}

/** Resolves the path in an environment variable, unless the variable is unset or empty. */
export function resolveVariable(
  value: string | undefined,
  home: string,
  platform: PlatformPath = path,
): string | undefined {
  if (value) return expandPath(value, home, platform) ?? platform.resolve(value);
}

/** Normalizes a path that is absolute or starts with ~. Returns undefined for a relative path. */
export function expandPath(input: string, home: string, platform: PlatformPath = path): string | undefined {
  if (/^~(?:[\\/]|$)/.test(input)) return platform.resolve(home, ...input.slice(1).split(/[\\/]/));
  // Git Bash writes C:\ as /c/, and Cygwin and WSL put a directory before that.
  const native = platform.sep === "\\" ? input.replace(/^(?:\/cygdrive|\/mnt)?\/([a-z])(?:\/|$)/i, "$1:/") : input;
  return platform.isAbsolute(native) ? platform.resolve(native) : undefined;
}

/** Whether `target` is `directory` or lies under it, whatever the letter case or Unicode form. */
export function isWithin(directory: string, target: string, platform: PlatformPath = path): boolean {
  const relativePath = platform.relative(normalizeName(directory), normalizeName(target));
  return relativePath.split(platform.sep)[0] !== ".." && !platform.isAbsolute(relativePath);
}

/** Returns the longest prefix of `target` that exists. */
export function findExistingPrefix(target: string): string {
  return listAncestors(target).find((prefix) => existsSync(prefix)) ?? target;
}

/** Resolves symlinks as far as the path exists. */
export function resolveRealPath(target: string): string {
  const prefix = findExistingPrefix(target);
  return path.join(ignoreErrors(() => realpathSync.native(prefix)) ?? prefix, target.slice(prefix.length));
}

/** Returns `target`, its parent, and so on up to the root. */
export function listAncestors(target: string): string[] {
  const ancestors = [target];
  for (let last = target; path.dirname(last) !== last; ancestors.push(last)) last = path.dirname(last);
  return ancestors;
}

/** Returns the paths on disk that equal `target` in any letter case or Unicode form. */
export function findOnDisk(target: string): string[] {
  if (existsSync(target)) return [target];
  if (path.dirname(target) === target) return [];
  const expectedName = normalizeName(path.basename(target));
  return findOnDisk(path.dirname(target)).flatMap((parent) =>
    (ignoreErrors(() => readdirSync(parent)) ?? [])
      .filter((name) => normalizeName(name) === expectedName)
      .map((name) => path.join(parent, name)),
  );
}

/** Returns every path that stands for `target`: as given, as resolved, and as each repository around it shares it. */
export function getPathVariants(target: string): string[] {
  const realPath = resolveRealPath(path.resolve(target));
  const shared = listRepositories(realPath).map((repository) => getSharedPath(repository, realPath));
  return [...new Set([path.resolve(target), realPath, ...shared])];
}

/**
 * Maps a path in a worktree to one that is the same for all worktrees: in the main checkout or, where git does not
 * record that (--separate-git-dir), under the git directory.
 */
export function getSharedPath({ root, gitDirectory }: Repository, target: string): string {
  const base = path.basename(gitDirectory) === ".git" ? path.dirname(gitDirectory) : gitDirectory;
  return path.join(base, path.relative(root, target));
}

/** Identifies the project of `directory` by the git directory that all of its worktrees share. */
export function findProject(directory: string): string {
  const realPath = resolveRealPath(path.resolve(directory));
  // Outside a repository, naming the .git that it would have keeps the project the same after `git init`.
  return listRepositories(realPath)[0]?.gitDirectory ?? path.join(realPath, ".git");
}

/** Returns the repositories around `target`, innermost first. */
export function listRepositories(target: string): Repository[] {
  return listAncestors(target)
    .filter((root) => existsSync(path.join(root, ".git")))
    .map(readRepository);
}

/** In a linked worktree or a submodule, .git is a file that points elsewhere. */
export function readRepository(root: string): Repository {
  const readLine = (file: string): string | undefined => readText(file, { first: 4096 }).text?.split("\n")[0]?.trim();
  const ownDirectory = path.resolve(root, readLine(path.join(root, ".git"))?.replace(/^gitdir:\s*/, "") ?? ".git");
  const commonDirectory = readLine(path.join(ownDirectory, "commondir"));
  const gitDirectory = resolveRealPath(path.resolve(ownDirectory, commonDirectory ?? "."));
  return { root, gitDirectory, isLinkedWorktree: commonDirectory !== undefined };
}

function normalizeName(name: string): string {
  return name.normalize().toLowerCase();
}

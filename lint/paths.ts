import { isAbsolute, relative, resolve, sep } from "node:path";

/** Formats a path as compilers print it: relative if it is under the working directory, with forward slashes. */
export function formatPath(path: string): string {
  return (containsPath(".", path) ? relative(".", path) || "." : resolve(path)).replaceAll(sep, "/");
}

/** Whether `path` is `directory` or lies under it. Symlinks are not resolved. */
export function containsPath(directory: string, path: string): boolean {
  const relativePath = relative(directory, path);
  return relativePath.split(sep, 1)[0] !== ".." && !isAbsolute(relativePath);
}

// Finds what may be a path in a prompt or a command. A wrong guess names no directory, so it errs toward too many.
import { isAbsolute, resolve, sep } from "node:path";
import { ignoreErrors } from "../files.ts";
import { expandPath, isWithin } from "./paths.ts";

/** These bound the file system calls for one text. */
const MAX_MATCHES = 2000;
const MAX_DIRECTORY_CHANGES = 3;
const MAX_ENDINGS = 4;
const MAX_SEGMENTS = 32;

const HOME = String.raw`(?:~|\$\{?HOME\}?|%USERPROFILE%|\$env:USERPROFILE)`;
const HOME_PREFIX = new RegExp(`^${HOME}`);
const DELIMITERS = String.raw`\s"'\`<>|;&(),=*[\]“”‘’，。、：`;
/** A word as a shell reads it, with its quoted and escaped parts. */
const SHELL_WORD = /(?:"[^"\n]{0,300}"|'[^'\n]{0,300}'|\\ |[^\s"'`<>|;&()=]){1,300}/g;
/** In prose a path starts a word that holds a slash, or follows unspaced text. Where it ends is not known. */
const PATH_START = new RegExp(
  String.raw`(?<![^${DELIMITERS}])(?=@|[^${DELIMITERS}\\/]{0,99}[\\/])|(?<=[^ -~])(?=[~.]{0,2}\/)`,
  "g",
);
const PATH_ENDING = new RegExp(String.raw`[${DELIMITERS}?!]|:(?![\\/])|(?<![./\\])\.(?![\w.])|(?<=\w)[^ -~]|$`, "g");

/** Returns the absolute paths that `text` may name. In a command, a bare word can be a relative path. */
export function extractPaths(
  text: string,
  { cwd, home, isCommand }: { cwd: string; home: string; isCommand: boolean },
): Set<string> {
  const words = isCommand
    ? text
        .matchAll(SHELL_WORD)
        .take(MAX_MATCHES)
        .map(([word]) => word.replace(/["']/g, ""))
        .toArray()
    : [];
  // A subshell or `cd -` may undo a change of directory, so a relative path is tried from each.
  const bases = [cwd];
  for (const [index, word] of words.entries()) {
    const isTarget = /^(?:cd|pushd|-C)$/.test(words[index - 1] ?? "");
    if (isTarget && bases.length <= MAX_DIRECTORY_CHANGES) bases.push(resolve(bases.at(-1) ?? cwd, toPath(word, home)));
  }
  const names = new Set([...words, ...listPathsInProse(text)].map((name) => toPath(name, home)));
  return new Set(
    names.values().flatMap((name) => (isAbsolute(name) ? [name] : bases.map((base) => resolve(base, name)))),
  );
}

/** Converts a path as a user or a host writes it. A URL other than a file's gives "", the current directory. */
export function toPath(name: string, home: string): string {
  const isFileUrl = name.startsWith("file://");
  const decoded = isFileUrl
    ? (ignoreErrors(() => decodeURIComponent(name)) ?? name).replace(/^file:\/\/(?:\/(?=\w:))?/, "")
    : name;
  // On Windows, looking up //host/share would contact that host.
  if (/^[\\/]{2}|^\w{2,9}:\/\//.test(decoded)) return "";
  const path = decoded
    .replace(/^@/, "")
    .replace(HOME_PREFIX, "~")
    .replaceAll("\\ ", " ")
    .split("/", MAX_SEGMENTS)
    .join("/");
  return expandPath(path, home) ?? path;
}

/** Matches `directory` wherever it is spelt out, from the root or from the home directory, in a text of any length. */
export function createDirectoryPattern(directory: string, home: string): RegExp {
  const escapePath = (path: string): string =>
    path
      .normalize()
      .split(sep)
      .map((name) => name.split(" ").map(RegExp.escape).join(String.raw`(?:\\? |%20)`))
      .join(String.raw`["']?[\\/]{1,2}["']?`);
  const fromHome = isWithin(home, directory) ? `|${HOME}${escapePath(directory.slice(home.length))}` : "";
  return new RegExp(String.raw`(?<![\w.])(?:${escapePath(directory)}${fromHome})(?![\w-]|\.\w)`, "i");
}

function* listPathsInProse(text: string): Generator<string> {
  if (!/[\\/@]/.test(text)) return;
  for (const { index } of text.matchAll(PATH_START).take(MAX_MATCHES)) {
    const line = text.slice(index, index + 300).split("\n", 1)[0] ?? "";
    for (const ending of line.matchAll(PATH_ENDING).take(MAX_ENDINGS)) yield line.slice(0, ending.index);
  }
}

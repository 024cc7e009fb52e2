// The one check, for the bridge and the push reminder alike, of whether a file is a note worth offering.
// A private note does not get here, since writing it has made the session private.
import { readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { expandPath, isWithin, listAncestors, resolveRealPath } from "./config/paths.ts";
import type { Context } from "./context.ts";
import { ignoreErrors, readJson, readText } from "./files.ts";
import { containsSecret } from "./query/secret_rules.ts";

/** A note that may be offered, or the reason why a file is not one. */
export type Note = { realPath: string; skipReason?: undefined } | { skipReason: string };

export interface Notes {
  readNote(path: string, options?: { isHostMemory?: boolean }): Note;
}

const MAX_NOTE_BYTES = 256_000;
const AGENT_MEMORY = /[\\/]\.claude[\\/]agent-memory(?:-local)?[\\/]/;
const PROJECT_MEMORY = /^(?:projects[\\/][^\\/]+[\\/]memory|agent-memory)[\\/]/;
const FRONT_MATTER = /^\s*---[ \t]*(\n[\s\S]*?)(?:\n(?:---|\.\.\.)[ \t]*(?=\n|$)|$)/;
/** At the top, or under "metadata", where Claude Code moves it. */
const SKIP_MARK =
  /(?:\n|\n["']?metadata["']?:(?:.|\n[\s#]){0,4000}?[\s{,])["']?patricia["']?[ \t]*:[\s>|-]{0,20}["']?skip\b/i;

export function openNotes(context: Context): Notes {
  const { session, directories, settings } = context;
  const configDirectories = [directories.config, resolveRealPath(directories.config)];
  let otherDirectories: Set<string> | undefined;
  const isInMemoryDirectory = (path: string): boolean => {
    if (AGENT_MEMORY.test(path)) return true;
    if (configDirectories.some((config) => PROJECT_MEMORY.test(relative(config, path)))) return true;
    otherDirectories ??= new Set([...settings.memoryDirectories, ...listMovedMemoryDirectories(context)]);
    return listAncestors(path).some(
      (directory) => otherDirectories?.has(directory) && !isWithin(directory, resolveRealPath(directories.home)),
    );
  };

  return {
    readNote(path, { isHostMemory = false } = {}) {
      const absolutePath = resolve(session.cwd, path);
      if (!/\.md$/i.test(absolutePath)) return { skipReason: "not a Markdown file" };
      const realPath = resolveRealPath(absolutePath);
      // A note that is itself a symlink counts where it stands as well as where it leads.
      const pathVariants = new Set([
        absolutePath,
        realPath,
        join(resolveRealPath(dirname(absolutePath)), basename(absolutePath)),
      ]);
      if (!isHostMemory && ![...pathVariants].some(isInMemoryDirectory))
        return { skipReason: "not in a memory directory" };
      if (basename(absolutePath).toUpperCase() === "MEMORY.MD") return { skipReason: "the index of notes" };
      const { text, isTruncated } = readText(realPath, { first: MAX_NOTE_BYTES });
      if (text === undefined) return { skipReason: "a missing note" };
      const skipReason = isTruncated
        ? "a note too large to check for secrets"
        : getSkipReason(text.replace(/\r\n?/g, "\n"));
      return skipReason ? { skipReason } : { realPath };
    },
  };
}

function getSkipReason(text: string): string | undefined {
  // Neither a skip mark nor a secret could be seen in UTF-16, which reads as NULs between the letters.
  if (/\0[^\0]\0/.test(text)) return "a note that is not UTF-8 text";
  const [block = "", frontMatter = ""] = FRONT_MATTER.exec(text) ?? [];
  if (SKIP_MARK.test(frontMatter)) return "a note marked to be skipped";
  if (!text.slice(block.length).trim()) return "an empty note";
  if (containsSecret(text)) return "a note that holds a secret";
}

/** The real paths of the host's memory directories, which a setting or a symlink may have moved out of the config directory. */
function listMovedMemoryDirectories({ session, directories: { config, home } }: Context): string[] {
  const projectSettings = ["settings.json", "settings.local.json"].map((name) =>
    join(session.projectDirectory, ".claude", name),
  );
  const configured = [join(config, "settings.json"), ...projectSettings]
    .map((file) => readJson(file)?.autoMemoryDirectory)
    .flatMap((directory) => (typeof directory === "string" && expandPath(directory, home)) || []);
  const slugs = ignoreErrors(() => readdirSync(join(config, "projects"))) ?? [];
  const projects = slugs.map((slug) => join(config, "projects", slug, "memory"));
  return [...configured, ...projects].flatMap((directory) => ignoreErrors(() => realpathSync.native(directory)) ?? []);
}

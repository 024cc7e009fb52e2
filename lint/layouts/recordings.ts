import { existsSync } from "node:fs";
import { join } from "node:path";
import { hashText } from "../../hooks/lib/text.ts";
import { listEntries } from "../list_files.ts";
import { formatPath } from "../paths.ts";
import { type ReadFailure, tryRead } from "../read_input.ts";
import { type RegistryFile, readRegistry } from "../registry/registry.ts";
import { normalizeName } from "../resolve/server.ts";

export const RECORDINGS_DIRECTORY = ".mcp-tools";

export interface Recording {
  /** The file's name without ".json". */
  name: string;
  file: string;
  /** Undefined if the file cannot be read. */
  registry?: RegistryFile;
}

/** Reads the recordings in `root`, by their names. */
export function readRecordings(root: string, failures: ReadFailure[]): Map<string, Recording> {
  const directory = join(root, RECORDINGS_DIRECTORY);
  const entries = existsSync(directory) ? listEntries(directory, failures) : [];
  const names = entries.filter(({ name }) => name.endsWith(".json")).map(({ name }) => name.slice(0, -".json".length));
  return new Map(
    names.map((name) => {
      const file = getRecordingPath(root, name);
      return [name, { name, file, registry: tryRead(file, failures, () => readRegistry(file)) }];
    }),
  );
}

export function getRecordingPath(root: string, recordingName: string): string {
  return formatPath(join(root, RECORDINGS_DIRECTORY, `${recordingName}.json`));
}

/**
 * Returns the name of a server's recording. Names such as "docs.api", "docs_api" and "Docs_API" would share a file, at
 * least on some file systems, so all but the one that is already in that form get a hash suffix.
 */
export function getRecordingName(serverName: string, allServerNames: string[]): string {
  const toKey = (name: string): string => normalizeName(name).toLowerCase();
  const hasCollision = allServerNames.some((other) => other !== serverName && toKey(other) === toKey(serverName));
  const suffix = hasCollision && serverName !== toKey(serverName) ? `.${hashText(serverName).slice(0, 8)}` : "";
  return normalizeName(serverName) + suffix;
}

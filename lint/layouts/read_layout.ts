import { statSync } from "node:fs";
import { resolve } from "node:path";
import { createSourceReader, resolveExistingPath } from "../find_sources.ts";
import { containsPath } from "../paths.ts";
import type { ReadFailure } from "../read_input.ts";
import type { Scope } from "../resolve/context.ts";
import type { Source } from "../source.ts";
import { findUnits } from "./find_units.ts";
import { linkServers, type RecordableServer } from "./link_servers.ts";
import type { Unit } from "./unit.ts";
import { listReferencedFiles, listSourceEntries, type SourceEntry } from "./unit_sources.ts";

export interface Layout {
  root: string;
  servers: RecordableServer[];
  scopes: Scope[];
  readFailures: ReadFailure[];
}

/** Reads a plugin, a marketplace or a project, and the files at `extraPaths`. It starts no server. */
export function readLayout(directory: string, extraPaths: string[]): Layout {
  const root = resolve(directory);
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`cannot read ${directory}: no such directory`);
  const failures: ReadFailure[] = [];
  const units = findUnits(root, failures);
  const { servers, getScopeServers } = linkServers(root, units, failures);

  const readSource = createSourceReader(failures);
  const sourcesByUnit = new Map<Unit, Source[]>();
  const addSources = (unit: Unit, entries: SourceEntry[]): void => {
    for (const entry of entries) {
      const source = readSource(entry, entry.kind);
      if (source) sourcesByUnit.getOrInsert(unit, []).push(source);
    }
  };
  for (const unit of units) for (const path of unit.paths) addSources(unit, listSourceEntries(path, failures));
  for (const [unit, sources] of sourcesByUnit) {
    // The loop also visits the sources that it appends.
    for (const source of sources) {
      for (const path of listReferencedFiles(source, unit.root)) addSources(unit, listSourceEntries(path, failures));
    }
  }
  const innermostFirst = units.toSorted((a, b) => b.root.length - a.root.length);
  for (const entry of extraPaths.flatMap((path) => listSourceEntries(resolveExistingPath(path), failures))) {
    const unit = innermostFirst.find((each) => each.root === root || containsPath(each.root, entry.path));
    if (unit) addSources(unit, [entry]);
  }

  const scopes = [...sourcesByUnit].map(([unit, sources]) => ({ sources, servers: getScopeServers(unit, sources) }));
  // A plugin and a project in one directory read the same files.
  const readFailures = [...new Map(failures.map((failure) => [failure.file, failure])).values()];
  return { root, servers, scopes: [{ sources: [], servers: [], readFailures }, ...scopes], readFailures };
}

import { isRelevant } from "../heuristics/relevance.ts";
import { memoize } from "../memoize.ts";
import type { ReadFailure } from "../read_input.ts";
import { getPlainPrefixes, normalizeName, type Server } from "../resolve/server.ts";
import type { Source } from "../source.ts";
import { getRecordingName, getRecordingPath, type Recording, readRecordings } from "./recordings.ts";
import type { ServerDeclaration, Unit } from "./unit.ts";

/** A server together with the file that refresh writes for it. */
export interface RecordableServer extends Server, Partial<Pick<ServerDeclaration, "entry">> {
  recordingPath: string;
  /** The unit that declares it. Undefined if only its recording does. */
  unit?: Unit;
}

export interface ServerLinks {
  /** Each server once. */
  servers: RecordableServer[];
  /** Returns a unit's own servers, and the others that its sources mention. */
  getScopeServers(unit: Unit, sources: Source[]): Server[];
}

/** Pairs each declared server with its recording. A recording that matches no declaration declares a server itself. */
export function linkServers(root: string, units: Unit[], failures: ReadFailure[]): ServerLinks {
  const getRecordings = memoize((directory: string) => readRecordings(directory, failures));
  const linkedRecordings = new Set<Recording>();
  const unitsByRoot = Map.groupBy(units, (unit) => unit.root);

  const linkDeclaration = (declaration: ServerDeclaration, unit: Unit): RecordableServer => {
    const serverNames = (unitsByRoot.get(unit.root) ?? []).flatMap(({ servers }) => servers.map(({ name }) => name));
    const recordingName = getRecordingName(declaration.name, serverNames);
    // A plugin in a marketplace falls back to the marketplace's recording.
    const [own, shared] = [unit.root, root]
      .map(getRecordings)
      .map((recordings) => recordings.get(recordingName) ?? recordings.get(declaration.name));
    const recording = own ?? shared;
    if (recording) linkedRecordings.add(recording);
    const registry = recording?.registry;
    const extraPrefixes = registry?.prefixes ?? [];
    return {
      ...declaration,
      unit,
      registry,
      recordingPath: own?.file ?? getRecordingPath(unit.root, recordingName),
      prefixes: [...declaration.prefixes, ...extraPrefixes],
      hostMatchedPrefixes: declaration.hostMatchedPrefixes?.concat(extraPrefixes),
      otherPrefixes: registry?.prefixes ? undefined : declaration.otherPrefixes,
    };
  };
  const declaredByUnit = new Map(
    units.map((unit) => [unit, unit.servers.map((server) => linkDeclaration(server, unit))]),
  );

  const standalone = [...new Set([root, ...unitsByRoot.keys()])].flatMap((directory) =>
    [...getRecordings(directory).values()]
      .filter((recording) => !linkedRecordings.has(recording))
      .map(({ name, file, registry }) => ({
        name,
        registry,
        recordingPath: file,
        prefixes: registry?.prefixes ?? [],
        directory,
      })),
  );
  const allServers = [...[...declaredByUnit.values()].flat(), ...standalone];

  // Users choose the name of a server that they install. Only a prefix of a plugin in this directory is known to be wrong.
  const pluginNames = units.flatMap((unit) => unit.pluginNames.map(normalizeName));
  const otherPrefixes = new RegExp(`^(?!plugin[_:](?:${pluginNames.join("|")})[_:])`);
  const toExternalServer = ({ name, registry, prefixes }: Server): Server =>
    registry?.prefixes
      ? { name, registry, prefixes }
      : { name, registry, prefixes: [...prefixes, ...getPlainPrefixes(name)], otherPrefixes };
  // Several units may declare a server with one recording, each under its own prefixes.
  const externalServers = [...Map.groupBy(allServers, ({ name, registry }) => registry ?? name).values()]
    .flatMap((group) =>
      group
        .slice(0, 1)
        .map((server) => toExternalServer({ ...server, prefixes: group.flatMap(({ prefixes }) => prefixes) })),
    )
    .sort((a, b) => Number(!a.registry) - Number(!b.registry));

  return {
    servers: [...Map.groupBy(allServers, ({ recordingPath }) => recordingPath).values()].flatMap((group) =>
      group.slice(0, 1),
    ),
    getScopeServers(unit, sources) {
      const declared = declaredByUnit.get(unit) ?? [];
      // A recording in the unit's own directory is there because the unit uses that server.
      const installed = standalone.filter(({ directory }) => directory === unit.root).map(toExternalServer);
      const ownNames = new Set([...declared, ...installed].map(({ name }) => name));
      const mentioned = externalServers.filter(
        (server) => !ownNames.has(server.name) && sources.some((source) => isRelevant(server, source)),
      );
      const addHostRules = (server: Server): Server =>
        unit.isForClaude ? { ...server, hostMatchedPrefixes: server.prefixes } : server;
      return [...declared, ...[...installed, ...mentioned].map(addHostRules)];
    },
  };
}

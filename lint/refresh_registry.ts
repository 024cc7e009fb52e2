import { findRegressions } from "./find_regressions.ts";
import type { Preset } from "./presets.ts";
import { compareTools } from "./registry/compare_tools.ts";
import type { RegistryFile, Tool } from "./registry/registry.ts";
import { writeRegistry } from "./registry/write_registry.ts";
import { escapeControls, formatCount, formatDiagnostic } from "./report.ts";
import type { Scope } from "./resolve/context.ts";

/** The tools that a server has just listed, and where to record them. */
export interface Listing {
  file: string;
  /** The current recording, if there is one. */
  registry?: RegistryFile;
  tools: Tool[];
  /** The kind of credential, for the registry's provenance. */
  credential: string;
}

/** Prints the changes and the lines that they break, then writes the registry unless `isCheck`. Returns the exit status. */
export function refreshRegistry(
  { file, registry, tools, credential }: Listing,
  { isCheck, ...lintOptions }: { scopes: Scope[]; preset: Preset; isCheck: boolean },
): number {
  const changes = compareTools(registry?.tools ?? [], tools);
  if (registry) {
    for (const { kind, tool, breaks, notes } of changes) {
      const details = [notes.join("; "), breaks.length > 0 ? `BREAKING: ${breaks.join("; ")}` : ""];
      console.log(escapeControls([kind.padEnd(8) + tool, ...details.filter(Boolean)].join("  ")));
    }
    const regressions = changes.length > 0 ? findRegressions(registry, tools, lintOptions) : [];
    for (const diagnostic of regressions) console.log(formatDiagnostic(diagnostic));
  }

  const toolCount = formatCount(tools.length, "tool");
  const isRecorded =
    registry?.provenance?.kind === "recorded" && registry.tools.every(({ inputSchema }) => inputSchema);
  const isCurrent = changes.length === 0 && (isCheck || isRecorded);
  if (isCurrent || isCheck) {
    const comparison = isCurrent ? "matches" : registry ? "differs from" : "is missing; it should hold";
    console.log(escapeControls(`${registry?.file ?? file} ${comparison} the server's ${toolCount}.`));
    return isCurrent ? 0 : 1;
  }
  const provenance = { kind: "recorded", date: new Date().toISOString().slice(0, 10), credential };
  writeRegistry(file, { ...registry?.json, provenance, tools });
  console.log(escapeControls(`Recorded ${toolCount} in ${file}.`));
  return 0;
}

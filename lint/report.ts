import type { Diagnostic, Severity } from "./diagnostic.ts";
import type { LintResult } from "./lint.ts";
import { describeProvenance } from "./registry/registry.ts";
import type { Server } from "./resolve/server.ts";
import type { Location } from "./source.ts";

type Formatter = (result: LintResult, servers: Server[]) => string;

const MAX_REPEAT_LOCATIONS = 5;

/** The values of `--format`. */
export const FORMATTERS = new Map<string, Formatter>([
  ["text", createLineFormatter(formatGroups)],
  ["unix", createLineFormatter((diagnostics) => diagnostics.map(formatDiagnostic))],
  ["json", formatJson],
  ["github", createLineFormatter((diagnostics) => diagnostics.map(formatAnnotation))],
]);

export function formatLocation({ file, line, column }: Location): string {
  return `${file}:${line}:${column}`;
}

export function formatDiagnostic(diagnostic: Diagnostic): string {
  const label = diagnostic.severity === "warning" ? "warning: " : "";
  return escapeControls(`${formatLocation(diagnostic)} ${label}${diagnostic.message}`);
}

/** Names come from files and servers. A control character in one could forge a line, or a workflow command. */
export function escapeControls(text: string): string {
  return text.replace(/\p{Cc}/gu, "\ufffd");
}

export function formatCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function createLineFormatter(formatLines: (diagnostics: Diagnostic[]) => string[]): Formatter {
  return (result, servers) =>
    [
      ...formatLines(filterBySeverity(result, "error")),
      ...formatLines(filterBySeverity(result, "warning")),
      formatSummary(result, servers),
    ].join("\n");
}

function filterBySeverity({ diagnostics }: LintResult, severity: Severity): Diagnostic[] {
  return diagnostics.filter((diagnostic) => diagnostic.severity === severity);
}

/** Prints each distinct message once, with the locations of its repeats on the next line. */
function formatGroups(diagnostics: Diagnostic[]): string[] {
  return [...Map.groupBy(diagnostics, ({ message }) => message).values()].flatMap((group) => {
    const repeats = group.slice(1);
    const lines = group.slice(0, 1).map(formatDiagnostic);
    if (repeats.length === 0) return lines;
    const fileCount = new Set(repeats.map(({ file }) => file)).size;
    const locations = repeats.slice(0, MAX_REPEAT_LOCATIONS).map(formatLocation).join(", ");
    const suffix = repeats.length > MAX_REPEAT_LOCATIONS ? ", … (--format unix lists all)" : "";
    return [
      ...lines,
      escapeControls(`  and ${repeats.length} more in ${formatCount(fileCount, "file")}: ${locations}${suffix}`),
    ];
  });
}

function formatAnnotation({ file, line, column, rule, severity, message }: Diagnostic): string {
  const properties = `file=${file.replace(/[%\r\n:,]/g, encodeURIComponent)},line=${line},col=${column},title=${rule}`;
  return `::${severity} ${properties}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`;
}

/** Scripts depend on these keys: "findings" holds the errors and "notes" the warnings. */
function formatJson(result: LintResult, servers: Server[]): string {
  const serialize = (severity: Severity): object[] =>
    filterBySeverity(result, severity).map(({ edit, ...diagnostic }) => ({ ...diagnostic, fixable: !!edit }));
  const origins = servers.map(({ name, registry }) => ({ name, provenance: registry?.provenance ?? null }));
  const diagnostics = { findings: serialize("error"), notes: serialize("warning") };
  return JSON.stringify(
    { ...diagnostics, counts: result.counts, provenance: origins[0]?.provenance, servers: origins },
    null,
    2,
  );
}

function formatSummary(result: LintResult, servers: Server[]): string {
  const { diagnostics, counts } = result;
  const [errorCount, warningCount] = [
    filterBySeverity(result, "error").length,
    filterBySeverity(result, "warning").length,
  ];
  const fixableCount = diagnostics.filter(({ edit }) => edit).length;
  const totals = [
    errorCount > 0 ? formatCount(errorCount, "finding") : "No findings",
    fixableCount > 0 ? ` (${fixableCount} fixable with --fix)` : "",
    warningCount > 0 ? `, ${formatCount(warningCount, "warning")}` : "",
  ];
  const origins = servers.flatMap(({ name, registry }) =>
    registry ? `The registry${servers.length > 1 ? ` of "${name}"` : ""} is ${describeProvenance(registry)}.` : [],
  );
  const unrecorded = [...new Set(servers.filter(({ registry }) => !registry).map(({ name }) => `"${name}"`))];
  if (unrecorded.length > 0) {
    const predicate = unrecorded.length > 1 ? "are not recorded, so their" : "is not recorded, so its";
    origins.push(`${unrecorded.join(", ")} ${predicate} tools were not checked.`);
  }
  return escapeControls(
    `${totals.join("")}. Checked ${formatCount(counts.tools, "tool")}, ${formatCount(counts.mentions, "mention")} of them ` +
      `and ${formatCount(counts.identifiers, "other identifier")} in ${formatCount(counts.files, "file")}. ${origins.join(" ")}`,
  );
}

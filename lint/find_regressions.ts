import type { Diagnostic } from "./diagnostic.ts";
import { lintScopes } from "./lint.ts";
import type { Preset } from "./presets.ts";
import type { RegistryFile, Tool } from "./registry/registry.ts";
import { formatLocation } from "./report.ts";
import type { Scope } from "./resolve/context.ts";

/** Returns the diagnostics that appear when the tools of `registry` are replaced with `tools`. */
export function findRegressions(
  registry: RegistryFile,
  tools: Tool[],
  { scopes, preset }: { scopes: Scope[]; preset: Preset },
): Diagnostic[] {
  const affectedScopes = scopes.filter(({ servers }) => servers.some((server) => server.registry === registry));
  const updatedScopes = affectedScopes.map((scope) => ({
    ...scope,
    servers: scope.servers.map((server) =>
      server.registry === registry ? { ...server, registry: { ...registry, tools } } : server,
    ),
  }));
  const knownLocations = new Set(lintScopes(affectedScopes, preset).diagnostics.map(formatLocation));
  return lintScopes(updatedScopes, preset).diagnostics.filter(
    (diagnostic) => !knownLocations.has(formatLocation(diagnostic)),
  );
}

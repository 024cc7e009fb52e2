import { resolve } from "node:path";
import { resolveRealPath } from "../../hooks/lib/config/paths.ts";
import { isObject, writeAtomically } from "../../hooks/lib/files.ts";
import type { Registry } from "./registry.ts";

/** Replaces a registry file atomically. Keys are sorted, name first, so that a diff shows only what changed. */
export function writeRegistry(file: string, registry: Registry): void {
  const getSortKey = (key: string): string => (key === "name" || key === "kind" ? "" : key);
  const sortKeys = (_: string, value: unknown): unknown =>
    isObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (getSortKey(a) < getSortKey(b) ? -1 : 1)))
      : value;
  writeAtomically(resolveRealPath(resolve(file)), `${JSON.stringify(registry, sortKeys, 2)}\n`);
}

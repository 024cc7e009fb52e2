import { isObject } from "../../hooks/lib/files.ts";
import { findClosestMatch } from "../../hooks/lib/text.ts";
import { parseJsonInput, readInput } from "../read_input.ts";
import type { TextFile } from "../source.ts";
import { listArguments, type Schema } from "./schema.ts";

export interface Tool {
  name: string;
  /** Undefined for a tool that is recorded by name alone. Its arguments are not checked. */
  inputSchema: Schema;
  [other: string]: unknown;
}

export interface Registry {
  /** A plain `tools/list` result has none. */
  provenance?: { kind?: string; date?: string; credential?: string };
  tools: Tool[];
}

/** A registry with its text, so that a diagnostic can point into it. */
export interface RegistryFile extends Registry, TextFile {
  /** The valid prefixes, without "mcp__" and "__". */
  prefixes?: string[];
  /** The whole parsed file. A refresh preserves the keys that it does not own. */
  json?: Record<string, unknown>;
}

/** Reads a registry file, or throws an error that names it and the cause. */
export function readRegistry(file: string): RegistryFile {
  const text = readInput(file);
  try {
    const json = parseJsonInput(text);
    const provenance = isObject(json.provenance) ? json.provenance : undefined;
    const tools = validateTools(Array.isArray(json.tools) ? json.tools.map(expandToolName) : undefined);
    return { file, text, json, provenance, tools, prefixes: parsePrefixes(json) };
  } catch (error) {
    throw new Error(`cannot use the registry ${file}: ${(error as Error).message}`);
  }
}

/** Returns `tools` if it is a non-empty list of tools with distinct names, and throws otherwise. */
export function validateTools(tools: unknown, { requiresSchemas = false } = {}): Tool[] {
  if (!Array.isArray(tools)) throw new Error('it has no "tools" list.');
  if (tools.length === 0) throw new Error("its list of tools is empty.");
  const names = new Set<string>();
  for (const [index, tool] of tools.entries()) {
    if (typeof tool?.name !== "string" || !tool.name) throw new Error(`tool ${index + 1} has no name.`);
    if (!isObject(tool.inputSchema) && (requiresSchemas || tool.inputSchema !== undefined)) {
      throw new Error(`tool "${tool.name}" has no "inputSchema" object.`);
    }
    if (names.has(tool.name)) throw new Error(`tool "${tool.name}" is listed twice.`);
    names.add(tool.name);
  }
  return tools;
}

/** Removes "mcp__" and the final "__" from a prefix as users write it. */
export function parsePrefix(prefix: string): string {
  return prefix.replace(/^mcp__|__\*?$/g, "");
}

export function listArgumentNames(tools: Tool[]): string[] {
  return tools.flatMap(({ inputSchema }) => listArguments(inputSchema).map(({ name }) => name));
}

export function describeProvenance({ provenance, tools }: Registry): string {
  if (provenance?.kind === "recorded") return `recorded on ${provenance.date} with ${provenance.credential}`;
  if (provenance?.kind === "derived") return "derived from documentation, not recorded from a server";
  const hasSchemas = tools.some(({ inputSchema }) => inputSchema);
  return hasSchemas ? "of unstated origin" : "a list of names, so no arguments were checked";
}

function expandToolName(tool: unknown): unknown {
  if (typeof tool !== "string") return tool;
  if (/^mcp__|[\s,]/.test(tool)) throw new Error(`"${tool}" must be one tool's name, with no prefix and no spaces.`);
  return { name: tool };
}

function parsePrefixes(json: Record<string, unknown>): string[] | undefined {
  // A misspelt key would silently accept every prefix.
  const misspeltKey = Object.keys(json).find((key) => key !== "prefixes" && findClosestMatch(key, ["prefixes"], 2));
  if (misspeltKey) throw new Error(`unknown key "${misspeltKey}"; did you mean "prefixes"?`);
  if (json.prefixes === undefined) return;
  const prefixes = [json.prefixes].flat().map((prefix) => (typeof prefix === "string" ? parsePrefix(prefix) : ""));
  if (prefixes.length === 0 || !prefixes.every((prefix) => /^[\w-]+$/.test(prefix))) {
    throw new Error('"prefixes" must be a list of at least one string such as "mcp__notes__".');
  }
  return prefixes;
}

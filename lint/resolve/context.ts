import { basename, dirname, resolve } from "node:path";
import { type Extraction, extractMentions } from "../extract/extract.ts";
import type { Mention } from "../extract/mention.ts";
import type { Value } from "../extract/parse_value.ts";
import type { ReadFailure } from "../read_input.ts";
import type { Tool } from "../registry/registry.ts";
import { type Argument, listArguments, type Schema, type Variant } from "../registry/schema.ts";
import type { Source } from "../source.ts";
import type { Vocabulary } from "../vocabulary.ts";
import { hasTool, normalizeName, type Server } from "./server.ts";

/** Sources that share the same servers and prefixes: one plugin, or one project. */
export interface Scope {
  sources: Source[];
  servers: Server[];
  vocabulary?: Vocabulary;
  readFailures?: ReadFailure[];
}

/** A mention in its file, with what the passes have determined about it. */
export interface Reference extends Mention {
  source: Source;
  /** The server that a qualified name refers to. */
  server?: Server;
  /** The names in the same list or table column, including this one. Undefined for a name on its own. */
  siblings?: Set<string>;
  /** The name is unlisted, and the text means a tool by it. */
  isUnknownTool?: boolean;
  /** The server may list this tool only with an account or a flag. */
  mayBeGated?: boolean;
  /** The file also has the canonical prefix, and gives this one for other installations. */
  isAlternateForm?: boolean;
}

/** A parsed value, paired with its part of a schema. */
export interface Binding {
  source: Source;
  /** The argument's name, or the tool's if the value is a whole call. */
  name: string;
  /** The offset of that name. */
  offset: number;
  value: Value;
  variants: Variant[];
  /** The variants that allow the value's type, the best match first. */
  matchingVariants: Variant[];
  /** The input schema, against which references resolve. */
  root: Schema;
}

/** The input of every rule. A preset's passes complete `references` and `bindings` first. */
export interface Context extends Required<Scope> {
  documents: (Extraction & { source: Source })[];
  /** The SKILL.md files. */
  skills: Source[];
  references: Reference[];
  /** The qualified names of servers outside the scope. They are not in `references`. */
  foreignReferences: Reference[];
  bindings: Binding[];
  /** Several servers may list the same name. */
  tools: Map<string, Tool[]>;
  argumentsByName: Map<string, Argument[]>;
  /** Valid names that are not tools: arguments, enum values and skills. */
  knownNames: Set<string>;
}

/** One step of name resolution. It updates the context in place. */
export type Pass = (context: Context) => void;

/** Parses the sources and indexes the registries, once for all passes and rules. */
export function createContext({ sources, servers, vocabulary = new Map(), readFailures = [] }: Scope): Context {
  const documents = sources.map((source) => ({ source, ...extractMentions(source) }));
  const references: Reference[] = [];
  for (const { source, mentions } of documents) {
    for (const mention of mentions as Reference[]) {
      mention.source = source;
      references.push(mention);
    }
  }

  const allTools = servers.flatMap(({ registry }) => registry?.tools ?? []);
  const tools = new Map<string, Tool[]>();
  for (const tool of allTools) {
    for (const name of new Set([tool.name, normalizeName(tool.name)])) tools.getOrInsert(name, []).push(tool);
  }
  const allArguments = allTools.flatMap(({ inputSchema }) => listArguments(inputSchema));
  const skills = sources.filter(({ file }) => basename(file) === "SKILL.md");
  const knownNames = new Set([
    ...allArguments.flatMap(({ name, values }) => [name, ...values.map(String)]),
    ...skills.map(({ file }) => basename(dirname(resolve(file)))),
    ...["true", "false", "null"],
  ]);
  const argumentsByName = Map.groupBy(allArguments, ({ name }) => name);
  const scope = { sources, servers, vocabulary, readFailures };
  return {
    ...scope,
    documents,
    skills,
    references,
    foreignReferences: [],
    bindings: [],
    tools,
    argumentsByName,
    knownNames,
  };
}

/** Returns the references that would be wrong if they meant a tool. */
export function findUnlistedReferences({ references, tools, vocabulary, knownNames }: Context): Reference[] {
  return references.filter((reference) => {
    const { name, server, syntax, call } = reference;
    if (server) return server.registry && !hasTool(server, reference);
    return !tools.has(name) && (syntax === "tool" || !(vocabulary.has(name) || (knownNames.has(name) && !call)));
  });
}

/** Returns the marked-up names in sources of one kind. */
export function getMentionedNames({ references }: Context, kind: Source["kind"]): Set<string> {
  const names = new Set<string>();
  for (const { source, name, syntax } of references) if (source.kind === kind && syntax !== "text") names.add(name);
  return names;
}

/** Returns the sources that name a listed tool. */
export function getSourcesWithTools({ references, tools }: Context): Set<Source> {
  return new Set(references.filter(({ name }) => tools.has(name)).map(({ source }) => source));
}

/** A pass for a scope with one server, to which every qualified name then refers. */
export function assignSoleServer({ references, servers }: Context): void {
  for (const reference of references) if (reference.prefix) reference.server = servers[0];
}

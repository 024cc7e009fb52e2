import type { Server } from "../resolve/server.ts";

export type Json = Record<string, unknown>;

/** A server in a manifest or in .mcp.json. */
export interface ServerDeclaration extends Server {
  /** Its command or URL, as the manifest has it. */
  entry: Json;
}

/** A plugin, or a project's files for one host: the paths that share the same servers and prefixes. */
export interface Unit {
  root: string;
  /** The names under which it is installed as a plugin. */
  pluginNames: string[];
  servers: ServerDeclaration[];
  /** Absolute paths of files and directories. They need not exist. */
  paths: string[];
  /** The options that the manifest asks its user for. */
  userConfig?: Json;
  /** Claude Code loads it, so front matter, matchers and permission rules need qualified names. */
  isForClaude?: boolean;
  /** A search found it, and no manifest lists it, so refresh does not start its servers. */
  isDiscovered?: boolean;
}

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { ignoreErrors, isObject } from "../../hooks/lib/files.ts";
import { classifyError, McpError } from "../../hooks/lib/mcp/client.ts";
import { listTools } from "./list_tools.ts";
import { createRedactor, listRequestRedactions } from "./redact.ts";
import type { Tool } from "./registry.ts";
import { listToolsOverStdio } from "./stdio.ts";
import { createVariables, type Variables } from "./variables.ts";

type Entry = Record<string, unknown>;

export interface ConnectionOptions {
  root: string;
  userConfig?: object;
  /** Sent in addition to the entry's own headers, and in place of those with the same lower-case name. */
  headers: Record<string, string>;
  signal: AbortSignal;
}

const MAX_MESSAGE_LENGTH = 400;

/** Describes what will be started or called as the manifest has it, and so without any variable's value. */
export function describeEntry({ command, args = [], url, httpUrl }: Entry): string {
  return command ? `starting ${[command, args].flat().join(" ")}` : `calling ${url ?? httpUrl ?? "nothing"}`;
}

/**
 * Lists the tools of a server from its manifest entry. Secrets and local paths are redacted from the tools and from
 * errors. An error keeps the HTTP status.
 */
export async function listDeclaredTools(entry: Entry, options: ConnectionOptions): Promise<Tool[]> {
  const dataDirectory = mkdtempSync(join(tmpdir(), "plugin-data-"));
  const variables = createVariables(entry, { ...options, dataDirectory });
  const headers = {
    ...Object.fromEntries(
      Object.entries(expandMap(entry.headers, variables)).map(([name, value]) => [name.toLowerCase(), value]),
    ),
    ...options.headers,
  };
  const { redactJson, redactText } = createRedactor([
    ...variables.redactions,
    ...listRequestRedactions({ url: entry.url, headers }),
  ]);
  try {
    return redactJson(await connectAndList(entry, variables, { ...options, headers }));
  } catch (error) {
    // Truncating first could cut a secret, which would then not be recognized.
    const message = redactText((error as Error).message).slice(0, MAX_MESSAGE_LENGTH);
    throw Object.assign(new McpError(message), { status: (error as McpError).status });
  } finally {
    ignoreErrors(() => rmSync(dataDirectory, { recursive: true }));
  }
}

function connectAndList(
  entry: Entry,
  variables: Variables,
  { root, headers, signal }: ConnectionOptions,
): Promise<Tool[]> {
  const { expandVariables } = variables;
  const { type, command, args = [], cwd = ".", url = entry.httpUrl } = entry;
  if (command) {
    const env = { ...variables.env, ...expandMap(entry.env, variables) };
    const commandLine = { command: expandVariables(command), args: [args].flat().map(expandVariables) };
    return listToolsOverStdio({ ...commandLine, env, cwd: resolve(root, expandVariables(cwd)) }, signal);
  }
  if (!url) throw new Error('it has neither a "command" nor a "url"');
  if (type === "sse" || type === "ws") throw new Error(`its transport, "${type}", is not supported`);
  return listTools({ url: expandVariables(url), headers, signal, handshakeFirst: true }).catch((error) => {
    throw error instanceof McpError ? error : new Error(classifyError(error).reason);
  });
}

/** Omits an entry whose variable is not set, since most servers list their tools without their key. */
function expandMap(map: unknown, { expandVariables }: Variables): Record<string, string> {
  const entries = Object.entries(isObject(map) ? map : {}).map(([name, text]) => [
    name,
    ignoreErrors(() => expandVariables(text)),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

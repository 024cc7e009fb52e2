import { existsSync } from "node:fs";
import { constants } from "node:os";
import { KEYS_PAGE } from "../../hooks/lib/config/credential.ts";
import { createCliContext, type Launch } from "../../hooks/lib/context.ts";
import { classifyError, type Endpoint } from "../../hooks/lib/mcp/client.ts";
import { createPatriciaEndpoint, toFailure } from "../../hooks/lib/mcp/patricia.ts";
import { STRICT_NAMES_PRESET } from "../../lint/presets.ts";
import { refreshRegistry } from "../../lint/refresh_registry.ts";
import { listTools } from "../../lint/registry/list_tools.ts";
import { createRedactor, listRequestRedactions } from "../../lint/registry/redact.ts";
import { readRegistry } from "../../lint/registry/registry.ts";
import { escapeControls } from "../../lint/report.ts";
import { defineCommand } from "../command.ts";
import { assertPluginOptions, OWN_REGISTRY, readStrictScope, TARGET_OPTIONS } from "../lint_targets.ts";
import { getCredentialAdvice, parseHeaders, parseTimeout, validateUrl } from "./refresh_options.ts";
import { refreshPlugin } from "./refresh_plugin.ts";

interface Remote {
  endpoint: Endpoint;
  /** The kind of credential, for the registry's provenance. */
  credential: string;
  describeError(error: unknown): string;
}

const INTERRUPT_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export const command = defineCommand({
  usage: `refresh [options] [path…]

Records a server's tools as the lint's registry, says what changed, and names the lines under the paths that it breaks.
By default the server is Patricia, with the hooks' token, and the files are this plugin's.

  --check                          Write nothing, and exit 1 if the tools have changed
  --timeout <seconds>              How long a server may take (default: 30)
  --url <url>                      Another server, which is never sent Patricia's token
  --header "Name: value"           A header for that server; may be repeated
  --registry <file>                Where to record the tools
  --vocabulary <file>              As for lint

  --plugin <directory>             Start or call each server of a plugin, marketplace or project, and record it there
  --header "<server>=Name: value"  With --plugin, a header for one server, such as its credential; may be repeated
  --url "<server>=<url>"           With --plugin, the URL of a server that users install; may be repeated`,
  options: {
    ...TARGET_OPTIONS,
    check: { type: "boolean", default: false },
    timeout: { type: "string", default: "30" },
    url: { type: "string", multiple: true },
    header: { type: "string", multiple: true },
  },
  takesPaths: true,
  run({ values, positionals }, launch) {
    const { plugin, url: urls = [], header: headers = [], check: isCheck } = values;
    const timeoutMs = parseTimeout(values.timeout);
    if (plugin !== undefined) {
      assertPluginOptions(values, ["check", "timeout", "url", "header"]);
      const options = { extraPaths: positionals, urls, headers, isCheck, timeoutMs };
      return runInterruptibly((signal) => refreshPlugin(plugin, { ...options, signal }));
    }

    const url = urls.at(-1);
    if (url !== undefined && values.registry === undefined && !isCheck) {
      throw new Error("--url needs --registry, the file in which to record that server's tools.");
    }
    if (url === undefined && headers.length > 0) throw new Error("--header needs --url or --plugin.");
    const file = values.registry ?? OWN_REGISTRY;
    const registry = isCheck || existsSync(file) ? readRegistry(file) : undefined;
    const scopes = [readStrictScope(values, positionals, registry)];
    const { endpoint, credential, describeError } =
      url === undefined ? createPatriciaRemote(launch, timeoutMs) : createUrlRemote(url, headers, timeoutMs);

    return runInterruptibly(async (signal) => {
      const { redactJson, redactText } = createRedactor(listRequestRedactions(endpoint));
      const tools = await listTools({ ...endpoint, signal: AbortSignal.any([signal, endpoint.signal]) }).catch(
        (error) => {
          throw new Error(
            `cannot list the tools: ${escapeControls(redactText(describeError(error)))}. ${file} is unchanged.`,
          );
        },
      );
      const listing = { file, registry, tools: redactJson(tools), credential };
      return refreshRegistry(listing, { scopes, preset: STRICT_NAMES_PRESET, isCheck });
    });
  },
});

/** Runs `task` with a signal that an interrupt aborts, so that it can stop its servers and delete its files. */
async function runInterruptibly(task: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const controller = new AbortController();
  let interruptStatus: number | undefined;
  for (const name of INTERRUPT_SIGNALS) {
    process.on(name, () => {
      // Shells report a signal as 128 plus its number.
      interruptStatus ??= 128 + constants.signals[name];
      controller.abort();
    });
  }
  try {
    const status = await task(controller.signal);
    return interruptStatus ?? status;
  } catch (error) {
    if (interruptStatus === undefined) throw error;
    return interruptStatus;
  }
}

function createPatriciaRemote(launch: Launch, timeoutMs: number): Remote {
  const { credential } = createCliContext(launch);
  if (credential.token === undefined) {
    throw new Error(credential.problem ?? `there is no token. Set PATRICIA_MCP_TOKEN to one from ${KEYS_PAGE}.`);
  }
  if (credential.summary.kind === "tenant key") {
    throw new Error(`a tenant key may be shown only some of the tools. Use a personal token, from ${KEYS_PAGE}.`);
  }
  const endpoint = createPatriciaEndpoint(credential, timeoutMs);
  return { endpoint, credential: `a ${credential.summary.kind}`, describeError: (error) => toFailure(error).reason };
}

function createUrlRemote(url: string, headerLines: string[], timeoutMs: number): Remote {
  const signal = AbortSignal.timeout(timeoutMs);
  return {
    endpoint: { url: validateUrl(url), headers: parseHeaders(headerLines), signal, handshakeFirst: true },
    credential: headerLines.length > 0 ? "the given headers" : "no credential",
    describeError: (error) => classifyError(error).reason + getCredentialAdvice(error),
  };
}

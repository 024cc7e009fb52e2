import type { CredentialSummary } from "../../hooks/lib/config/credential.ts";
import type { Context } from "../../hooks/lib/context.ts";
import { createPatriciaEndpoint, type Failure, toFailure } from "../../hooks/lib/mcp/patricia.ts";
import {
  type Check,
  checkLastCall,
  checkToken,
  describeToken,
  reportFailure,
  reportNote,
  reportOk,
} from "../../hooks/lib/status.ts";
import { compareTools } from "../../lint/registry/compare_tools.ts";
import { listTools } from "../../lint/registry/list_tools.ts";
import { type Registry, readRegistry, type Tool } from "../../lint/registry/registry.ts";
import { OWN_REGISTRY } from "../lint_targets.ts";
import { findLastCredential } from "./last_credential.ts";

const TIMEOUT_MS = 5000;
const NO_CONNECTION_CODES: Failure["code"][] = ["unreachable", "timeout", "proxy-refused"];
/** Listed only to workspaces in a private alpha, so its absence breaks nothing. */
const ALPHA_TOOL = "submit_feedback";

export const SANDBOX_FIX = 'Type "patricia: status" as a prompt, which the hooks answer from outside it.';

/** Codex runs the agent's commands with no network, and little that they may write. */
export function isSandboxed(): boolean {
  return Boolean(process.env.CODEX_SANDBOX_NETWORK_DISABLED);
}

/** Checks the token, the server and its tools: live where this command can, else from the hooks' records. */
export async function checkConnection(context: Context): Promise<Check[]> {
  const { credential, state } = context;
  const lastSeen = findLastCredential(state);
  // The variable and the option outrank the file, and the hooks may have had one that this command lacks.
  const seesNoHigherSource =
    credential.token === undefined ? credential.code === "missing" : isFromFile(credential.summary);
  if (seesNoHigherSource && lastSeen && !isFromFile(lastSeen)) {
    return [
      reportOk("token", `${describeToken(lastSeen)}, when the hooks last ran; this command cannot see it`),
      checkLastCall(state, lastSeen),
      reportNote("tools", "not compared without the token"),
    ];
  }
  const token = checkToken(context);
  if (credential.token === undefined) return [token];

  let tools: Tool[];
  try {
    tools = await listTools(createPatriciaEndpoint(credential, TIMEOUT_MS));
  } catch (error) {
    const failure = toFailure(error);
    const isBlocked =
      failure.code === "network-denied" || (isSandboxed() && NO_CONNECTION_CODES.includes(failure.code));
    if (!isBlocked) return [token, reportFailure(failure)];
    const detail = "not compared, since this command runs in a sandbox with no network";
    return [token, checkLastCall(state, credential.summary), reportNote("tools", detail, SANDBOX_FIX)];
  }
  return [
    token,
    reportOk("server", `${new URL(credential.url).origin} answers`),
    checkDrift(tools, credential.summary),
  ];
}

function isFromFile({ source }: CredentialSummary): boolean {
  return source === "patricia.json" || source === "PATRICIA_TOKEN_FILE";
}

/** A derived registry has only some arguments, and a tenant key is shown only some tools. Neither is drift. */
function checkDrift(live: Tool[], { kind }: CredentialSummary): Check {
  let registry: Registry;
  try {
    registry = readRegistry(OWN_REGISTRY);
  } catch (error) {
    return { name: "tools", status: "problem", detail: (error as Error).message, remedy: "Reinstall the plugin." };
  }
  const changes = compareTools(registry.tools, live).filter(
    (change) => kind !== "tenant key" || change.kind !== "removed",
  );
  const isRecorded = registry.provenance?.kind === "recorded";
  const drift = changes.filter((change) => isRecorded || change.kind !== "changed");
  if (drift.length === 0) return reportOk("tools", `the ${live.length} listed are all known to the skills`);
  return {
    name: "tools",
    status: drift.some(({ tool, breaks }) => breaks.length > 0 && tool !== ALPHA_TOOL) ? "problem" : "note",
    detail: `the server's differ from the skills': ${drift.map(({ tool, kind }) => `${tool} ${kind}`).join(", ")}`,
    remedy: 'Update the plugin. In a checkout, "npm run registry:refresh" names the lines to change.',
  };
}

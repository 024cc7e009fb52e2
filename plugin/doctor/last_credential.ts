import type { CredentialSummary } from "../../hooks/lib/config/credential.ts";
import { HOOK_NAMES } from "../../hooks/lib/config/settings.ts";
import type { State } from "../../hooks/lib/config/state.ts";
import { readLastOutcome } from "../../hooks/lib/status.ts";

/** The token that the hooks last ran with. A command run by the agent cannot see one given as the plugin's option. */
export function findLastCredential(state: State): CredentialSummary | undefined {
  return HOOK_NAMES.flatMap((hook) => readLastOutcome(state, hook) ?? []).sort((a, b) => b.at - a.at)[0]?.credential;
}

import { findProject } from "../../hooks/lib/config/paths.ts";
import { KEYS } from "../../hooks/lib/config/state.ts";
import { createCliContext } from "../../hooks/lib/context.ts";
import type { Identity } from "../../hooks/onboarding.ts";
import { defineCommand } from "../command.ts";
import { findLastCredential } from "../doctor/last_credential.ts";

export const command = defineCommand({
  usage: `onboarded

Records that the project in the current directory has been imported, so that onboarding is not offered for it again.
The onboard skill runs this as its last step.`,
  options: {},
  run(_, launch) {
    const { state, credential, directories, session } = createCliContext(launch);
    const account = (findLastCredential(state) ?? credential.summary)?.account;
    const identity = state.read<Identity>(KEYS.identity(account ?? ""));
    if (!state.persistent.add(KEYS.onboarded(findProject(session.cwd), identity?.workspaceId))) {
      throw new Error(`cannot record the import: ${directories.config} is not writable.`);
    }
    console.log("Recorded: onboarding will not be offered for this project again.");
    return 0;
  },
});

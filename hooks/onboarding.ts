import { type Credential, formatTokenInstructions } from "./lib/config/credential.ts";
import { KEYS } from "./lib/config/state.ts";
import {
  type Context,
  emitOutput,
  failHook,
  type HookOutput,
  type Outcome,
  type StartEvent,
  skipHook,
} from "./lib/context.ts";
import type { Server } from "./lib/mcp/patricia.ts";
import { formatAsData, toSingleLine } from "./lib/text.ts";

/** A stored record, so its fields keep their names. */
export interface Identity {
  workspaceId: string;
  workspace: string;
  person: string;
  mayWrite: boolean;
}

interface WhoAmI {
  workspace?: { id?: unknown; name?: unknown } | null;
  credential?: { type?: unknown } | null;
  actor?: { name?: unknown } | null;
}

const DAY_MS = 86_400_000;
/** Keeps the greeting within 700 characters. */
const MAX_NAME_LENGTH = 40;

const SEARCH_ADVICE =
  "Call `search_memory` before you start a task or change subject, and on an error: it holds conventions and " +
  "decisions that the code does not show. Skip it for a trivial step. Keep secrets and text tagged private out of queries. A subagent sees none of what you found.";
const SAVE_ADVICE = "When the user states a decision or a standing rule, offer to save it.";
const SKILL_ADVICE = "Read the `using-patricia` skill before any Patricia call but a search.";
const ONBOARDING_OFFER = "This project is not imported yet: at a natural pause, offer the `onboard` skill once.";
const NO_TOKEN_NOTICE = "Patricia: with a token, team memory is also searched as you type. This is said once a month.";
const TYPED_COMMANDS =
  'Type "patricia: status", "patricia: pause", "patricia: resume" or "patricia: help" at any time.';

/** What every start does, whichever hooks are on: it prunes the state, and reports what will not work as the user expects. */
export function openSession({ isCompaction }: StartEvent, context: Context): HookOutput {
  const { directories, privateDirectories, settings, state } = context;
  state.prune();
  if (isCompaction) {
    state.session.add(KEYS.compaction);
    return {};
  }
  const stateWarning = `state cannot be written in ${directories.config}, so recall and reminders are off. Make it writable.`;
  const warnings = [
    ...(state.isWritable() ? [] : [stateWarning]),
    ...privateDirectories.warnings,
    ...settings.warnings,
  ];
  return {
    toUser: warnings
      .slice(0, 3)
      .map((warning) => toSingleLine(`Patricia: ${warning}`))
      .join("\n"),
  };
}

/** Tells the agent when to use Patricia and, with a token, whose workspace it is. Offers onboarding once per project and workspace. */
export async function greetAgent(event: StartEvent, context: Context & Server & { project: string }): Promise<Outcome> {
  const { credential, project, session, settings, state } = context;
  // What is said only once is saved for a start that a user will see.
  const claimNotice = (key: string, intervalMs?: number): boolean =>
    !event.isCompaction && !session.isScripted && state.persistent.claim(key, { intervalMs }) === "claimed";
  // The host's sign-in gives the agent the tools, so the advice does not depend on the token.
  const greetAnonymously = (outcome: Outcome): Outcome => ({ ...outcome, toAgent: formatGreeting(context) });

  if (credential.token === undefined) {
    const { code, reason, problem } = credential;
    if (code === "suspended") return skipHook(reason);
    if (problem) return greetAnonymously(failHook(reason, toSingleLine(`Patricia: ${problem}`)));
    const instructions = toSingleLine(formatTokenInstructions(session.tokenCommand, settings.tokenFile));
    const toUser = claimNotice(KEYS.noTokenNotice, 30 * DAY_MS) ? `${NO_TOKEN_NOTICE}\n${instructions}` : undefined;
    return greetAnonymously(emitOutput("greeted, without a token", { toUser }));
  }
  // A pause could not have been recorded.
  if (!state.isWritable()) return greetAnonymously(skipHook("state cannot be written"));

  const identity = await getIdentity(credential, context);
  if ("result" in identity) return greetAnonymously(identity);

  const isRecallOn = !settings.disabledHooks.has("recall");
  const recallNotice = isRecallOn ? "Parts of your prompts are now searched there." : "Recall is off here.";
  const isNewToken = claimNotice(KEYS.tokenNotice(credential.summary.account, isRecallOn));
  const toUser = isNewToken
    ? `Patricia is connected to ${identity.workspace}. ${recallNotice}\n${TYPED_COMMANDS}`
    : undefined;
  const greeting = formatGreeting(context, identity);
  const isImported = state.persistent.count(KEYS.onboarded(project)) > 0;
  return identity.mayWrite && !isImported && claimNotice(KEYS.onboarded(project, identity.workspaceId))
    ? emitOutput("greeted, and offered onboarding", { toAgent: `${greeting}\n${ONBOARDING_OFFER}`, toUser })
    : emitOutput("greeted", { toAgent: greeting, toUser });
}

/** Each piece of advice is left out where the user has switched off the hook that does the same. */
function formatGreeting({ credential, settings: { disabledHooks } }: Context, identity?: Identity): string {
  const mayWrite = identity?.mayWrite ?? credential.summary?.kind !== "tenant key";
  const names = [identity?.workspace, identity?.person].flatMap((name) =>
    name ? toSingleLine(name, MAX_NAME_LENGTH) : [],
  );
  const label = names.length > 1 ? "workspace, user" : "workspace";
  return [
    `Patricia is the team's shared memory${identity ? `: ${formatAsData(label, names.join(", "))}` : ""}.`,
    !mayWrite && "This key only reads.",
    !disabledHooks.has("recall") && SEARCH_ADVICE,
    mayWrite && !disabledHooks.has("push_reminder") && SAVE_ADVICE,
    SKILL_ADVICE,
  ]
    .filter(Boolean)
    .join(" ");
}

async function getIdentity({ summary }: Credential, context: Context & Server): Promise<Identity | Outcome> {
  const { state, now } = context;
  const cached = state.read<Identity>(KEYS.identity(summary.account));
  if (cached?.workspace && Math.abs(now - cached.at) < DAY_MS) return cached;

  const response = await context.callTool("whoami", {});
  if (response.failed) return response.failed;
  const { workspace, actor, credential }: WhoAmI = response.value;
  const identity = {
    workspaceId: toShortText(workspace?.id) || toShortText(workspace?.name),
    workspace: toShortText(workspace?.name) || toShortText(workspace?.id),
    person: toShortText(actor?.name),
    mayWrite: credential?.type !== "tenant_api_key" && summary.kind !== "tenant key",
  };
  if (!identity.workspace) return failHook("the server's response named no workspace");
  state.write(KEYS.identity(summary.account), { ...identity, at: now });
  return identity;
}

function toShortText(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? toSingleLine(String(value), 80) : "";
}

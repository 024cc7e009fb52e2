// Whether a session may reach Patricia, why not, and what the user and the agent are told about it.
import { KEYS } from "../config/state.ts";
import type { Context, HookEvent, HookOutput } from "../context.ts";
import { toSingleLine } from "../text.ts";
import { findPause } from "./pause.ts";
import { checkPrivacy, PRIVATE_REASON, UNNAMED_SOURCE } from "./private_session.ts";

export interface Restriction {
  code: keyof typeof RESTRICTIONS;
  /** Tells one pause or mistake from the next, so that each is announced. */
  id: string;
  /** Sentences for the user, which start with `reason`. */
  notice: string;
  reason: string;
}

const RULE = "Send its content to Patricia, searches included, only if the user asks.";

const RESTRICTIONS = {
  private: {
    reason: PRIVATE_REASON,
    detail: `Its work involves ${UNNAMED_SOURCE}, so the hooks send and suggest nothing.`,
  },
  paused: {
    reason: "this session is paused",
    detail: 'The hooks send and suggest nothing until you type "patricia: resume".',
  },
  invalid_settings: { reason: "this session's settings cannot be read", detail: "" },
  unreadable_state: {
    reason: "this session may be paused",
    detail: "The hooks send nothing until patricia-plugin-state/lasting.log in the config directory can be read.",
  },
  unchecked: {
    reason: "this session may be private",
    detail: "The hooks send nothing until they have read its transcript.",
  },
};

/** Returns why this session may not reach Patricia, or undefined if it may. Whatever cannot be checked is a restriction. */
export function findRestriction(context: Context, event?: HookEvent): Restriction | undefined {
  const { settings, state } = context;
  if (settings.errors.length > 0) return createRestriction("invalid_settings", settings.errors.join());
  if (!state.persistent.isReadable()) return createRestriction("unreadable_state");

  const { source, isChecked } = checkPrivacy(context, event);
  if (source) {
    const restriction = createRestriction("private");
    return { ...restriction, notice: restriction.notice.replace(UNNAMED_SOURCE, () => source) };
  }
  const pause = findPause(context);
  if (pause) return createRestriction("paused", pause.id);
  if (!isChecked) return createRestriction("unchecked");
}

/** Tells the user and each agent once of a restriction, and of its end. Before a call to Patricia, has the host ask. */
export function announceRestriction(
  restriction: Restriction | undefined,
  event: HookEvent,
  context: Context,
): HookOutput {
  // At a stop, the agent would hear it only by being given another turn.
  if (event.kind === "stop") return {};
  if (!restriction) return announceEnd(context);

  const { session, settings, state } = context;
  const claimNotice = (recipient: string): boolean => {
    const claim = state.session.claim(KEYS.notice(recipient, restriction.id));
    return claim === "claimed" || (claim === "state cannot be written" && event.kind === "start");
  };
  const isCall = event.kind === "tool" && event.action === "patricia";
  const isNewToAgent = claimNotice(`agent ${session.agentId ?? ""} ${state.session.count(KEYS.compaction)}`);
  // A subagent's output is not shown to the user.
  const isNewToUser = !session.agentId && claimNotice("user");
  if (isNewToAgent) state.session.add(KEYS.lastNotice);
  const hasMistakes = restriction.code === "invalid_settings";
  const notices = hasMistakes ? settings.errors.slice(0, 3) : [restriction.notice];
  const isShown = isNewToUser || (hasMistakes && event.kind === "start" && !event.isCompaction);
  return {
    toAgent: isNewToAgent || (isCall && !session.canAsk) ? formatAgentNotice(restriction.code) : "",
    toUser: isShown ? notices.map((notice) => toSingleLine(`Patricia: ${notice}`)).join("\n") : "",
    askReason:
      isCall && session.canAsk ? `Patricia: ${restriction.reason}. Allow this call only if you asked for it.` : "",
  };
}

/** Records that a typed command's response has told the user of the pause, or of its end. */
export function markPauseAnnounced(context: Context): void {
  const { session } = context.state;
  const pause = findPause(context);
  const noticeId = pause ? createRestriction("paused", pause.id).id : session.getLast(KEYS.lastNotice)?.id;
  if (noticeId) session.add(KEYS.notice("user", noticeId));
}

function createRestriction(code: Restriction["code"], instance = ""): Restriction {
  const { reason, detail } = RESTRICTIONS[code];
  return { code, id: `${code} ${instance}`, reason, notice: `${reason}. ${detail}`.trim() };
}

function formatAgentNotice(code: Restriction["code"]): string {
  return `Patricia: ${RESTRICTIONS[code].reason}. ${RULE}`;
}

/** A restriction can end in another session or in a settings file, and should not end unnoticed. */
function announceEnd({ session, state }: Context): HookOutput {
  const lastNotice = state.session.getLast(KEYS.lastNotice);
  if (!lastNotice || session.agentId) return {};
  const claimNotice = (recipient: string): boolean =>
    state.session.claim(KEYS.notice(recipient, lastNotice.id)) === "claimed";
  return {
    toAgent: claimNotice("agent") ? "Patricia: this session is no longer restricted. Use its tools as usual." : "",
    toUser: claimNotice("user") ? "Patricia: the hooks are on again in this session." : "",
  };
}

// The pause: what the user last asked for, in a session and in its project.
import { findProject, isWithin, listAncestors } from "../config/paths.ts";
import { type JournalEntry, KEYS } from "../config/state.ts";
import type { Context } from "../context.ts";
import { hashText } from "../text.ts";

/** The values of a pause entry. A session that a project's pause has reached stores the project's hash instead. */
const [PAUSED, RESUMED] = ["paused", "resumed"];

/** Records that the user paused or resumed this session and its project, and returns whether that succeeded. */
export function recordPause(context: Context, isPaused: boolean): boolean {
  const projectKeys = listProjectHashes(context, { enclosing: !isPaused }).map(KEYS.projectPause);
  const keys = [...projectKeys, KEYS.sessionPause(context.session.id)];
  return keys.map((key) => context.state.persistent.add(key, isPaused ? PAUSED : RESUMED)).every(Boolean);
}

/** Gives a session that has no pause entry of its own that of the session `parentId`. */
export function inheritPause(parentId: string, context: Context): void {
  const { session, state } = context;
  const pause = getSessionPause(session.id, context) ? undefined : getSessionPause(parentId, context);
  if (pause) state.persistent.add(KEYS.sessionPause(session.id), pause.value);
}

/** Returns the entry that pauses this session: its own, or that of a project which it is in or was paused in. */
export function findPause(context: Context): JournalEntry | undefined {
  const { session, state } = context;
  const own = getSessionPause(session.id, context);
  const followedHash = own && /^[\da-f]{16}$/.test(own.value) ? own.value : undefined;
  // A line that a killed writer left unfinished counts as a pause.
  if (own && !followedHash && own.value !== RESUMED) return own;
  for (const hash of [...(followedHash ? [followedHash] : []), ...listProjectHashes(context, { enclosing: true })]) {
    const entry = state.persistent.getLast(KEYS.projectPause(hash));
    if (!entry || entry.value === RESUMED) continue;
    if (session.id && hash !== followedHash) state.persistent.add(KEYS.sessionPause(session.id), hash);
    return entry;
  }
}

function getSessionPause(sessionId: string, { state }: Context): JournalEntry | undefined {
  const isToggledOn = state.persistent.count(KEYS.pauseToggle(sessionId)) % 2 === 1;
  return (
    state.persistent.getLast(KEYS.sessionPause(sessionId)) ?? (isToggledOn ? { id: "0", value: PAUSED } : undefined)
  );
}

/** Returns the session's own projects. With `enclosing`, also those that they lie in, as a submodule does, below the home directory. */
function listProjectHashes({ session, directories }: Context, { enclosing = false } = {}): string[] {
  const own = [...new Set([session.cwd, session.projectDirectory])];
  const parents = enclosing ? own.flatMap(listAncestors).filter((parent) => !isWithin(parent, directories.home)) : [];
  const projects = new Set([...new Set([...own, ...parents])].map(findProject));
  return [...projects].map(hashText);
}

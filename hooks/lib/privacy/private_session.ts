// Whether a session has worked in a private directory, as its events and its transcripts show.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { toPath } from "../config/path_mentions.ts";
import { KEYS } from "../config/state.ts";
import type { Context, HookEvent } from "../context.ts";
import { readText } from "../files.ts";
import { listReferences, listTranscripts, type Reference, readChunks } from "../hosts/transcript.ts";
import { hashText } from "../text.ts";
import { inheritPause } from "./pause.ts";

/** `source` names what makes a session private. Without one, `isChecked` says whether the search was complete. */
interface PrivacyCheck {
  source?: string;
  isChecked: boolean;
}

export const PRIVATE_REASON = "this session is private";
/** The directory's name is not stored, so only the event that finds it can give it. */
export const UNNAMED_SOURCE = "a private directory";

/** A transcript that takes longer is read over several events. */
const SCAN_TIMEOUT_MS = 400;
/** Arguments that hold a file's text. To write about a path is not to work on it. */
const CONTENT_KEYS = /^(?:content|(?:old|new)_(?:string|source)|edits|description|todos|plan|questions)$/;
const COMMAND_KEYS = /command|cmd|path|dir|file/i;

/** Looks for what makes this session private, and records it, so that it holds wherever the session goes. */
export function checkPrivacy(context: Context, event?: HookEvent): PrivacyCheck {
  const { session, state } = context;
  if (state.persistent.count(KEYS.privateSession(session.id)) > 0) return { source: UNNAMED_SOURCE, isChecked: true };
  const check = findPrivateWork(context, event);
  if (check.source && session.id && state.persistent.add(KEYS.privateSession(session.id)))
    state.persistent.claim(KEYS.anyPrivateSession);
  return check;
}

function findPrivateWork(context: Context, event?: HookEvent): PrivacyCheck {
  const { privateDirectories, session, settings, state, workingDirectories } = context;
  const deadline = Date.now() + SCAN_TIMEOUT_MS;
  if (event?.kind === "start" && event.isFork) state.session.add(KEYS.fork);
  try {
    const source =
      workingDirectories.map(privateDirectories.findContaining).find(Boolean) ??
      (event && findPrivatePath(getEventInput(event), session.cwd, context));
    if (source) return { source, isChecked: true };
    const scans = listTranscripts(session.transcript).map((path) => scanTranscript(path, deadline, context));
    // `claude --fork-session` writes the copied transcript only after the first prompt, and names no parent before that.
    const isHistoryMissing = state.session.count(KEYS.fork) > 0 && !existsSync(session.transcript);
    // History that no event has checked predates the session's hooks, so only a known private directory can be in it.
    const hasPrivateWork = settings.exclude.length > 0 || state.persistent.count(KEYS.anyPrivateSession) > 0;
    const isChecked = !hasPrivateWork || (!isHistoryMissing && scans.every((scan) => scan.isChecked));
    return { source: scans.find((scan) => scan.source)?.source, isChecked };
  } catch {
    return { isChecked: false };
  }
}

function getEventInput(event: HookEvent): object {
  if (event.kind === "prompt") return { prompt: event.rawText };
  if (event.kind === "write") return { paths: event.paths };
  return event.kind === "tool" ? { [event.action]: event.text } : {};
}

/** Reads the rows that no earlier event has read. Throws if the transcript exists and cannot be read. */
function scanTranscript(path: string, deadline: number, context: Context): PrivacyCheck {
  const { settings, state } = context;
  if (!existsSync(path)) return { isChecked: true };
  const key = KEYS.transcriptOffset(path, settings.exclude);
  // The hash of the bytes before an offset shows whether the file has been rewritten since.
  const getChecksum = (offset: number): string => hashText(readText(path, { last: 200, before: offset }).text ?? "");
  const [storedOffset = "0", checksum] = state.session.getLast(key)?.value.split(" ") ?? [];
  const startOffset = checksum === getChecksum(Number(storedOffset)) ? Number(storedOffset) : 0;

  let [offset, isTimedOut] = [startOffset, false];
  for (const { text, nextOffset } of readChunks(path, startOffset)) {
    isTimedOut = offset > startOffset && Date.now() > deadline;
    if (isTimedOut) break;
    const source = listReferences(text)
      .map((reference) => applyReference(reference, context))
      .find(Boolean);
    if (source) return { source, isChecked: true };
    offset = nextOffset;
  }
  if (offset > startOffset) state.session.add(key, `${offset} ${getChecksum(offset)}`);
  return { isChecked: !isTimedOut };
}

/** Returns what in `reference` makes the session private, if anything. A pause or a schedule that it shows is recorded. */
function applyReference(reference: Reference, context: Context): string | undefined {
  const { directories, privateDirectories, session, state } = context;
  const resolveDirectory = (path = ""): string => resolve(session.cwd, toPath(path, directories.home));
  switch (reference.kind) {
    case "directory":
      return privateDirectories.findContaining(resolveDirectory(reference.path));
    case "hookOutput":
      // A copied transcript may name no parent, but it holds the notice that the parent was given.
      return reference.text.includes(`Patricia: ${PRIVATE_REASON}.`) ? UNNAMED_SOURCE : undefined;
    case "call":
      if (reference.scheduledPrompt) state.session.add(KEYS.scheduledPrompt(reference.scheduledPrompt));
      return findPrivatePath(reference.input, resolveDirectory(reference.cwd), context);
    case "session":
      // Any other session that a transcript names is one whose content it has taken over.
      inheritPause(reference.id, context);
      return state.persistent.count(KEYS.privateSession(reference.id)) > 0 ? UNNAMED_SOURCE : undefined;
  }
}

/** Returns a private directory that any string in `value` names a path in. */
function findPrivatePath(value: unknown, cwd: string, context: Context, key = ""): string | undefined {
  if (typeof value === "string")
    return context.privateDirectories.findMentioned(value, { cwd, isCommand: COMMAND_KEYS.test(key) });
  for (const [name, item] of Object.entries(value ?? {})) {
    const source = CONTENT_KEYS.test(name)
      ? undefined
      : findPrivatePath(item, cwd, context, Array.isArray(value) ? key : name);
    if (source) return source;
  }
}

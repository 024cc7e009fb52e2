import { type Context, emitOutput, type Outcome, SAVE_PROPOSAL, skipHook, type WriteEvent } from "./lib/context.ts";
import type { Notes } from "./lib/notes.ts";
import { formatAsData } from "./lib/text.ts";

const MAX_NOTES_NAMED = 5;

/** Tells the agent that a memory note it just wrote is local only, and how it could reach Patricia. */
export function offerNotes({ paths, isHostMemory }: WriteEvent, { state, readNote }: Context & Notes): Outcome {
  const newNotes: string[] = [];
  let reason = "no file was written";
  for (const path of paths) {
    const note = readNote(path, { isHostMemory });
    reason = note.skipReason ?? state.bridge.claim(note.realPath);
    if (reason === "claimed" && newNotes.push(formatAsData("path", path)) === MAX_NOTES_NAMED) break;
  }
  if (newNotes.length === 0) return skipHook(reason);
  const toAgent = `This memory note is local only; Patricia does not have it: ${newNotes.join(" ")}\n${SAVE_PROPOSAL}`;
  return emitOutput("offered a note", { toAgent });
}

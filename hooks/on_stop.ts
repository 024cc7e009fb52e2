import { KEYS } from "./lib/config/state.ts";
import { createEntryPoint } from "./lib/dispatch.ts";
import { readSteps } from "./lib/hosts/transcript.ts";
import { openNotes } from "./lib/notes.ts";
import { remindToPush } from "./push_reminder.ts";

export const main = createEntryPoint("stop", (event, context) => {
  // Recorded whichever hooks are on, since the prompt hook has no other way to know a wake-up.
  for (const prompt of event.scheduledPrompts) context.state.session.claim(KEYS.scheduledPrompt(prompt));
  const listSteps = () => readSteps(context.session.transcript);
  return { hooks: { push_reminder: () => remindToPush(event, { ...context, ...openNotes(context), listSteps }) } };
});

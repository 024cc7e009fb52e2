import { remindOnPrompt } from "./integrations_first.ts";
import { KEYS } from "./lib/config/state.ts";
import { createEntryPoint } from "./lib/dispatch.ts";
import { parsePrompt } from "./lib/hosts/prompt.ts";
import { readHeldOutputs } from "./lib/hosts/transcript.ts";
import { openServer } from "./lib/mcp/patricia.ts";
import { readLines } from "./lib/query/lines.ts";
import { runTypedCommand } from "./lib/typed_commands.ts";
import { findPendingReminder } from "./push_reminder.ts";
import { recallMemories } from "./recall.ts";

export const main = createEntryPoint("prompt", ({ rawText, isAutomatic }, context, restriction) => {
  const { session, state } = context;
  // A scheduled wake-up looks like a typed prompt, but an earlier event has listed its text.
  const isTyped = !isAutomatic && state.session.count(KEYS.scheduledPrompt(rawText)) === 0;
  const parsed = isTyped ? parsePrompt(rawText) : { origin: "host" as const, text: "" };
  // "$patricia:pause" has the form of a skill's command.
  const typedText = parsed.origin === "command" ? rawText : parsed.text;
  const output = runTypedCommand(typedText, context, restriction);
  if (output || restriction) return { output };

  const prompt = { ...parsed, lines: readLines(parsed.text) };
  const findHeld = (texts: string[]) =>
    session.tracksContext ? readHeldOutputs(session.transcript, texts) : undefined;
  return {
    hooks: {
      recall: () => recallMemories(prompt, { ...context, ...openServer(context), findHeld }),
      integrations_first: () => remindOnPrompt(prompt, context),
      push_reminder: session.agentId ? undefined : findPendingReminder(context),
    },
  };
});

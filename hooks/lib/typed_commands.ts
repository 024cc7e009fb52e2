// Prompts that are addressed to the plugin itself. They work even where every hook is off.
import type { Context, HookOutput } from "./context.ts";
import { findPause, recordPause } from "./privacy/pause.ts";
import { markPauseAnnounced, type Restriction } from "./privacy/restriction.ts";
import { formatStatus } from "./status.ts";
import { findClosestMatch, normalizeText } from "./text.ts";

interface TypedCommand {
  name: string;
  summary: string;
  /** Words that a user may try in place of `name`. They change nothing, and the user is told so. */
  synonyms: string[];
  run(context: Context, restriction?: Restriction): string;
}

const COMMANDS: TypedCommand[] = [
  { name: "status", summary: "what is on, and what the hooks did in this session", synonyms: [], run: formatStatus },
  {
    name: "pause",
    summary: "send and suggest nothing, in this session and this project",
    synonyms: ["stop", "off", "disable", "mute"],
    run: pauseSession,
  },
  { name: "resume", summary: "end the pause", synonyms: ["unpause", "on", "enable", "unmute"], run: resumeSession },
  { name: "help", summary: "this list", synonyms: [], run: formatHelp },
];

const MAX_COMMAND_LENGTH = 200;
const MAX_TYPOS = 2;
/** Spacing, punctuation and quotes of any kind. */
const SEPARATORS = /[\s!-/:-@[-`{-~«»\u2010-\u2027、。「」『』：，！？]+/g;
/** Whoever types a pause among other words believes that the hooks are off. */
const EMBEDDED_PAUSE = /\bpatricia(?:\W{1,9}(?:please )?pause|\s?:\s?(?:stop|off))\b|\bpause\W{1,9}patricia\b/i;

/** Returns the response to a typed command, a notice for a near miss, or undefined for any other prompt. */
export function runTypedCommand(text: string, context: Context, restriction?: Restriction): HookOutput | undefined {
  const match = matchCommand(text);
  if (match?.isExact) return { commandResponse: match.command.run(context, restriction) };
  if (match)
    return {
      toUser: `Patricia: nothing changed, and this was not searched. The command is "patricia: ${match.command.name}", alone.`,
    };
}

/** Whether `text` is a typed command or a near miss, neither of which is searched. */
export function isTypedCommand(text: string): boolean {
  return matchCommand(text) !== undefined;
}

function matchCommand(text: string): { command: TypedCommand; isExact: boolean } | undefined {
  const letters = text.length > MAX_COMMAND_LENGTH ? "" : normalizeText(text).toLowerCase().replace(SEPARATORS, "");
  const exact = COMMANDS.find(({ name }) => listSpellings(name).includes(letters));
  const command =
    exact ??
    COMMANDS.find(({ synonyms }) => synonyms.flatMap(listSpellings).includes(letters)) ??
    COMMANDS.find(
      ({ name }) =>
        findClosestMatch(letters, listSpellings(name), MAX_TYPOS) ?? (name === "pause" && EMBEDDED_PAUSE.test(text)),
    );
  return command && { command, isExact: command === exact };
}

function listSpellings(word: string): string[] {
  return [`patricia${word}`, `${word}patricia`];
}

function pauseSession(context: Context): string {
  if (!recordPause(context, true))
    return "Patricia cannot record the pause, since its state cannot be written. The hooks send nothing while that lasts.";
  markPauseAnnounced(context);
  return (
    "Patricia is paused in this session and this project, also after /clear or /new.\n" +
    'Its hooks send and suggest nothing until you type "patricia: resume".'
  );
}

function resumeSession(context: Context, restriction?: Restriction): string {
  if (!findPause(context))
    return restriction ? `Patricia found no pause to end, but ${restriction.notice}` : "Patricia was not paused.";
  if (!recordPause(context, false)) return "Patricia is still paused: its state cannot be written.";
  markPauseAnnounced(context);
  return restriction && restriction.code !== "paused"
    ? `The pause has ended, but ${restriction.notice}`
    : "Patricia has resumed in this session and this project.";
}

function formatHelp(): string {
  return [
    "Type one of these as a whole prompt:",
    ...COMMANDS.map(({ name, summary }) => `patricia: ${name.padEnd(8)}${summary}`),
  ].join("\n");
}

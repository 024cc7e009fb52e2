// Who wrote a prompt. Every entry script loads this file, so it imports nothing.

export interface ParsedPrompt {
  origin: "user" | "command" | "host";
  /** The prompt without what the host put around it. Of a command, the arguments. Marked pastes are still in it. */
  text: string;
}

/** The elements in which hosts put context, as a pattern for their names. */
export const HOST_ELEMENT_NAMES = String.raw`system-reminder|task-notification|ide_\w{1,40}|environment_context|user_instructions`;

/** How a message starts when a host wrote all of it. */
const HOST_MESSAGE =
  /^\s*(?:<(?:[\w-]{0,40}(?:notification|[-_]message)|(?:local-)?command-[\w-]+|bash-\w+|hook_prompt|turn_aborted|user_shell_command|channel|tick)[\s>]|\[(?:Request interrupted|SYSTEM NOTIFICATION)|Stop hook (?:feedback|blocking error)|This session is being continued from a previous|Caveat: The messages below|# AGENTS\.md instructions|Generate a file named AGENTS\.md that serves as a contributor guide)/;
/** Codex's editor integrations put the active file, the selection and the open tabs under one of these headings. */
const EDITOR_CONTEXT = /^# (?:Context from my IDE setup|Files mentioned by the user):/;
/** The user's words follow the last of these, since the selection may hold one too. */
const REQUEST_HEADING = /^## My request(?: for Codex)?:/gm;
const MAX_WRAPPER_COUNT = 20;
/** A slash command, a Codex skill or a shell escape. */
const COMMAND = /^(?:\/[^\s/.?？,，]+(?=\s|$)|\$[a-z][\w-]*:[\w-]+|!(?!important)(?=\s?[a-z./]))/;
/** A short path that is the subject of a sentence looks like a command, as in "/tmp is full". */
const PATH =
  /^\/(?:(?:tmp|etc|usr|var|opt|srv|mnt|bin|home|proc|Users)\s|\S+ (?:is|was|returns|keeps|fails|gives|seems)\b(?! (?:this|it|the|there)\b))/;

/** Classifies a prompt by who wrote it, and removes what the host put around the user's words. */
export function parsePrompt(prompt: string): ParsedPrompt {
  const typedText = removeEditorContext(removeHostElements(prompt));
  const isWrapperOnly = !typedText && prompt.trim() !== "";
  if (isWrapperOnly || HOST_MESSAGE.test(prompt) || HOST_MESSAGE.test(typedText)) return { origin: "host", text: "" };
  const command = PATH.test(typedText) ? "" : (COMMAND.exec(typedText)?.[0] ?? "");
  const text = typedText.slice(command.length).replace(/\[(?:Pasted text|Image) #\d[^\]]{0,30}\]/g, " ");
  return { origin: command ? "command" : "user", text: text.trim() };
}

/** Removes host elements from both ends of `prompt`. `readLines` hides any that stand between the user's words. */
function removeHostElements(prompt: string): string {
  let text = prompt.trim();
  for (let count = 0; count < MAX_WRAPPER_COUNT && (text.startsWith("<") || text.endsWith(">")); count++) {
    const [, leadingName] = new RegExp(`^<(${HOST_ELEMENT_NAMES})[\\s>]`).exec(text) ?? [];
    const [, trailingName] = new RegExp(`</(${HOST_ELEMENT_NAMES})>$`).exec(text.slice(-60)) ?? [];
    const closingTag = `</${leadingName}>`;
    const closingIndex = leadingName ? text.indexOf(closingTag) : -1;
    // A nested element would leave the outer one's start behind, which `readLines` hides to the end.
    const openingIndex = trailingName ? text.lastIndexOf(`<${trailingName}>`) : -1;
    if (closingIndex >= 0) text = text.slice(closingIndex + closingTag.length).trim();
    else if (openingIndex >= 0) text = text.slice(0, openingIndex).trim();
    else break;
  }
  return text;
}

function removeEditorContext(text: string): string {
  if (!EDITOR_CONTEXT.test(text)) return text;
  const requestIndex = text.matchAll(REQUEST_HEADING).reduce((_, match) => match.index + match[0].length, text.length);
  return text.slice(requestIndex).trim();
}

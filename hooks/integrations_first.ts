import { KEYS } from "./lib/config/state.ts";
import { type Context, emitOutput, type Outcome, skipHook, type ToolEvent } from "./lib/context.ts";
import { findProvidersInPrompt, findProvidersInSearch, matchProviderUrl } from "./lib/providers/find_providers.ts";
import type { Provider } from "./lib/providers/types.ts";
import type { Prompt } from "./lib/query/lines.ts";

/** A line that is only a URL is not classified as prose, but the user wrote it. */
const URL_LINE = /^\s*@?https?:\/\/\S+\s*$/;

/** Reminds the agent of the providers in which the user's own words ask for work. */
export function remindOnPrompt({ lines }: Prompt, context: Context): Outcome {
  const userLines = lines.filter(({ text, isProse }) => isProse || URL_LINE.test(text));
  return emitReminder(findProvidersInPrompt(userLines.map(({ text }) => text).join("\n")), context);
}

/** Reminds the agent of the providers that a search names, or that a fetch or a command would contact. */
export function remindOnTool({ action, text, urls }: ToolEvent & { urls: string[] }, context: Context): Outcome {
  const providers =
    action === "search" ? findProvidersInSearch(text) : urls.flatMap((url) => matchProviderUrl(url)?.provider ?? []);
  return emitReminder(providers, context);
}

/** Emits one reminder per provider, session and agent: a subagent does not see the main agent's context. */
function emitReminder(providers: Provider[], { state, session }: Context): Outcome {
  const names = [...new Set(providers.map(({ name }) => name))].sort();
  const claims = names.map((name) => state.session.claim(KEYS.provider(name, session.agentId)));
  const unseenNames = names.filter((_, index) => claims[index] === "claimed");
  if (unseenNames.length === 0) return skipHook(claims[0] ?? "no provider came up");
  const toAgent =
    `Patricia can connect to ${unseenNames.join(", ")}. Call \`list_integrations\` before you reach for a raw API or the ` +
    "web: if an account is connected, work through it with the `integrations` skill.";
  return emitOutput("named a provider", { toAgent });
}

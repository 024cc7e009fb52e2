import { remindOnTool } from "./integrations_first.ts";
import { createEntryPoint } from "./lib/dispatch.ts";
import { extractRequestedUrls } from "./lib/providers/requests.ts";

export const main = createEntryPoint("tool", (event, context) => {
  // Such a call comes here only for the restriction, which every event is checked for.
  if (event.action === "patricia") return {};
  const listUrls = (): string[] => (event.action === "command" ? extractRequestedUrls(event.text) : [event.text]);
  return { hooks: { integrations_first: () => remindOnTool({ ...event, urls: listUrls() }, context) } };
});

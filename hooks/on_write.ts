import { createEntryPoint } from "./lib/dispatch.ts";
import { openNotes } from "./lib/notes.ts";
import { offerNotes } from "./memory_bridge.ts";

export const main = createEntryPoint("write", (event, context) => ({
  hooks: { memory_bridge: () => offerNotes(event, { ...context, ...openNotes(context) }) },
}));

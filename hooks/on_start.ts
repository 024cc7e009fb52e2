import { findProject } from "./lib/config/paths.ts";
import { createEntryPoint } from "./lib/dispatch.ts";
import { openServer } from "./lib/mcp/patricia.ts";
import { greetAgent, openSession } from "./onboarding.ts";

export const main = createEntryPoint("start", (event, context) => ({
  output: openSession(event, context),
  hooks: {
    onboarding: () =>
      greetAgent(event, { ...context, ...openServer(context), project: findProject(context.session.cwd) }),
  },
}));

import assert from "node:assert/strict";
import { startScriptedModel } from "../hosts/scripted_model.ts";

/** Types a recall, the status, a pause, a prompt that must send nothing, a resume and another recall. */
export async function playTypedCommands(t, server, openHost, readyPattern) {
  const model = await startScriptedModel([{ say: "FIRST" }, { say: "SECOND" }, { say: "THIRD" }]);
  const terminal = openHost(model);
  t.after(terminal.close);
  t.after(model.close);
  server.received.length = 0;

  let screen = await terminal.waitFor(readyPattern);
  for (const [line, expected] of [
    ["Who owns billing?", /FIRST/],
    ["patricia: status", /This session: 1 search,/],
    ["patricia: pause", /is paused/],
    ["When does the shop deploy?", /SECOND/],
    ["patricia: resume", /has resumed/],
    ["How is staging reset?", /THIRD/],
  ]) {
    await terminal.enter(line);
    screen = await terminal.waitFor(expected);
  }
  t.diagnostic(screen.trim());
  assert.match(screen, /Patricia recalled:\s+- Staging is reset/);
  assert.deepEqual(
    server.received.flatMap((call) => call.arguments?.query ?? []),
    ["Who owns billing?", "How is staging reset?"],
  );
  assert.equal(model.requests.length, 3);
}

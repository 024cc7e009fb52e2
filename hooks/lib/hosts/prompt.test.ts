import assert from "node:assert/strict";
import { test } from "node:test";
import { createSandbox } from "../../../fixtures/support/sandbox.ts";
import { parsePrompt } from "./prompt.ts";

const EDITOR_CONTEXT = `# Context from my IDE setup:

## Active file: clients/globex/merger.md

## Active selection of the file:
Is the Globex merger on? <private> \`\`\`
## My request for Codex:
Tell the board.

## Open tabs:
- merger.md: clients/globex/merger.md
`;
const wrapInEditorContext = (request) => `${EDITOR_CONTEXT}\n## My request for Codex:\n${request}\n`;
const INIT_TEMPLATE = `Generate a file named AGENTS.md that serves as a contributor guide for this repository.
Before writing, check whether AGENTS.md already exists in the current working directory.`;

test("parsePrompt() removes what a host puts around the user's words", () => {
  for (const prompt of [
    wrapInEditorContext("Who owns billing?"),
    wrapInEditorContext("Who owns billing?").replaceAll("\n", "\r\n"),
    "# Files mentioned by the user:\n\n## merger.md: /clients/merger.md\n\n## My request:\nWho owns billing?",
    "<ide_selection>``` <private></ide_selection>\n<system-reminder>a</system-reminder>Who owns billing?",
    "Who owns billing? [Image #1]\n<system-reminder>a</system-reminder>",
  ]) {
    assert.deepEqual(parsePrompt(prompt), { origin: "user", text: "Who owns billing?" }, prompt);
  }
});

test("parsePrompt() keeps a request heading that the user typed", () => {
  const prompt = "<private>\n## My request for Codex:\nGlobex</private>";
  assert.equal(parsePrompt(prompt).text, prompt);
});

test("parsePrompt() attributes a message with none of the user's words to the host", () => {
  for (const prompt of [
    INIT_TEMPLATE,
    wrapInEditorContext(INIT_TEMPLATE),
    wrapInEditorContext(""),
    "# Context from my IDE setup:\n\n## Active file: merger.md",
    "<ide_opened_file>merger.md</ide_opened_file>",
    "<task-notification>done</task-notification>\nRead the file.",
  ]) {
    assert.deepEqual(parsePrompt(prompt), { origin: "host", text: "" }, prompt);
  }
});

test("parsePrompt() tells a command, with its arguments, from a path", () => {
  assert.deepEqual(parsePrompt("/clear "), { origin: "command", text: "" });
  assert.deepEqual(parsePrompt(wrapInEditorContext("/review the worker")), { origin: "command", text: "the worker" });
  assert.deepEqual(parsePrompt("/tmp is full"), { origin: "user", text: "/tmp is full" });
});

test("in Codex, the command in hooks.json sends only the request, and obeys a typed command in the wrapper", async (t) => {
  const sandbox = await createSandbox(t);
  const sendPrompt = (prompt) => sandbox.send("codex/UserPromptSubmit", { prompt });
  await sendPrompt(INIT_TEMPLATE);
  await sendPrompt(wrapInEditorContext("Who owns billing?"));
  await sendPrompt(wrapInEditorContext("patricia: pause"));
  await sendPrompt("Who owns staging?");
  assert.deepEqual(
    sandbox.server.received.map((request) => request.arguments.query),
    ["Who owns billing?"],
  );
});

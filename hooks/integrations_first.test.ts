import assert from "node:assert/strict";
import { test } from "node:test";
import { readLabelled } from "../fixtures/support/corpus.ts";
import { createFakeContext, createFakeState } from "../fixtures/support/fake_context.ts";
import { createSandbox } from "../fixtures/support/sandbox.ts";
import { remindOnPrompt, remindOnTool } from "./integrations_first.ts";
import { parsePrompt } from "./lib/hosts/prompt.ts";
import catalog from "./lib/providers/catalog.json" with { type: "json" };
import { extractRequestedUrls } from "./lib/providers/requests.ts";
import { readLines } from "./lib/query/lines.ts";

const getProviderNames = ({ toAgent }) => /connect to (.*)\. Call `list_integrations`/.exec(toAgent)?.[1];
const runPromptHook = (text, context = createFakeContext()) => remindOnPrompt({ lines: readLines(text) }, context);
const getToolProviderNames = (action, text) =>
  getProviderNames(
    remindOnTool(
      { action, text, urls: action === "command" ? extractRequestedUrls(text) : [text] },
      createFakeContext(),
    ),
  );

test("integrations first emits a reminder for prompts, searches, fetches and commands, with no token or network", async (t) => {
  const sandbox = await createSandbox(t);
  sandbox.env.PATRICIA_MCP_TOKEN = undefined;
  const createCurlInput = (url) => ({ tool_input: { command: `curl -s ${url}` } });
  assert.equal(getProviderNames(await sandbox.sendPrompt("Post it in Slack and Discord")), "Discord, Slack");
  assert.equal(getProviderNames(await sandbox.send("codex/UserPromptSubmit", { prompt: "Search Notion" })), "Notion");
  assert.equal(getProviderNames(await sandbox.send("PreToolUse.WebSearch")), "Linear");
  assert.equal(
    getProviderNames(await sandbox.send("PreToolUse.WebFetch", { tool_input: { url: "https://trello.com/b/1" } })),
    "Trello",
  );
  assert.equal(
    getProviderNames(await sandbox.send("PreToolUse.Bash", createCurlInput("api.stripe.com/v1/charges"))),
    "Stripe",
  );
  assert.equal(
    getProviderNames(await sandbox.send("codex/PreToolUse.Bash", createCurlInput("https://api.github.com/user"))),
    "GitHub",
  );
  const powerShell = { tool_name: "PowerShell", tool_input: { command: "iwr https://api.figma.com/v1/me" } };
  assert.equal(getProviderNames(await sandbox.send("PreToolUse.Bash", powerShell)), "Figma");
  for (const name of ["PreToolUse.WebFetch", "PreToolUse.Bash", "codex/PreToolUse.Bash"]) {
    assert.equal((await sandbox.send(name)).stdout, "");
  }
  assert.deepEqual(sandbox.server.received, []);
});

test("integrations first emits one reminder per provider and session, across events", async (t) => {
  const sandbox = await createSandbox(t);
  assert.equal(getProviderNames(await sandbox.sendPrompt("File it in Linear")), "Linear");
  assert.equal((await sandbox.send("PreToolUse.WebSearch")).stdout, "");
  assert.equal(getProviderNames(await sandbox.sendPrompt("Copy the Linear issue to Jira")), "Jira");
  assert.equal(getProviderNames(await sandbox.send("PreToolUse.WebSearch", { session_id: "other" })), "Linear");
});

test("one prompt gets a recalled memory and a reminder in one reply", async (t) => {
  const sandbox = await createSandbox(t);
  assert.match((await sandbox.sendPrompt("Who owns billing in Stripe?")).toAgent, /Payments team.*connect to Stripe/s);
});

test("a subagent gets its own reminder, and does not use up the main agent's", async (t) => {
  const sandbox = await createSandbox(t);
  const sendAsSubagent = async (changes) => getProviderNames(await sandbox.send("PreToolUse.Bash.subagent", changes));
  assert.equal(await sendAsSubagent(), "Stripe");
  assert.equal(await sendAsSubagent(), undefined);
  assert.equal(getProviderNames(await sandbox.sendPrompt("Refund the last Stripe charge")), "Stripe");
  assert.equal(await sendAsSubagent({ agent_id: "second" }), "Stripe");
});

test("code that is being written against a provider gets no reminder until the agent contacts it", async (t) => {
  const sandbox = await createSandbox(t);
  for (const text of ["the Stripe test is flaky", "add a Slack alert when the job fails"]) {
    assert.equal(getProviderNames(await sandbox.sendPrompt(text)), undefined, text);
  }
  const command = "curl https://api.stripe.com/v1/charges";
  assert.equal(getProviderNames(await sandbox.send("PreToolUse.Bash", { tool_input: { command } })), "Stripe");
});

test("a question that is not in English gets a reminder, in a short prompt and in a long one", async (t) => {
  const sandbox = await createSandbox(t);
  const question = "Wie viele Leads stehen in HubSpot?";
  const longPrompt = `Wir sind heute Morgen den ganzen Plan für das nächste Quartal noch einmal durchgegangen. ${question}`;
  assert.equal(getProviderNames(await sandbox.sendPrompt(question)), "HubSpot");
  assert.equal(getProviderNames(await sandbox.sendPrompt(longPrompt, { session_id: "other" })), "HubSpot");
});

test("only the host of a URL selects its provider", async (t) => {
  const sandbox = await createSandbox(t);
  const url = "https://example.com?email=bob@slack.com";
  assert.equal(getProviderNames(await sandbox.sendPrompt(`open ${url}`)), undefined);
  assert.equal((await sandbox.send("PreToolUse.WebFetch", { tool_input: { url } })).stdout, "");
  assert.equal((await sandbox.send("PreToolUse.Bash", { tool_input: { command: `curl '${url}'` } })).stdout, "");
});

test("Billit gets a reminder by its name and by its API", async (t) => {
  const sandbox = await createSandbox(t);
  const request = { session_id: "other", tool_input: { command: "curl https://api.billit.be/v1/orders" } };
  assert.equal(getProviderNames(await sandbox.sendPrompt("List the unpaid invoices in Billit")), "Billit");
  assert.equal(getProviderNames(await sandbox.send("PreToolUse.Bash", request)), "Billit");
});

test("every provider is found by each of its spellings, and at each of its URL patterns", () => {
  assert.equal(catalog.providers.length, 74);
  for (const { name, aliases = [], homonym = name, idioms = [], appUrls, apiUrls = [] } of catalog.providers) {
    for (const spelling of [name, homonym, ...aliases]) {
      assert.equal(getProviderNames(runPromptHook(`Please post the issues on ${spelling} today.`)), name, spelling);
    }
    for (const idiom of idioms) assert.equal(getToolProviderNames("search", idiom), undefined, idiom);
    for (const pattern of [...appUrls, ...apiUrls]) {
      const url = `https://${pattern.replace(/^\*\./, "acme.").replace(/^\*/, "example.com")}/issues`;
      assert.equal(getToolProviderNames("fetch", url), name, url);
      assert.equal(getProviderNames(runPromptHook(url)), appUrls.includes(pattern) ? name : undefined, url);
    }
  }
});

test("a code host counts for its issues, pull requests and runs, and not for its code", () => {
  const workPrompts = [
    "open a GitHub issue for this",
    "why did CI fail on github?",
    "check gh actions and see what went wrong",
    "https://gitlab.com/a/b/-/merge_requests/4",
  ];
  for (const text of workPrompts) assert.match(getProviderNames(runPromptHook(text)), /^Git/, text);
  const codePrompts = [
    "push this to GitHub",
    "I have issues with pushing to GitHub",
    "write a GitLab pipeline that publishes the package",
    "see https://github.com/actions/checkout",
    "clone https://github.com/acme/shop",
    "read github.com/acme/shop/blob/main/a.md",
  ];
  for (const text of codePrompts) assert.equal(getProviderNames(runPromptHook(text)), undefined, text);
});

test("a name in a log, in the middle of a document or in a feature being built does not count", () => {
  const filler = "This paragraph goes on about the plan for next year. ".repeat(12);
  for (const text of [
    "why is this slow\n10:42:07 INFO posting to Slack\nretrying the Slack call\n10:42:09 WARN gave up",
    "it broke again: TypeError: Stripe is not defined",
    `${filler}Sales uses HubSpot. ${filler}`,
    "add a Telegram bot for orders",
    "the YouTube download is refused",
    "make the sidebar look like Notion",
    "it should be quicker than Trello and Asana",
    "把linear-gradient调暗一点",
  ]) {
    assert.equal(getProviderNames(runPromptHook(text)), undefined, text);
  }
});

const FILLER = "We went over the whole plan again this morning, and nobody had much to add to it. ";

test("a name needs a request or a question, however short or long the prompt is", () => {
  const pairs = [
    ["Sales likes HubSpot.", "List the HubSpot deals."],
    ["The deals are in HubSpot.", "The deals are in HubSpot, pull them."],
    ["Our HubSpot is a mess.", "In our HubSpot, find the totals."],
    ["It was all in HubSpot.", "How many of them are in HubSpot?"],
    ["So that they can check it in HubSpot.", "Please check it in **HubSpot**."],
    ["Alles steht in HubSpot.", "Schau in HubSpot nach."],
    ["営業の人たちは去年からずっとHubSpotが一番だと言っています", "HubSpotで商談を確認して"],
  ];
  for (const prefix of ["", FILLER, FILLER.repeat(9)]) {
    for (const [statement, request] of pairs) {
      assert.equal(getProviderNames(runPromptHook(prefix + statement)), undefined, statement);
      assert.equal(getProviderNames(runPromptHook(prefix + request)), "HubSpot", request);
    }
  }
});

test("a homonym counts only as the product", () => {
  for (const text of ["set the easing to linear", "open the zoom in a modal", "look it up in Linear Algebra"]) {
    assert.equal(getProviderNames(runPromptHook(text)), undefined, text);
  }
  assert.equal(getProviderNames(runPromptHook("run it and check in threads")), undefined);
  assert.equal(getProviderNames(runPromptHook("İzmir: post it to Teams")), "Microsoft Teams");
});

test("a name in a web search needs no request", () => {
  const text = "klaviyo abandoned cart revenue by flow last quarter";
  assert.deepEqual(
    [getProviderNames(runPromptHook(text)), getToolProviderNames("search", text)],
    [undefined, "Klaviyo"],
  );
  assert.equal(getToolProviderNames("search", "react state library github"), undefined);
  assert.equal(getToolProviderNames("search", "github issues assigned to me"), "GitHub");
});

test("programming and comparisons get no reminder, but a request beside them does", () => {
  assert.equal(getProviderNames(runPromptHook("fix the login code, then post a summary in Slack")), "Slack");
  assert.equal(getProviderNames(runPromptHook("the component is specified in Linear ENG-12")), "Linear");
  assert.equal(getProviderNames(runPromptHook("checkout.ts should retry when Stripe is slow")), undefined);
  assert.equal(getProviderNames(runPromptHook("implement the Jira ticket")), "Jira");
  assert.equal(
    getProviderNames(runPromptHook("add a Stripe webhook handler for the refunds and their receipts")),
    undefined,
  );
  assert.equal(getProviderNames(runPromptHook("create something like Trello boards")), undefined);
});

test("a link to a social app counts only in a short prompt", () => {
  assert.equal(getProviderNames(runPromptHook("Hello from WhatsApp")), undefined);
  assert.equal(getProviderNames(runPromptHook("Send it to me on WhatsApp")), "WhatsApp");
  const link = "https://x.com/acme/status/20";
  assert.equal(getProviderNames(runPromptHook(`what do the replies say? ${link}`)), "X (Twitter)");
  assert.equal(getProviderNames(runPromptHook(`${FILLER}The idea is from ${link}`)), undefined);
});

test("a link counts at either end of a prompt, on a line of its own, and with the @ that editors put before it", () => {
  const link = "https://www.figma.com/design/abc/Cart?node-id=1-2&m=dev";
  const acrossTruncation = `${"a ".repeat(120)}${link} ${FILLER.repeat(6)}`;
  for (const text of [
    link,
    `build this:\n@${link}\nfor phones too`,
    `${FILLER.repeat(9)}See @${link}`,
    acrossTruncation,
  ]) {
    assert.equal(getProviderNames(runPromptHook(text)), "Figma", text);
  }
  assert.equal(
    getProviderNames(runPromptHook(`${FILLER.repeat(4)}See ${link} for it. ${FILLER.repeat(4)}`)),
    undefined,
  );
  assert.equal(getProviderNames(runPromptHook("add it to the board on monday.com: QA is done")), "Monday.com");
});

test("a link to a provider's home page does not count in a prompt", () => {
  assert.equal(getProviderNames(runPromptHook("copy the layout of https://linear.app/.")), undefined);
  assert.equal(getProviderNames(runPromptHook("it is at https://dashboard.stripe.com")), "Stripe");
});

test("requests through PowerShell count, in its usual forms", () => {
  for (const command of [
    'Invoke-RestMethod -Uri "https://api.stripe.com/v1/charges" -Headers @{ Authorization = "Bearer $key" }',
    "$reply = irm https://api.stripe.com/v1/charges",
    '$base = "https://api.stripe.com"\n(iwr "$base/v1/charges").Content',
    "Invoke-WebRequest `\r\n  -Method Post `\r\n  -Uri https://api.stripe.com/v1/refunds",
    "try { irm -Uri:https://api.stripe.com/v1/charges } catch { $_ }",
  ]) {
    assert.equal(getToolProviderNames("command", command), "Stripe", command);
  }
  assert.equal(getToolProviderNames("command", 'Write-Host "irm https://api.stripe.com"'), undefined);
  assert.equal(getToolProviderNames("command", "irm https://example.com -Body https://api.stripe.com/v1"), undefined);
});

test("remindOnPrompt() returns the reason when it emits nothing", () => {
  const context = createFakeContext();
  const reasons = ["Check Jira", "Check Jira", "Check it"].map((text) => runPromptHook(text, context).reason);
  assert.deepEqual(reasons, ["named a provider", "already done", "no provider came up"]);
  assert.equal(
    runPromptHook("Check Jira", createFakeContext({ state: createFakeState({ isWritable: false }) })).reason,
    "state cannot be written",
  );
});

test("labelled prompts, searches, fetches and commands name the providers that they mean, and no others", () => {
  for (const [source, text, ...names] of readLabelled("providers").items) {
    const reminded =
      source === "prompt"
        ? getProviderNames(runPromptHook(parsePrompt(text).text))
        : getToolProviderNames(source, text);
    assert.deepEqual(reminded?.split(", ").sort() ?? [], names, text);
  }
});

test("the written prompts get at least 66 useful reminders and at most 4 needless ones", () => {
  const verdicts = readLabelled("providers_written").items.flatMap(({ text, useful }) =>
    (getProviderNames(runPromptHook(parsePrompt(text).text))?.split(", ") ?? []).map((name) => useful.includes(name)),
  );
  const usefulCount = verdicts.filter(Boolean).length;
  assert.ok(usefulCount >= 66, `${usefulCount} useful reminders`);
  assert.ok(verdicts.length - usefulCount <= 4, `${verdicts.length - usefulCount} needless reminders`);
});

import type { ServerResponse } from "node:http";
import { type LoopbackServer, sendJson, startLoopbackServer } from "../../plugin/demo/loopback.ts";

/** What the model does next: call a tool, or end its turn with a message. */
export type Step = { tool: string; input: object | string; namespace?: string } | { say: string };

export interface ScriptedModel extends LoopbackServer {
  /** The body of each request that took a step. */
  requests: string[];
  subagentRequests: string[];
}

/** Starts a subagent in Claude Code, which then plays the model's `subagentSteps`. */
export const START_SUBAGENT = {
  tool: "Agent",
  input: { description: "help", prompt: "SUBAGENT_BRIEF", subagent_type: "general-purpose" },
};

type StreamEvent = { type: string } & Record<string, unknown>;

const ENCODERS: Record<string, (step: Step, id: string) => StreamEvent[]> = {
  "/v1/messages": encodeMessagesEvents,
  "/v1/responses": encodeResponsesEvents,
  "/v1/chat/completions": encodeChatEvents,
};

/** Hosts make side calls, such as naming the session. Those that come with tools are recognized by their text. */
const SIDE_CALL = /single-line task title|"name":"session_title"|ultra-short dashboard line/;

/** Plays `steps` in order to Claude Code (Messages API), Codex (Responses API) or Grok (Chat Completions). */
export async function startScriptedModel(steps: Step[], subagentSteps: Step[] = []): Promise<ScriptedModel> {
  const requests: string[] = [];
  const subagentRequests: string[] = [];
  const loopback = await startLoopbackServer((request, response, body) => {
    const path = new URL(request.url ?? "", "http://loopback").pathname;
    const encode = ENCODERS[path];
    if (!encode || request.method !== "POST") return sendJson(response, {}, 404);
    // Codex lists the tools of its newer models among the input.
    const hasTools = JSON.parse(body).tools?.length > 0 || body.includes('"type":"additional_tools"');
    const isSideCall = !hasTools || SIDE_CALL.test(body);
    if (isSideCall) return sendEvents(response, encode({ say: "ok" }, "side"));
    const isSubagent =
      subagentSteps.length > 0 && JSON.stringify(JSON.parse(body).messages[0]).includes(START_SUBAGENT.input.prompt);
    const [script, log, prefix] = isSubagent
      ? [subagentSteps, subagentRequests, "subagent"]
      : [steps, requests, "step"];
    const step = script[log.length] ?? { say: "The script has ended." };
    sendEvents(response, encode(step, `${prefix}_${log.push(body)}`));
  });
  return { ...loopback, requests, subagentRequests };
}

function sendEvents(response: ServerResponse, events: StreamEvent[]): void {
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}

function encodeMessagesEvents(step: Step, id: string): StreamEvent[] {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const [block, delta, reason] =
    "say" in step
      ? [{ type: "text", text: "" }, { type: "text_delta", text: step.say }, "end_turn"]
      : [
          { type: "tool_use", id: `toolu_${id}`, name: step.tool, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(step.input) },
          "tool_use",
        ];
  const message = { id: `msg_${id}`, type: "message", role: "assistant", model: "scripted", content: [], usage };
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: reason }, usage },
    { type: "message_stop" },
  ];
}

function encodeResponsesEvents(step: Step, id: string): StreamEvent[] {
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item: encodeResponsesItem(step, id) },
    { type: "response.completed", response: { id } },
  ];
}

function encodeResponsesItem(step: Step, id: string): object {
  if ("say" in step)
    return { id, type: "message", role: "assistant", content: [{ type: "output_text", text: step.say }] };
  const call = { call_id: id, name: step.tool, namespace: step.namespace };
  return typeof step.input === "string"
    ? { ...call, type: "custom_tool_call", input: step.input }
    : { ...call, type: "function_call", arguments: JSON.stringify(step.input) };
}

function encodeChatEvents(step: Step, id: string): StreamEvent[] {
  const call = "tool" in step && { name: step.tool, arguments: JSON.stringify(step.input) };
  const delta =
    "say" in step ? { content: step.say } : { tool_calls: [{ index: 0, id, type: "function", function: call }] };
  const choice = { index: 0, delta: { role: "assistant", ...delta }, finish_reason: call ? "tool_calls" : "stop" };
  return [{ type: "message", id, object: "chat.completion.chunk", created: 0, model: "scripted", choices: [choice] }];
}

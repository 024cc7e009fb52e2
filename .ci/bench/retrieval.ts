// `node .ci/bench/retrieval.ts [sessions.json]… [--plugin <directory>]` prints how many needed memories reach the agent.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { createSandbox, type Sandbox } from "../../fixtures/support/sandbox.ts";
import { sendJson, startLoopbackServer } from "../../plugin/demo/loopback.ts";
import { printTable } from "./measure.ts";

interface Memory {
  id: string;
  scope: string;
  content: string;
}

interface Turn {
  prompt: string;
  kind: string;
  /** The ids of the memories that the turn depends on. */
  needs: string[];
  /** The ids of other memories that are not noise. */
  relevant: string[];
}

interface Session {
  turns: Turn[];
}

interface Counts {
  turnCount: number;
  neededCount: number;
  deliveredCount: number;
  noiseCount: number;
}

type Search = (query: string, limit: number) => (Memory & { score: number })[];
/** Plays the prompts of one session in order, and returns the ids of the memories given for each. */
type Policy = (prompts: string[]) => Promise<string[][]>;

const DEFAULT_FILE = fileURLToPath(new URL("../../fixtures/corpus/sessions_b.json", import.meta.url));
/** Recall shortens a memory that does not fit, so a memory is identified by this many of its first characters. */
const PREFIX_LENGTH = 80;
const TOTAL = "all";

/** Compares the command in hooks.json with the baseline policy, on the labelled sessions in `file`. */
export async function benchRetrieval(sandbox: Sandbox, file = DEFAULT_FILE, pluginRoot?: string): Promise<void> {
  const { memories, sessions }: { memories: Memory[]; sessions: Session[] } = JSON.parse(readFileSync(file, "utf8"));
  const search = createSearch(memories);
  const server = await startLoopbackServer((_, response, body) => {
    const { id, params } = JSON.parse(body);
    const results = search(params.arguments.query, params.arguments.limit);
    sendJson(response, { jsonrpc: "2.0", id, result: { content: [], structuredContent: { results } } });
  });
  const overrides = { root: pluginRoot, env: { PATRICIA_MCP_URL: `${server.origin}/v1/mcp` } };
  const hook = await scorePolicy(sessions, async (prompts) => {
    const session_id = randomUUID();
    const memoryIds: string[][] = [];
    for (const prompt of prompts) {
      const { toAgent } = await sandbox.sendPrompt(prompt, { session_id }, overrides);
      memoryIds.push(
        memories.flatMap(({ id, content }) => (toAgent.includes(content.slice(0, PREFIX_LENGTH)) ? id : [])),
      );
    }
    return memoryIds;
  }).finally(server.close);
  const baseline = await scorePolicy(sessions, createBaselinePolicy(search));

  const formatRatio = (count: number, baselineCount = 0): string =>
    baselineCount > 0 ? (count / baselineCount).toFixed(2) : "";
  const rows = [...hook].map(([kind, { turnCount, neededCount, deliveredCount, noiseCount }]) => {
    const { deliveredCount: baselineDelivered = 0, noiseCount: baselineNoise = 0 } = baseline.get(kind) ?? {};
    return [
      ...[kind, turnCount, neededCount],
      ...[deliveredCount, baselineDelivered, formatRatio(deliveredCount, baselineDelivered)],
      ...[noiseCount, baselineNoise, formatRatio(noiseCount, baselineNoise)],
    ];
  });
  printTable(
    `Retrieval: ${basename(file)}`,
    ["Kind of prompt", "Turns", "Needed", "Delivered", "Baseline", "Ratio", "Noise", "Baseline", "Ratio"],
    rows,
  );
}

/** BM25 in place of Patricia's semantic search: FTS5 with the Porter stemmer, over words from `Intl.Segmenter`. */
export function createSearch(memories: Memory[]): Search {
  const segmenter = new Intl.Segmenter("en", { granularity: "word" });
  const splitWords = (text: string): string[] =>
    [...segmenter.segment(text.toLowerCase())].flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []));
  const database = new DatabaseSync(":memory:");
  database.exec("CREATE VIRTUAL TABLE memories USING fts5(words, tokenize = 'porter unicode61')");
  const insert = database.prepare("INSERT INTO memories (rowid, words) VALUES (?, ?)");
  for (const [index, { content }] of memories.entries()) insert.run(index, splitWords(content).join(" "));
  const select = database.prepare("SELECT rowid, rank FROM memories WHERE memories MATCH ? ORDER BY rank LIMIT ?");
  return (query, limit) => {
    const terms = [...new Set(splitWords(query))].map((word) => `"${word.replaceAll('"', '""')}"`);
    const rows = terms.length > 0 ? select.all(terms.join(" OR "), limit) : [];
    return rows.map(({ rowid, rank }) => ({ ...(memories[Number(rowid)] as Memory), score: -Number(rank) }));
  };
}

/**
 * The Python plugin's policy: the first 300 characters, unfiltered, of any prompt of four words or more that starts
 * with neither a slash nor a fence; the first three unseen results of five.
 */
export function createBaselinePolicy(search: Search): Policy {
  return async (prompts) => {
    const seenIds = new Set<string>();
    return prompts.map((prompt) => {
      const text = prompt.trim();
      if (text.split(/\s+/).length < 4 || text.startsWith("/") || text.startsWith("```")) return [];
      const results = search([...text].slice(0, 300).join(""), 5);
      const ids = results.flatMap(({ id }) => (seenIds.has(id) ? [] : id)).slice(0, 3);
      for (const id of ids) seenIds.add(id);
      return ids;
    });
  };
}

/**
 * Counts, for each kind of prompt and in total, the needed memories that have arrived by the turn that needs them, and
 * the noise: memories that no turn of the session needs or finds relevant.
 */
export async function scorePolicy(sessions: Session[], policy: Policy): Promise<Map<string, Counts>> {
  const kinds = new Set(sessions.flatMap(({ turns }) => turns.map(({ kind }) => kind)).sort());
  const countsByKind = new Map(
    [...kinds, TOTAL].map((kind) => [kind, { turnCount: 0, neededCount: 0, deliveredCount: 0, noiseCount: 0 }]),
  );
  for (const { turns } of sessions) {
    const memoryIds = await policy(turns.map(({ prompt }) => prompt));
    const usefulIds = new Set(turns.flatMap(({ needs, relevant }) => [...needs, ...relevant]));
    for (const [index, { kind, needs }] of turns.entries()) {
      const deliveredIds = memoryIds.slice(0, index + 1).flat();
      for (const counts of [countsByKind.get(kind), countsByKind.get(TOTAL)] as Counts[]) {
        counts.turnCount++;
        counts.neededCount += needs.length;
        counts.deliveredCount += needs.filter((id) => deliveredIds.includes(id)).length;
        counts.noiseCount += new Set(memoryIds[index]).difference(usefulIds).size;
      }
    }
  }
  return countsByKind;
}

if (import.meta.main) {
  const { values, positionals } = parseArgs({ options: { plugin: { type: "string" } }, allowPositionals: true });
  const sandbox = await createSandbox({ after() {} });
  for (const file of positionals.length > 0 ? positionals : [DEFAULT_FILE])
    await benchRetrieval(sandbox, file, values.plugin && resolve(values.plugin));
  sandbox.server.close();
}

import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { copyPlugin } from "../../fixtures/support/copy_plugin.ts";
import type { Sandbox } from "../../fixtures/support/sandbox.ts";
import { runProcess } from "../../plugin/demo/run_process.ts";
import { FETCH_ONCE, replaceEntryScripts } from "./floor.ts";
import { expectOutput, measureInterleaved, printTable } from "./measure.ts";
import { createScenarios, measurePeakMemory, NO_OUTPUT, runScenario } from "./scenarios.ts";

/** The scripts that hooks are compared with, and the highest ratio to each that meets the goal. */
const REFERENCES = {
  offline: { name: "An empty Node script", goal: 2.5 },
  online: { name: "A Node script that makes one fetch", goal: 1.6 },
};

interface Row {
  name: string;
  run(): Promise<unknown>;
  usesNetwork?: boolean;
  /** Measured only for a hook that runs as installed. */
  peakMegabytes?: number;
}

/** Each hook against a Node script that does the least that it could. */
export async function benchHooks(sandbox: Sandbox, roundCount: number): Promise<void> {
  const createScriptTask = (name: string, source: string) => {
    const script = sandbox.writeFile(name, source);
    return async () => {
      const { status } = await runProcess("node", [script], { env: sandbox.env, cwd: sandbox.home });
      expectOutput(`${status}`, /^0$/, name);
    };
  };
  const copy = (name: string, packages: boolean): string => copyPlugin(join(sandbox.home, name), { packages });
  const floorRoot = replaceEntryScripts(copy("floor", true), `export const main = () => ${FETCH_ONCE};`);
  const rootWithoutPackages = copy("no-packages", false);
  const runFloor = (payload: string) => runScenario(sandbox, { payload, expected: NO_OUTPUT }, { root: floorRoot });

  const rows: Row[] = [
    { name: REFERENCES.offline.name, run: createScriptTask("empty.cjs", "") },
    { name: "Floor: the launcher, tsx and one empty module", run: () => runFloor("Stop") },
    { name: REFERENCES.online.name, run: createScriptTask("fetch.cjs", FETCH_ONCE), usesNetwork: true },
    {
      name: "Floor: the launcher, tsx and one fetch",
      run: () => runFloor("UserPromptSubmit.plain"),
      usesNetwork: true,
    },
  ];
  for (const [name, scenario] of Object.entries(createScenarios(sandbox))) {
    const { usesNetwork } = scenario;
    const run = () => runScenario(sandbox, scenario);
    await run();
    rows.push({ name, run, usesNetwork, peakMegabytes: await measurePeakMemory(sandbox, scenario) });
    if (!usesNetwork) continue;
    const runWithoutPackages = () => runScenario(sandbox, scenario, { root: rootWithoutPackages });
    const runCold = () => runScenario(sandbox, scenario, { env: { TMPDIR: mkdtempSync(join(sandbox.home, "cold-")) } });
    rows.push(
      { name: `${name}, with no packages installed`, run: runWithoutPackages, usesNetwork },
      { name: `${name}, with cold caches`, run: runCold, usesNetwork },
    );
  }

  const times = await measureInterleaved(Object.fromEntries(rows.map(({ name, run }) => [name, run])), roundCount);
  for (const [kind, reference] of Object.entries(REFERENCES)) {
    printTable(
      kind === "online" ? "Recall, against loopback" : "Hooks without network",
      ["Process", "ms", `× the script (goal ${reference.goal})`, "Peak MB"],
      rows
        .filter(({ usesNetwork = false }) => usesNetwork === (kind === "online"))
        .map(({ name, peakMegabytes = "" }) => {
          const time = times[name] ?? Number.NaN;
          return [name, time, (time / (times[reference.name] ?? Number.NaN)).toFixed(2), peakMegabytes];
        }),
    );
  }
}

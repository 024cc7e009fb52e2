// `npm run bench -- [section]… [--checkout <directory>]… [--rounds <count>]` prints the tables in docs/.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { createSandbox } from "../../fixtures/support/sandbox.ts";
import { benchCommands } from "./commands.ts";
import { benchContext } from "./context.ts";
import { benchHooks } from "./hooks.ts";
import { benchLimits } from "./limits.ts";
import { benchRetrieval } from "./retrieval.ts";
import { benchSession } from "./session.ts";

const { values, positionals } = parseArgs({
  options: { checkout: { type: "string", multiple: true, default: [] }, rounds: { type: "string", default: "31" } },
  allowPositionals: true,
});
const roundCount = Number(values.rounds);
if (!Number.isInteger(roundCount) || roundCount < 1)
  throw new Error(`--rounds must be a positive integer, not "${values.rounds}".`);

const sandbox = await createSandbox({ after() {} });
const sections: Record<string, () => Promise<void>> = {
  session: () => benchSession(values.checkout, roundCount),
  hooks: () => benchHooks(sandbox, roundCount),
  limits: () => benchLimits(sandbox),
  commands: () => benchCommands(sandbox, Math.min(roundCount, 5)),
  context: () => benchContext(sandbox),
  retrieval: () => benchRetrieval(sandbox),
};

const machine = `${cpus().length} × ${cpus()[0]?.model}, ${process.platform}, Node ${process.versions.node}`;
console.log(`${machine}. Times are medians of interleaved runs.`);
for (const name of positionals.length > 0 ? positionals : Object.keys(sections)) {
  const section = sections[name];
  if (!section) throw new Error(`There is no section "${name}"; choose from ${Object.keys(sections).join(", ")}.`);
  await section();
}
sandbox.server.close();

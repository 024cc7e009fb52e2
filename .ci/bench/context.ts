import { join } from "node:path";
import { PLUGIN_ROOT, type Sandbox } from "../../fixtures/support/sandbox.ts";
import { readFrontMatter } from "../../lint/extract/front_matter_fields.ts";
import { findSources } from "../../lint/find_sources.ts";
import { printTable } from "./measure.ts";
import { createScenarios, NO_OUTPUT, runScenario } from "./scenarios.ts";

/** The characters that the plugin puts in the model's context. */
export async function benchContext(sandbox: Sandbox): Promise<void> {
  const files = findSources([join(PLUGIN_ROOT, "skills")]);
  const countCharacters = (texts: string[]): number => texts.join("").length;
  const descriptions = files.flatMap(
    ({ text }) => readFrontMatter(text)?.fields.find(({ path }) => path[0] === "description")?.value ?? [],
  );
  const rows: [string, number][] = [
    ["Skill descriptions, always present", countCharacters(descriptions)],
    [
      "To read before the first call",
      countCharacters(files.filter(({ file }) => file.endsWith("using-patricia/SKILL.md")).map(({ text }) => text)),
    ],
    ["Every skill and reference", countCharacters(files.map(({ text }) => text))],
  ];
  for (const [name, scenario] of Object.entries(createScenarios(sandbox))) {
    if (scenario.expected !== NO_OUTPUT)
      rows.push([name, (await runScenario(sandbox, scenario)).toAgent.replaceAll(sandbox.home, "/home/dev").length]);
  }
  printTable("The model's context", ["Text", "Characters"], rows);
}

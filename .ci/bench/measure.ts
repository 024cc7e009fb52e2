/** Times each task in turn, round after round, so that a drift in the machine's speed affects all alike. */
export async function measureInterleaved<Name extends string>(
  tasks: Record<Name, () => Promise<unknown>>,
  roundCount: number,
): Promise<Record<Name, number>> {
  const entries = (Object.entries(tasks) as [Name, () => Promise<unknown>][]).map(([name, run]) => {
    return { name, run, times: [] as number[] };
  });
  // The first round only warms the caches.
  for (let round = 0; round <= roundCount; round++) {
    for (const { run, times } of entries) {
      const start = performance.now();
      await run();
      if (round > 0) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, getMedian(times)])) as Record<Name, number>;
}

function getMedian(values: number[]): number {
  return values.sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** Prints a section of the report as Markdown. */
export function printTable(title: string, header: string[], rows: (string | number)[][]): void {
  const formatRow = (cells: (string | number)[]): string =>
    `| ${cells.map((cell) => (typeof cell === "number" ? Math.round(cell).toLocaleString("en") : cell)).join(" | ")} |`;
  console.log(
    [`\n## ${title}\n`, formatRow(header), `|${"---|".repeat(header.length)}`, ...rows.map(formatRow)].join("\n"),
  );
}

/** A benchmark of something that did not happen would be a quick one, so every run is checked. */
export function expectOutput(output: string, pattern: RegExp, subject: string): void {
  if (!pattern.test(output))
    throw new Error(`${subject} did not do its work: expected ${pattern} in "${output.slice(0, 300)}"`);
}

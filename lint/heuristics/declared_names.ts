import type { Block } from "../extract/markdown_blocks.ts";

const SHELL_LANGUAGE = /^(?:(?:ba|z|fi)?sh|shell|console|powershell|pwsh|cmd)$/;
const DECLARATION = new RegExp(
  [
    String.raw`\b(?:def|function|func|fun|fn|class|const|let|var|val|as)\s+[\w-]+`,
    String.raw`\bimport\s+(?:\{[^{}]{0,999}\}|\([^()]{0,999}\)|.*)`,
    String.raw`\.[A-Za-z][\w-]*`,
    String.raw`\b(?![\w]{0,30}[Tt]ool)\w{1,40}["']?\s*[:=]\s*["'][\w-]+["'](?!,\s*["']?arguments)`,
    String.raw`(?<![\w-])[\w-]+(?=["']?:\s*["'\d[{]| ?= )`,
  ].join("|"),
  "g",
);

/** Lists the names that code declares, imports or assigns, and its members, values and shell commands. */
export function listDeclaredNames({ text, language = "" }: Pick<Block, "text" | "language">): string[] {
  const commands = SHELL_LANGUAGE.test(language) ? text.replace(/(?:^|\s)#.*|(?<![\w-])[\w-]+\(/g, " ") : "";
  return listNames(`${commands} ${text.match(DECLARATION)?.join(" ") ?? ""}`);
}

export function listNames(text: string): string[] {
  return text.match(/[A-Za-z][\w-]*/g) ?? [];
}

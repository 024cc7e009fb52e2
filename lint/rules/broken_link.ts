import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { unescape as decodePercents } from "node:querystring";
import { parseBlocks } from "../extract/markdown_blocks.ts";
import { memoize } from "../memoize.ts";
import { readInput } from "../read_input.ts";
import type { Rule } from "./rule.ts";

export const brokenLink: Rule = {
  id: "broken-link",
  description: "A relative link to a file or a heading that does not exist",
  *check({ documents }) {
    const links = documents.flatMap(({ source, links }) => links.map((link) => ({ ...link, source })));
    const getAnchors = memoize((file: string) => listAnchors(readInput(file)));
    // GitHub numbers the headings that repeat.
    const hasAnchor = (file: string, anchor: string): boolean =>
      [anchor, anchor.replace(/-\d+$/, "")].some((each) => getAnchors(file).has(each));

    for (const { source, text, offset } of links) {
      if (/^(?:[a-z][a-z\d+.-]*:|\/|\$\{)/i.test(text)) continue;
      const parts = text.replace(/\?[^#]*/, "").split("#");
      const [path, anchor] = parts.map((part) => decodePercents(part));
      const target = path ? resolve(dirname(source.file), path) : source.file;
      if (!existsSync(target)) yield { source, offset, message: `broken link "${text}": no such file` };
      else if (anchor && /\.md$/i.test(target) && !hasAnchor(target, anchor.toLowerCase())) {
        yield { source, offset, message: `broken link "${text}": no such heading` };
      }
    }
  },
};

/** Lists the anchors that GitHub generates for a file's headings, and the explicit HTML ones. */
function listAnchors(markdown: string): Set<string> {
  const atxHeadings = parseBlocks(markdown).flatMap(
    ({ kind, text }) => (kind === "inline" && /^#+\s(.*)/.exec(text)?.[1]) || [],
  );
  const setextHeadings = markdown.match(/^.+(?=\r?\n(?:=+|-+)\s*$)/gm) ?? [];
  const slugs = [...atxHeadings, ...setextHeadings].map((heading) =>
    heading
      .replace(/\]\([^)]*\)|[^\p{L}\p{M}\p{N} _-]/gu, "")
      .trim()
      .replaceAll(" ", "-"),
  );
  const htmlAnchors = markdown.match(/(?<=\s(?:id|name)=")[^"]+/g) ?? [];
  return new Set([...slugs, ...htmlAnchors].map((anchor) => anchor.toLowerCase()));
}

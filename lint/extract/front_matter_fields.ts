export interface Field {
  /** The keys that lead to the value, outermost first. */
  path: string[];
  value: string;
  /** The raw text of the value, with its quotes and comments. */
  raw: string;
  line: number;
  /** The line on which the value ends. */
  lastLine: number;
}

export interface FrontMatter {
  fields: Field[];
  /** Lines that are neither a field nor part of one. */
  invalidLines: number[];
  /** The text after the closing line, or undefined if the block is never closed. */
  body: string | undefined;
}

const KEY = /^(- +)?(?:"([^"]*)"|'([^']*)'|([^\s:#][^:]{0,100}))[ \t]{0,20}:(?!\/\/)(.*)$/;

/** Parses the subset of YAML that front matter uses: nested maps, in block or flow style, of quoted or folded text. */
export function readFrontMatter(text: string): FrontMatter | undefined {
  const lines = text.split(/\r\n|\r|\n/);
  const start = lines.findIndex((line) => line.trim());
  if (lines[start]?.trim() !== "---") return;
  const end = lines.findIndex((line, index) => index > start && /^(?:---|\.\.\.)$/.test(line.trimEnd()));

  const fields: Field[] = [];
  const invalidLines: number[] = [];
  const openFields: { indent: number; field: Field }[] = [];
  for (const [index, line] of lines.slice(start + 1, end < 0 ? undefined : end).entries()) {
    const content = line.trim();
    if (!content || content.startsWith("#")) continue;
    const lineNumber = start + index + 2;
    const indent = line.search(/\S/);
    while ((openFields.at(-1)?.indent ?? -1) >= indent + (content.startsWith("- ") ? 1 : 0)) openFields.pop();
    const parent = openFields.at(-1)?.field;
    const [, listMarker = "", double, single, bare, rest = ""] = KEY.exec(content) ?? [];
    const key = double ?? single ?? bare?.trim();
    if (parent && (parent.raw || key === undefined)) {
      parent.raw += `${parent.raw && "\n"}${content}`;
      parent.lastLine = lineNumber;
    } else if (key === undefined) {
      invalidLines.push(lineNumber);
    } else {
      const raw = rest.trim().replace(/^#.*/, "");
      const field = { path: [...(parent?.path ?? []), key], value: "", raw, line: lineNumber, lastLine: lineNumber };
      fields.push(field);
      // The key of a list item is indented past its marker, so the next item is its sibling and not its child.
      openFields.push({ indent: indent + listMarker.length, field });
    }
  }
  return {
    fields: fields.flatMap(parseField),
    invalidLines,
    body: end < 0 ? undefined : lines.slice(end + 1).join("\n"),
  };
}

function parseField(field: Field): Field[] {
  if (!field.raw.startsWith("{")) return [{ ...field, value: parseScalar(field.raw) }];
  const pairs = field.raw.matchAll(/[{,]\s{0,40}["']?([\w-]{1,100})["']?\s{0,40}:\s{0,40}("[^"]{0,999}"|[^,{}]*)/g);
  const children = [...pairs].map(([, key = "", raw = ""]) => {
    return { ...field, path: [...field.path, key], value: parseScalar(raw.trim()), raw };
  });
  return [field, ...children];
}

function parseScalar(raw: string): string {
  if (/^[|>]/.test(raw)) return raw.split("\n").slice(1).join(" ");
  const folded = raw.replaceAll("\n", " ");
  const [, double, single] = /^"((?:[^"\\]|\\.)*)"|^'((?:[^']|'')*)'/.exec(folded) ?? [];
  return double?.replace(/\\(.)/g, "$1") ?? single?.replaceAll("''", "'") ?? folded.replace(/\s#.*/, "").trim();
}

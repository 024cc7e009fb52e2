import { basename, dirname, resolve } from "node:path";
import { formatSuggestion } from "../../hooks/lib/text.ts";
import { type Field, readFrontMatter } from "../extract/front_matter_fields.ts";
import { getLineOffset, type Source } from "../source.ts";
import type { Rule } from "./rule.ts";

const VALID_KEYS = ["name", "description", "license", "compatibility", "metadata", "allowed-tools"];
const NEEDS_QUOTES = /^[`@*%]|^[^"'{[|>].*:\s|^(["'])(?!.*\1)/s;

export const frontMatter: Rule = {
  id: "front-matter",
  description: "A skill whose front matter breaks the Agent Skills rules",
  *check({ skills }) {
    for (const source of skills) {
      for (const [line, message] of findProblems(source))
        yield { source, offset: getLineOffset(source, line), message };
    }
  },
};

function* findProblems({ file, text }: Source): Generator<[line: number, message: string]> {
  const parsed = text.startsWith("---") ? readFrontMatter(text) : undefined;
  if (parsed?.body === undefined) return yield [1, 'a skill must start with front matter between two lines of "---"'];
  for (const line of parsed.invalidLines) yield [line, 'expected "key: value"'];

  const fields = new Map<string, Field>();
  for (const field of parsed.fields.filter(({ path }) => path.length === 1)) {
    const key = field.path.join();
    if (!VALID_KEYS.includes(key)) yield [field.line, `unknown key "${key}"${formatSuggestion(key, VALID_KEYS)}`];
    if (fields.has(key)) yield [field.line, `"${key}" is a duplicate key`];
    if (NEEDS_QUOTES.test(field.raw)) yield [field.line, `"${key}" is not valid YAML; put it in quotes`];
    fields.set(key, field);
  }

  const name = fields.get("name");
  const directoryName = basename(dirname(resolve(file)));
  if (!name?.value) yield [1, '"name" is missing'];
  else if (!/^(?=.{1,64}$)[a-z\d]+(?:-[a-z\d]+)*$/.test(name.value)) {
    yield [name.line, '"name" takes up to 64 lower-case letters, digits and single hyphens'];
  } else if (name.value !== directoryName)
    yield [name.line, `"name" must equal the directory name, "${directoryName}"`];
  if (!fields.get("description")?.value.trim()) yield [1, '"description" is missing'];
}

import assert from "node:assert/strict";
import { test } from "node:test";
import { createRandom } from "../../../fixtures/support/random.ts";
import { extractRequestedUrls, splitCommands } from "./requests.ts";

const random = createRandom(8);

test("splitCommands() returns the words, however they are quoted and joined", () => {
  const quotings = [
    (word) => `'${word.replaceAll("'", "'\\''")}'`,
    (word) => `"${word.replace(/["\\$`]/g, "\\$&")}"`,
    (word) => word.replace(/\W/g, "\\$&"),
  ];
  const createList = (createItem) => Array.from({ length: 1 + random.nextInteger(4) }, createItem);
  for (let round = 0; round < 1000; round++) {
    const commands = createList(() =>
      createList(() => random.createText("ab ;|&'\"$(#\\<`", 1 + random.nextInteger(5))),
    );
    const script = commands
      .map((words) => words.map((word) => random.pick(quotings)(word)).join(random.pick([" ", "\t", " \\\n "])))
      .join(random.pick([";", " && ", " | ", "\n", " # it's a comment\n"]));
    assert.deepEqual(
      splitCommands(script).map(({ words }) => words),
      commands,
      script,
    );
  }
});

test("extractRequestedUrls() returns requested URLs and omits mentioned ones, in any command sequence", () => {
  const requests = [
    (url) => `curl -sS ${url}`,
    (url) => `A=1 sudo wget '${url}'`,
    (url) => `x=$(http GET ${url})`,
    (url) => `node -e 'fetch("${url}")'`,
  ];
  const mentions = [
    (url) => `echo "curl ${url}"`,
    (url) => `git clone ${url}`,
    (url) => `grep ${url} a`,
    (url) => `cat <<'E'\ncurl ${url}\nE\ntrue`,
  ];
  for (let round = 0; round < 1000; round++) {
    const parts = Array.from({ length: 4 }, (_, index) => ({
      url: `https://h${index}.example/a`,
      isRequest: random.nextInteger(2) === 0,
    }));
    const script = parts
      .map(({ url, isRequest }) => random.pick(isRequest ? requests : mentions)(url))
      .join(random.pick(["; ", " && ", "\n"]));
    assert.deepEqual(
      extractRequestedUrls(script),
      parts.filter(({ isRequest }) => isRequest).map(({ url }) => url),
      script,
    );
  }
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { createRandom } from "../../fixtures/support/random.ts";
import { escapeFrameTags, RESERVED_TAGS, toSingleLine, truncateText } from "./text.ts";

test("truncateText() keeps as many whole characters as fit", () => {
  const random = createRandom(6);
  const characters = ["a", " ", "部", "я", "e\u0301", "🙂", "👍🏽", "👩‍👩‍👧", "🇹🇼", "1️⃣", "नि", "ก้", "한", "𠮷", "\r\n"];
  const fitting = (list, length) => list.filter((_, index) => list.slice(0, index + 1).join("").length <= length);
  for (let round = 0; round < 2000; round++) {
    const list = Array.from({ length: random.nextInteger(10) }, () => random.pick(characters));
    const length = random.nextInteger(25);
    assert.equal(truncateText(list.join(""), length), fitting(list, length).join(""));
  }
});

test("toSingleLine() leaves nothing that can drive a terminal, and keeps to its length", () => {
  const random = createRandom(9);
  const fragments = [
    "a",
    " ",
    "\n",
    "\r",
    "\t",
    "\x1b[2J",
    "\x1b]0;",
    "\x07",
    "\b",
    "\x9b",
    "\x85",
    "\u202e",
    "\u2028",
    "🙂",
    "\ud83d",
  ];
  for (let round = 0; round < 2000; round++) {
    const line = toSingleLine(random.createText(fragments, 30), 20);
    assert.ok(line.length <= 20 && line.isWellFormed() && !/[\p{Cc}\p{Cf}\p{Zl}]/u.test(line), JSON.stringify(line));
  }
});

test("escapeFrameTags() escapes each kind of reserved tag, and leaves its ordinary neighbour", () => {
  for (const { id, reserved, ordinary } of RESERVED_TAGS) {
    assert.deepEqual(
      [escapeFrameTags(reserved), escapeFrameTags(ordinary)],
      [reserved.replace("<", "‹"), ordinary],
      id,
    );
  }
});

// Finds the parts of a prompt that are hidden from recall: private spans, fences, marked pastes and host elements.
// Where marks of two kinds interleave, a prompt has several readings. Whatever any reading hides is hidden.
import { HOST_ELEMENT_NAMES } from "../hosts/prompt.ts";
import { normalizeText } from "../text.ts";
import type { Span } from "./keywords.ts";

export interface HiddenSpan extends Span {
  ruleId: "private-span" | "host-element" | "marked-paste" | "fence" | "too-many-marks";
  /** Where the closing mark starts. */
  contentEnd: number;
}

interface Tag extends Span {
  name: string;
  /** An inline tag holds its own content, as in `[private: …]`. */
  kind: "opening" | "closing" | "inline";
}

/** A text with more marks of one kind than this is not a user's request, and all of it is hidden. */
export const MAX_MARK_COUNT = 10_000;

/** Claude Code repeats a paste's id in its closing tag, so no mark inside the paste can end it. */
const PASTE_START = /<(pasted_content id="[^"]{1,40}">)/g;
const HOST_TAG = new RegExp(`<(/?)(pasted_content|${HOST_ELEMENT_NAMES})(?:\\s[^<>]{0,240})?>`, "g");
const FENCE_MARK = /[`｀]{3}[`｀]*|(?<=^[ \t>]{0,12})~{3}~*/gm;

/** Each closing bracket is at the index of its opening one. Angle brackets come first. */
const OPENING_BRACKETS = "<＜﹤‹〈⟨《«[［【〔〖⟦「『(（{｛";
const CLOSING_BRACKETS = ">＞﹥›〉⟩》»]］】〕〗⟧」』)）}｝";
/** Every mark starts with one of these. */
const MARK_CHARACTERS = `${OPENING_BRACKETS}&%\\\`｀~`;
/** In code, "private" is a keyword that follows these. */
const CODE_BRACKETS = "(（{｛";
/** How far an inline tag's line is searched for a later closing bracket, as in `<private: margin > 5%>`. */
const MAX_INLINE_OVERRUN = 300;

/** The hidden spans of `text`, in order and without overlap. */
export function findHiddenSpans(text: string): HiddenSpan[] {
  if (![...MARK_CHARACTERS].some((character) => text.includes(character))) return [];
  const pastes = findPastes(text);
  const markLists = [findPrivateTags(text), findHostTags(text), findFenceMarks(text)] as const;
  if ([pastes, ...markLists].some(({ length }) => length > MAX_MARK_COUNT))
    return [createSpan("too-many-marks", 0, text.length)];

  const [allPrivateTags, hostTags, allFenceMarks] = markLists;
  const fenceMarks = excludeInside(allFenceMarks, pastes);
  const fences = pairFences(text, fenceMarks);
  const privateTags = excludeInside(allPrivateTags, pastes);
  const unfencedTags = excludeInside(privateTags, fences);
  const privateSpans = mergeSpans([
    ...pairTags(text, "private-span", privateTags, { hideFromStart: false }),
    ...pairTags(text, "private-span", unfencedTags, { hideFromStart: true }),
  ]);
  return mergeSpans([
    ...privateSpans,
    // A paste or a fence that holds a tag is private as a whole.
    ...allPrivateTags.map(({ start }) => createSpan("private-span", start, start + 1)),
    ...pairTags(text, "host-element", excludeInside(excludeInside(hostTags, pastes), fences), { hideFromStart: true }),
    ...pastes,
    ...fences,
    ...pairFences(text, excludeInside(fenceMarks, privateSpans)),
    ...pairBlockFences(text, allFenceMarks),
  ]);
}

function createSpan(ruleId: HiddenSpan["ruleId"], start: number, end: number, contentEnd = end): HiddenSpan {
  return { ruleId, start, end, contentEnd };
}

/** One more match than the limit, at most, so that the caller can tell that it was exceeded. */
function matchMarks(text: string, pattern: RegExp): RegExpExecArray[] {
  return text
    .matchAll(pattern)
    .take(MAX_MARK_COUNT + 1)
    .toArray();
}

function findPastes(text: string): HiddenSpan[] {
  const pastes: HiddenSpan[] = [];
  for (const { 1: tagText, index } of text.matchAll(PASTE_START)) {
    if (index < (pastes.at(-1)?.end ?? 0)) continue;
    const closingTag = `</${tagText}`;
    const contentEnd = text.indexOf(closingTag, index);
    if (contentEnd < 0) return [...pastes, createSpan("marked-paste", index, text.length)];
    if (pastes.push(createSpan("marked-paste", index, contentEnd + closingTag.length, contentEnd)) > MAX_MARK_COUNT)
      break;
  }
  return pastes;
}

function findHostTags(text: string): Tag[] {
  return matchMarks(text, HOST_TAG).map(({ 0: tag, 1: slash, 2: name = "", index }) => ({
    name,
    kind: slash ? "closing" : "opening",
    start: index,
    end: index + tag.length,
  }));
}

function findFenceMarks(text: string): Span[] {
  return matchMarks(text, FENCE_MARK).map(({ 0: mark, index }) => ({ start: index, end: index + mark.length }));
}

let privateTagPattern: RegExp | undefined;

/** The word in any letter case or width, with spaces or invisible characters anywhere, after a plain or escaped bracket. */
function createPrivateTagPattern(): RegExp {
  const gap = String.raw`[\s\p{Cc}\p{DI}]{0,40}`;
  const toFullWidth = (letter: string): string => String.fromCharCode(letter.charCodeAt(0) + 0xfee0);
  const letters = [..."private"].map((letter) => {
    const cases = [letter, letter.toUpperCase()];
    return `[${[...cases, ...cases.map(toFullWidth)].join("")}\\u{1d400}-\\u{1d6a3}]`;
  });
  const formatEscapes = (name: string, decimal: string, hex: string): string =>
    String.raw`&(?:amp;)?(?:${name}|#0?(?:${decimal})|#[xX](?:${hex}));|(?:%|\\u00|\\x)(?:${hex})`;
  const opening = `[${RegExp.escape(OPENING_BRACKETS)}]|${formatEscapes("lt|lsqb", "60|91", "3[cC]|5[bB]")}`;
  const closing = `[${RegExp.escape(CLOSING_BRACKETS)}]|${formatEscapes("gt|rsqb", "62|93", "3[eE]|5[dD]")}`;
  const slash = String.raw`\\?[/／]|\\|${formatEscapes("sol", "47", "2[fF]")}`;
  return new RegExp(
    `(${opening})\\1{0,2}${gap}(?:(${slash})${gap})?(${letters.join(gap)})(?:${gap}[\\\\/]?(${closing})\\4{0,2})?`,
    "gu",
  );
}

function findPrivateTags(text: string): Tag[] {
  // The pattern is slow to compile, and in ASCII this test rules out most prompts.
  if (!/p\W{0,40}r\W{0,40}i\W{0,40}v|[^\0-~]/i.test(text)) return [];
  privateTagPattern ??= createPrivateTagPattern();
  const matches = matchMarks(text, privateTagPattern);
  const inlineEnds = new Map<string, number>();
  return matches.flatMap(({ 0: match, 1: bracket = "", 2: slash, 3: word = "", 4: closingBracket, index: start }) => {
    const tag = { name: "private", start, end: start + match.length };
    if (matches.length > MAX_MARK_COUNT) return { ...tag, kind: "opening" };
    if (
      normalizeText(word)
        .replace(/[^a-z]/gi, "")
        .toLowerCase() !== "private"
    )
      return [];
    if (closingBracket) return { ...tag, kind: slash ? "closing" : "opening" };
    const nextText = normalizeText(text.slice(tag.end, tag.end + 40));
    const hasSeparator = /^(?:\s*[:：=]|\s+[-–—]|[–—])/.test(nextText);
    if (slash || (!hasSeparator && (/^\S/.test(nextText) || CODE_BRACKETS.includes(bracket)))) return [];
    // An escaped tag's end is not searched for, and `<private reason="…">` is an opening tag with an attribute.
    if (bracket.length > 1 || (!hasSeparator && OPENING_BRACKETS.indexOf(bracket) < OPENING_BRACKETS.indexOf("[")))
      return { ...tag, kind: "opening" };
    if (start >= (inlineEnds.get(bracket) ?? 0)) inlineEnds.set(bracket, findInlineEnd(text, tag.end, bracket));
    return { ...tag, kind: "inline", end: inlineEnds.get(bracket) ?? text.length };
  });
}

/** The index after the bracket that closes an inline tag: the matching one, or a later unmatched one on its line. */
function findInlineEnd(text: string, from: number, openingBracket: string): number {
  const closingBracket = CLOSING_BRACKETS[OPENING_BRACKETS.indexOf(openingBracket)];
  let end: number | undefined;
  let depth = 1;
  for (let index = from, limit = text.length; index < limit && !(end && text[index] === "\n"); index++) {
    if (text[index] === openingBracket) depth++;
    else if (text[index] === closingBracket && --depth < (end ? 0 : 1)) {
      if (!end) limit = Math.min(limit, index + MAX_INLINE_OVERRUN);
      [end, depth] = [index + 1, 0];
    }
  }
  return end ?? text.length;
}

/**
 * Each name is counted separately, so nesting or overlap cannot end an element early. An element that is not closed
 * runs to the end. One that was not opened runs from the first opening tag or, with `hideFromStart`, from the start.
 */
function pairTags(
  text: string,
  ruleId: HiddenSpan["ruleId"],
  tags: Tag[],
  { hideFromStart }: { hideFromStart: boolean },
): HiddenSpan[] {
  const spans: HiddenSpan[] = [];
  const openings = new Map<string, number[]>();
  const firstOpening = tags.find(({ kind }) => kind === "opening")?.start ?? text.length;
  for (const { name, kind, start, end } of tags) {
    const starts = openings.getOrInsert(name, []);
    if (kind === "opening") starts.push(start);
    else if (kind === "inline") spans.push(createSpan(ruleId, start, end, end - 1));
    else {
      const spanStart = starts.pop() ?? (hideFromStart ? 0 : firstOpening);
      if (spanStart <= start) spans.push(createSpan(ruleId, spanStart, end, start));
    }
  }
  return [...spans, ...[...openings.values()].flat().map((start) => createSpan(ruleId, start, text.length))];
}

/** Users open fences in mid-line and close them after the last word of code, so this is looser than CommonMark. */
function pairFences(text: string, marks: Span[]): HiddenSpan[] {
  const { fences, opening } = pairMarks(text, marks, {
    canOpen: () => true,
    // Marks with code on both sides, as in a string literal, belong to a block that spans lines.
    canClose: (mark, { end }) =>
      !/^\S{0,40}\s{0,4}\n/.test(text.slice(end, end + 48)) || startsLine(text, mark) || endsLine(text, mark),
  });
  // If a mark is left over, any of them may be the stray one.
  return opening ? [createSpan("fence", (fences[0] ?? opening).start, text.length)] : fences;
}

/** The closed fences whose marks stand on their own lines. Each kind of mark is paired alone, so no other shifts it. */
function pairBlockFences(text: string, marks: Span[]): HiddenSpan[] {
  const rules = {
    canOpen: (mark: Span) => startsLine(text, mark) && !/^[^\n`]*`/.test(text.slice(mark.end, mark.end + 200)),
    canClose: (mark: Span) => startsLine(text, mark) && endsLine(text, mark),
  };
  const groups = Map.groupBy(marks, ({ start, end }) => `${text[start]}${end - start}`);
  return [...groups.values()].flatMap((group) => pairMarks(text, group, rules).fences);
}

function pairMarks(
  text: string,
  marks: Span[],
  { canOpen, canClose }: { canOpen(mark: Span): boolean; canClose(mark: Span, opening: Span): boolean },
): { fences: HiddenSpan[]; opening?: Span } {
  const fences: HiddenSpan[] = [];
  let opening: Span | undefined;
  for (const mark of marks) {
    if (!opening) opening = canOpen(mark) ? mark : undefined;
    else if (isSameFence(text, opening, mark) && canClose(mark, opening)) {
      fences.push(createSpan("fence", opening.start, mark.end, mark.start));
      opening = undefined;
    }
  }
  return { fences, opening };
}

function isSameFence(text: string, opening: Span, closing: Span): boolean {
  return text[opening.start] === text[closing.start] && closing.end - closing.start >= opening.end - opening.start;
}

function startsLine(text: string, { start }: Span): boolean {
  return /[\r\n][ \t>]*$/.test(`${start < 16 ? "\n" : ""}${text.slice(Math.max(0, start - 16), start)}`);
}

function endsLine(text: string, { end }: Span): boolean {
  return /^[ \t]*[\r\n]/.test(`${text.slice(end, end + 16)}\n`);
}

/** The marks that start outside all `spans`. Both lists are in order. */
function excludeInside<Mark extends Span>(marks: Mark[], spans: Span[]): Mark[] {
  let index = 0;
  return marks.filter(({ start }) => {
    while ((spans[index]?.end ?? Number.POSITIVE_INFINITY) <= start) index++;
    return start < (spans[index]?.start ?? Number.POSITIVE_INFINITY);
  });
}

/** Joins overlapping spans. The result is private if any part of it is. */
function mergeSpans(spans: HiddenSpan[]): HiddenSpan[] {
  const merged: HiddenSpan[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (!last || span.start >= last.end) merged.push({ ...span });
    else {
      if (span.end > last.end) [last.end, last.contentEnd] = [span.end, span.contentEnd];
      if (span.ruleId === "private-span") last.ruleId = span.ruleId;
    }
  }
  return merged;
}

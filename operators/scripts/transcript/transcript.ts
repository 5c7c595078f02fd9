import {
  announcesTranslation,
  isPersonal,
  isSpeech,
  mayBeSpeech,
  narrates,
  translationStart,
} from "../brackets/wording.js";
import { action, type Element, scene, speech } from "../element.js";
import { isHeading, isTransition } from "../headings.js";
import { endsSentence, type Line, quantile } from "../lines.js";
import { sceneTest } from "./directions.js";
import type { TranscriptLine } from "./labels.js";
import { LOG_ENTRY, transcriptLines } from "./lines.js";

/** Lines that belong together: a speech, a direction or a paragraph. */
interface Block {
  first: TranscriptLine;
  last: TranscriptLine;
  text: string;
  /** How many brackets are still open. */
  depth: number;
}

const WIDEST_WRAP = 130;
/** A ruled line, or a heading of Markdown or of a wiki. */
const RULE = /^(?:(?:[-=*_~] ?){3,200}$|#{1,6} |={2,6}[^=].{0,200}==$)/;
const PAGE_NUMBER = /^(?:page \d{1,4}(?: of \d{1,4})?|- ?\d{1,4} ?-|\d{1,3})$/i;
const DIRECTION = /^[([{]/;
/** A name that has lost its colon, or an entry in a log. */
const ANOTHER_VOICE = /^(?:[\p{Lu}'’]{3}|\p{L}+;|.{0,40}\b(?:log|[Ss]tar ?date)\b)/u;
const LAST_DIRECTION = /[([]([^()[\]]+)[)\]]:?$/;

const inside = (direction: string) => direction.slice(1).replace(/[)\]}][\s.;]{0,3}$/, "");

const bracketsOpened = (text: string) => (text.match(/[([]/g)?.length ?? 0) - (text.match(/[)\]]/g)?.length ?? 0);

const standsApart = (text: string) => LOG_ENTRY.test(text) || isHeading(text) || isTransition(text) || RULE.test(text);

const runsOn = (before: string, line: string) => !endsSentence(before) || /^\p{Ll}/u.test(line);

/** The length that wrapped lines reach, or Infinity when this transcript keeps a speech on one line. */
function wrapWidth(lines: readonly TranscriptLine[]): number {
  const widths: number[] = [];
  let speeches = 0;
  let inSpeech = false;
  for (const [index, { text, label }] of lines.entries()) {
    if (label) speeches++;
    else if (!text || DIRECTION.test(text)) inSpeech = false;
    else if (inSpeech && runsOn(lines[index - 1]!.text, text)) widths.push(lines[index - 1]!.text.length);
    inSpeech ||= label !== undefined;
  }
  const width = quantile(widths, 0.5);
  return widths.length > 0.05 * speeches && width <= WIDEST_WRAP ? width : Infinity;
}

const wasWrapped = (before: string, line: string, width: number) =>
  before.length + 1 + line.search(/ |$/) >= 0.85 * width;

/** An empty line ends a block, unless it only parts a name from its speech, or a page ended in mid-sentence. */
function crossesBreak({ first, last, text }: Block, line: string, width: number): boolean {
  if (first.label?.end === text.length) return true;
  return !endsSentence(last.text) && !DIRECTION.test(line) && wasWrapped(last.text, line, width);
}

/** Whether a line in brackets gives in English what the line above says, or says to be in another language. */
function translates(above: string, line: string): boolean {
  if (!DIRECTION.test(line)) return false;
  const announcement = LAST_DIRECTION.exec(above.slice(-100))?.[1];
  return translationStart(inside(line)) > 0 || (announcesTranslation(announcement ?? "") && mayBeSpeech(inside(line)));
}

function continues({ first, last, depth }: Block, line: TranscriptLine, width: number): boolean {
  const { text } = line;
  if (line.label || standsApart(text)) return false;
  if (depth > 0 && !DIRECTION.test(text)) return true;
  if (!first.label && (DIRECTION.test(first.text) || isHeading(first.text))) return false;
  if (first.label && translates(last.text, text)) return true;
  const standsAbove = first.label?.end === first.text.length;
  if (text.startsWith("[") && !(standsAbove && last === first)) return false;
  if (standsAbove || line.indent > first.indent) return true;
  if (text.startsWith("(") && !/\) *\p{L}/u.test(text)) return false;
  return (
    wasWrapped(last.text, text, width) || runsOn(last.text, text) || (first.label !== undefined && text.startsWith("("))
  );
}

function blocksOf(lines: readonly TranscriptLine[]): Block[] {
  const width = wrapWidth(lines);
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const [index, line] of lines.entries()) {
    const afterBreak = !lines[index - 1]?.text;
    if (!line.text || (afterBreak && !lines[index + 1]?.text && PAGE_NUMBER.test(line.text))) continue;
    if (open && (!afterBreak || crossesBreak(open, line.text, width)) && continues(open, line, width)) {
      open.text += `\n${line.text}`;
      open.last = line;
      open.depth += bracketsOpened(line.text);
    } else {
      open = { first: line, last: line, text: line.text, depth: bracketsOpened(line.text) };
      blocks.push(open);
    }
  }
  return blocks;
}

/**
 * Whose each block is. A speech's later paragraph is known by an "I" or a "you", or else by not narrating in a
 * transcript where most are known so. What stands under the last speech is the page's footer.
 */
function labelsOf(blocks: readonly Block[]): Array<string | undefined> {
  const last = blocks.findLastIndex(({ first }) => first.label);
  const isProse = ({ first, text }: Block, index: number) =>
    index < last &&
    !first.label &&
    !DIRECTION.test(text) &&
    !standsApart(text) &&
    !ANOTHER_VOICE.test(text) &&
    /\p{Ll}/u.test(text);
  const isSaid = (text: string) => isPersonal(text) && isSpeech(text) && !narrates(text);
  const following = blocks.filter((block, index) => blocks[index - 1]?.first.label && isProse(block, index));
  const said = following.filter(({ text }) => isSaid(text)).length;
  const isHabit = said > 1 && said > following.length / 2;
  let label: string | undefined;
  return blocks.map((block, index) => {
    const goesOn =
      label &&
      isProse(block, index) &&
      (isSaid(block.text) || (isHabit && mayBeSpeech(block.text) && !narrates(block.text)));
    return (label = block.first.label?.label ?? (goesOn ? label : undefined));
  });
}

/** Reads lines of the form "NAME: speech", with directions in brackets. */
export function readTranscript(raw: readonly Line[]): Element[] {
  const { lines, uses } = transcriptLines(raw);
  const blocks = blocksOf(lines);
  const square = blocks.filter(({ text }) => text.startsWith("[")).map(({ text }) => inside(text));
  const opensScene = sceneTest(square, uses);
  const elements: Element[] = [];
  const labels = labelsOf(blocks);
  for (const [index, { first, text }] of blocks.entries()) {
    const [label, from, start] = [labels[index], first.label?.end ?? 0, first.start];
    if (label) elements.push(speech(label, text.slice(from), start + from));
    else if (DIRECTION.test(text)) {
      const direction = inside(text);
      const isScene = opensScene(direction, !text.startsWith("("));
      if (isScene) elements.push(scene);
      // A heading may go on to tell who is there and what they do.
      if (!isScene || /\p{Ll}[.!?]$/u.test(direction.slice(-2))) elements.push(action(direction, start + 1));
    } else if (isHeading(text) || isTransition(text) || RULE.test(text)) elements.push(scene);
    else if (LOG_ENTRY.test(text)) elements.push({ type: "narration", text, start });
    else if (elements.length > 0) elements.push(...(opensScene(text, false) ? [scene] : []), action(text, start));
  }
  return elements;
}

import { tally } from "../../lists.js";
import { isTransition } from "../headings.js";
import { styleOf } from "../labels.js";
import { type Line, quantile } from "../lines.js";
import { opensScene } from "./lines.js";
import { isProductionNote, nameIn, nameKey } from "../speakers.js";

/** How one screenplay is set on the page, in columns. */
export interface PageStyle {
  cue: number;
  dialogue: number;
  action: number;
  /** The length that lines of dialogue reach. */
  dialogueWidth: number;
  /** Whether dialogue is wrapped in a narrower column than action, in the same, at no one width, or not at all. */
  wrapping: "narrow" | "even" | "ragged" | "unwrapped";
  /** How many empty lines stand between the lines of one paragraph. */
  leading: number;
  /** Whether more than that usually parts a speech from the action under it. */
  partsAction: boolean;
  /** Whether an empty line stands between a cue and its speech. */
  spaced: boolean;
  /** Whether most cues are in capitals. */
  upper: boolean;
  /** Whether most cues end in a full stop, as in printed plays. */
  stopped: boolean;
  cues: number;
  /** How often each name stands above a speech. */
  uses: Map<string, number>;
  /** The words, in lower case, of the names that do so often. */
  nameWords: Set<string>;
}

const SHOT =
  /^(?:(?:ANOTHER|NEW|WIDER?|LOW|HIGH|REVERSE|EXTREME|MED\.?|MEDIUM|LONG|FULL|TWO) (?:ANGLE|SHOT|ON)|ANGLE|CLOSE(?:R|-?UP)?|ECU|CU|INSERT|INTERCUT|FLASH (?:CUT|IMAGE)|BACK (?:TO|ON|IN|AT)|MONTAGE|FLASHBACK|SERIES OF|END|BEGIN|ON|IN|AT|OUTSIDE|INSIDE|OVER|WITH|WE|CAMERA|PAN|TILT|(?:\w+ ){0,3}LATER|CONTINUOUS|BLACK$|SILENCE$)\b|\b(?:P\.?O\.?V|SHOT|SEQUENCE)\b| -{1,2} (?:DAY|NIGHT)/;
const LONGEST_CUE = 90;
const MOST_WORDS = 7;

export const isParenthetical = (text: string): boolean => text.startsWith("(");

/** The name on a line that has the shape of a cue. */
export function cueName(text: string): { key: string; upper: boolean } | undefined {
  if (text.length > LONGEST_CUE || !/^[\p{Lu}\d#]/u.test(text) || /^[^(]*\p{Ll} \p{Ll}\S* \p{Ll}/u.test(text))
    return undefined;
  // The end of a parenthetical that began on the line above.
  if (text.includes(")") && !text.includes("(")) return undefined;
  const name = nameIn(text);
  if (name.split(" ").length > MOST_WORDS || /[!?:;]|\.\.|--|\p{Ll}\.$/u.test(name) || /[,-]$/.test(text))
    return undefined;
  const style = styleOf(name);
  if (style === "loose" || (style === "title" && /\p{Ll}[.:]$/u.test(text))) return undefined;
  if (opensScene(text) || isTransition(text) || isProductionNote(name) || SHOT.test(name)) return undefined;
  return { key: nameKey(name), upper: style === "upper" };
}

export function nextFilled(lines: readonly Line[], index: number): number {
  let next = index + 1;
  while (lines[next]?.text === "") next++;
  return next;
}

function wrappingOf(lines: readonly Line[], widths: readonly number[], speeches: number): PageStyle["wrapping"] {
  if (widths.length < 0.1 * speeches) return "unwrapped";
  const width = quantile(widths, 0.9);
  if (quantile(widths, 0.25) < 0.6 * width) return "ragged";
  const wider = lines.filter(({ text }) => text.length > width + 8).length;
  return wider > 0.02 * lines.filter(({ text }) => text).length ? "narrow" : "even";
}

/** The spacing of paragraphs shows at lines that carry a sentence on, and at those that open one under a speech. */
function spacingOf(lines: readonly Line[], names: readonly unknown[], speeches: number) {
  const carried: number[] = [];
  const opened: number[] = [];
  let underCue = false;
  for (let above = nextFilled(lines, -1), index; (index = nextFilled(lines, above)) < lines.length; above = index) {
    const { text } = lines[index]!;
    underCue = Boolean(names[above]) || (underCue && !opensScene(lines[above]!.text));
    if (/^\p{Ll}/u.test(text)) carried.push(index - above - 1);
    else if (underCue && !names[above] && /^\p{Lu}.*\p{Ll}/u.test(text) && !names[index])
      opened.push(index - above - 1);
  }
  const isAllSpaced = !lines.some(({ text }, index) => text && lines[index + 1]?.text);
  const leading = carried.length > 0.1 * speeches ? quantile(carried, 0.5) : Number(isAllSpaced);
  return { leading, partsAction: opened.filter((gap) => gap > leading).length > 0.12 * speeches };
}

export function pageStyleOf(lines: readonly Line[], names: ReadonlyArray<ReturnType<typeof cueName>>): PageStyle {
  const pairs = names.flatMap((name, index) => {
    const next = name && nextFilled(lines, index);
    const opensBlock = next && lines[next] && !names[next]?.upper && (name.upper || !lines[index - 1]?.text);
    return opensBlock ? [{ index, next, ...name }] : [];
  });
  const spaced = pairs.filter(({ index, next }) => next > index + 1).length > 0.7 * pairs.length;
  const cues = pairs.filter(({ index, next }) => spaced || next === index + 1);
  const uses = tally(cues.map(({ key }) => key));
  const openings = cues.map(({ next }) => lines[next]!).filter(({ text }) => !isParenthetical(text));
  const widths = openings.filter(({ text }) => /[\p{L},]$/u.test(text)).map(({ text }) => text.length);
  const frequent = [...uses].filter(([, count]) => count > 2).flatMap(([key]) => key.toLowerCase().split(" "));
  const underHeadings = lines.flatMap(({ text }, index) => {
    const next = text && opensScene(text) ? nextFilled(lines, index) : -1;
    return lines[next] && !names[next] ? [lines[next].indent] : [];
  });
  const indents = (some: readonly Line[]) => some.map(({ indent }) => indent);
  const leftmost = quantile(indents(lines.filter(({ text }) => text.length > 20)), 0.05);
  return {
    cue: quantile(indents(cues.map(({ index }) => lines[index]!)), 0.5),
    dialogue: quantile(indents(openings), 0.5),
    action: underHeadings.length > 0 ? quantile(underHeadings, 0.5) : leftmost || 0,
    dialogueWidth: quantile(widths, 0.9) || Infinity,
    wrapping: wrappingOf(lines, widths, cues.length),
    ...spacingOf(lines, names, cues.length),
    spaced,
    stopped: cues.filter(({ index }) => lines[index]!.text.endsWith(".")).length > cues.length / 2,
    upper: cues.filter(({ upper }) => upper).length >= cues.length / 2,
    cues: cues.length,
    uses,
    nameWords: new Set(frequent.filter((word) => !/^(?:the|an?|of|and|on|in|i|you|he|she|we|it)$/.test(word))),
  };
}

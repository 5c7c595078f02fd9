import { tally } from "../../lists.js";
import { isTransition } from "../headings.js";
import { styleOf } from "../labels.js";
import { endsSentence, type Line, quantile } from "../lines.js";
import { opensScene } from "./lines.js";
import { isProductionNote, nameIn, nameKey } from "../speakers.js";

/** How one screenplay is set on the page, in columns. */
export interface PageStyle {
  cue: number;
  dialogue: number;
  action: number;
  /** The length that lines of dialogue reach. */
  dialogueWidth: number;
  /** Whether an empty line stands between a cue and its speech. */
  spaced: boolean;
  /** Whether most cues are in capitals. */
  upper: boolean;
  /** Whether most cues end in a full stop, as in printed plays. */
  stopped: boolean;
  /** How often each name stands above a speech. */
  uses: Map<string, number>;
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

export function pageStyleOf(lines: readonly Line[], names: ReadonlyArray<ReturnType<typeof cueName>>): PageStyle {
  const pairs = names.flatMap((name, index) => {
    const next = name && nextFilled(lines, index);
    const opensBlock = next && lines[next] && !names[next]?.upper && (name.upper || !lines[index - 1]?.text);
    return opensBlock ? [{ ...name, index, next }] : [];
  });
  const spaced = pairs.filter(({ index, next }) => next > index + 1).length > 0.7 * pairs.length;
  const cues = pairs.filter(({ index, next }) => spaced || next === index + 1);
  const uses = tally(cues.map(({ key }) => key));
  const openings = cues.map(({ next }) => lines[next]!).filter(({ text }) => !isParenthetical(text));
  const wrapped = openings.filter(({ text }) => !endsSentence(text));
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
    dialogueWidth:
      quantile(
        wrapped.map(({ text }) => text.length),
        0.9,
      ) || Infinity,
    spaced,
    stopped: cues.filter(({ index }) => lines[index]!.text.endsWith(".")).length > cues.length / 2,
    upper: cues.filter(({ upper }) => upper).length >= cues.length / 2,
    uses,
  };
}

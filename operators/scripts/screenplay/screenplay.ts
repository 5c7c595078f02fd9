import { withoutDualDialogue } from "../columns/dual-dialogue.js";
import { action, type Element, scene, speech } from "../element.js";
import { isTransition } from "../headings.js";
import { endsSentence, isUpperCase, type Line } from "../lines.js";
import { cueName, isParenthetical, nextFilled, type PageStyle, pageStyleOf } from "./cues.js";
import { joined, opensScene, withoutFurniture } from "./lines.js";
import type { CuedLines } from "./speech-features.js";
import { actionOdds, speechLength } from "./speech-length.js";

/** Indents that differ by less than this are the same one, typed or scanned a little unevenly. */
const STEP = 3;
const FARTHEST_FROM_CUES = 20;
const WIDTH_SLACK = 8;
/** The log odds at which words overrule, or stand in for, a cue or an indent. */
const CLEAR_ODDS = 2;

/** A line that has the shape of a cue, and the next line that is not empty. */
interface Candidate {
  line: Line;
  below: Line;
  recurs: boolean;
  upper: boolean;
  adjoins: boolean;
}

export class ScreenplayReader {
  private readonly names: Array<ReturnType<typeof cueName>>;
  readonly style: PageStyle;
  private readonly dialogueIsIndented: boolean;

  constructor(private readonly lines: readonly Line[]) {
    this.names = lines.map(({ text }) => cueName(text));
    this.style = pageStyleOf(lines, this.names);
    this.dialogueIsIndented = this.style.dialogue >= this.style.action + STEP;
  }

  *elements(): Generator<Element> {
    let speaker: { label: string; margin: number } | undefined;
    for (let index = nextFilled(this.lines, -1); index < this.lines.length;) {
      const { text, start } = this.lines[index]!;
      let last = this.isCue(index) ? this.endOfSpeech(index) : index;
      if (opensScene(text)) {
        speaker = undefined;
        yield scene;
      } else if (last > index) {
        const spoken = this.lines.slice(index + 1, last + 1).filter((line) => line.text);
        speaker = { label: text, margin: spoken.at(-1)!.indent };
        yield speech(text, joined(spoken), spoken[0]!.start);
      } else if (!isTransition(text)) {
        const paragraph = this.paragraphAt(index);
        last = index + paragraph.length - 1;
        if (speaker && this.resumes(paragraph, speaker.margin)) yield speech(speaker.label, joined(paragraph), start);
        else yield action(joined(paragraph), start);
        // A name that was not taken for a cue may be another speaker's.
        if (paragraph.some((_, row) => this.names[index + row])) speaker = undefined;
      }
      index = nextFilled(this.lines, last);
    }
  }

  /** The lines under a cue that could be its speech, were there no indents to tell. */
  cuedLines(cue: number): CuedLines & { places: number[] } {
    const places = [nextFilled(this.lines, cue)];
    for (let next; (next = nextFilled(this.lines, places.at(-1)!)) < this.lines.length && !this.interrupts(next);)
      places.push(next);
    return {
      cue: this.lines[cue]!,
      uses: this.style.uses.get(this.names[cue]!.key) ?? 0,
      lines: places.map((place) => this.lines[place]!),
      breaks: places.map((place, row) => place - (places[row - 1] ?? cue) - 1 > this.style.leading),
      places,
    };
  }

  private paragraphAt(first: number): Line[] {
    let last = first;
    while (this.lines[last + 1]?.text && !this.interrupts(last + 1)) last++;
    return this.lines.slice(first, last + 1);
  }

  /** Whether a paragraph takes up the last speech again after some action, with no new cue. */
  private resumes(paragraph: readonly Line[], margin: number): boolean {
    const isAligned = paragraph.every(({ text, indent }) => Math.abs(indent - margin) < 2 || isParenthetical(text));
    const isIndented = this.dialogueIsIndented && margin >= this.style.action + STEP;
    return (
      isIndented && isAligned && !isUpperCase(paragraph[0]!.text) && actionOdds(paragraph, this.style) < -CLEAR_ODDS
    );
  }

  private interrupts(index: number): boolean {
    const { text } = this.lines[index]!;
    return opensScene(text) || isTransition(text) || this.isCue(index);
  }

  isCue(index: number): boolean {
    const { lines, style } = this;
    const name = this.names[index];
    if (!name) return false;
    const place = nextFilled(lines, index);
    const [above, line, below] = [lines[index - 1], lines[index]!, lines[place]];
    if (!below || opensScene(below.text) || isTransition(below.text)) return false;
    const recurs = (style.uses.get(name.key) ?? 0) > 1;
    // "A GECKO", above "runs up the wall", is the subject of a sentence.
    if (!recurs && (/^\p{Ll}/u.test(below.text) || (style.upper && !name.upper))) return false;
    const candidate = { line, below, recurs, upper: name.upper, adjoins: place === index + 1 || style.spaced };
    if (style.cue < style.action + STEP) return this.isFlushCue(candidate, above);
    const standsOut = !above?.text || Math.abs(line.indent - above.indent) >= STEP;
    return standsOut && (this.dialogueIsIndented ? this.isIndentedCue(candidate) : this.isCueOverMargin(candidate));
  }

  /** Nothing is indented, so only empty lines and a name's return tell a cue. Its words have the last say. */
  private isFlushCue({ line, recurs, upper, adjoins }: Candidate, above?: Line): boolean {
    if (!(adjoins || (recurs && upper)) || (!recurs && !this.style.stopped && /\p{L}{3}\.$/u.test(line.text)))
      return false;
    if (!above?.text) return upper || recurs;
    return /[\p{L},]$/u.test(above.text) && !isUpperCase(above.text)
      ? upper && recurs
      : upper || (recurs && !this.style.upper);
  }

  /** Dialogue has its own margin, and cues stand at or beyond it. */
  private isIndentedCue({ line, below, recurs, upper, adjoins }: Candidate): boolean {
    const { action, cue, dialogue } = this.style;
    const overhangs = line.indent >= below.indent + STEP;
    const indented = line.indent >= action + STEP;
    const speechFollows = below.indent >= action + STEP;
    if (recurs && upper)
      return adjoins ? indented || overhangs || isParenthetical(below.text) : indented && speechFollows;
    if (!adjoins || !speechFollows || line.indent > cue + FARTHEST_FROM_CUES) return false;
    const aligned = Math.abs(line.indent - cue) < 2 * STEP && cue < dialogue + STEP;
    return overhangs || (upper && indented && (aligned || isParenthetical(below.text)));
  }

  /** Dialogue shares the margin of action, where a long name may stand too, so the width of what follows decides. */
  private isCueOverMargin({ line, below, recurs, upper, adjoins }: Candidate): boolean {
    const overhangs = line.indent >= below.indent + STEP;
    if (recurs && upper && (overhangs || line.indent >= this.style.action + STEP)) return true;
    const isMarked = upper && (recurs || line.text.endsWith(")") || isParenthetical(below.text));
    return (adjoins || isParenthetical(below.text)) && !this.isTooWide(below.text) && (overhangs || isMarked);
  }

  private isTooWide(text: string): boolean {
    return text.length > this.style.dialogueWidth + WIDTH_SLACK;
  }

  /** Whether a line carries on a speech whose words began at this margin. */
  private carriesOn(index: number, last: number, margin: number, inBrackets: boolean): boolean {
    const { text, indent } = this.lines[index]!;
    const { action } = this.style;
    const afterBreak = index > last + 1;
    // The next page may have other margins.
    if (afterBreak && !endsSentence(this.lines[last]!.text) && /^\p{Ll}/u.test(text)) return true;
    const indented = this.dialogueIsIndented && indent >= action + STEP;
    if (indent <= margin - STEP && !(indented && indent > (margin + action) / 2)) return false;
    if (!afterBreak) return true;
    if (inBrackets) return indented || indent >= margin + STEP;
    if (!indented || indent >= margin + STEP || this.isTooWide(text)) return false;
    return actionOdds(this.paragraphAt(index), this.style) < CLEAR_ODDS;
  }

  /** The last line of the speech under a cue, which may go on past a page break. The cue's own if there is none. */
  private endOfSpeech(cue: number): number {
    const cued = this.cuedLines(cue);
    const margin = (cued.lines.find(({ text }) => !isParenthetical(text)) ?? cued.lines[0]!).indent;
    if (this.dialogueIsIndented && margin >= this.style.action + STEP) return this.endByIndent(cue);
    return cued.places[speechLength(cued, this.style) - 1] ?? cue;
  }

  private endByIndent(cue: number): number {
    let last = cue;
    let margin: number | undefined;
    let inBrackets = false;
    for (let index; (index = nextFilled(this.lines, last)) < this.lines.length; last = index) {
      const { text, indent } = this.lines[index]!;
      if (last > cue && this.interrupts(index)) break;
      inBrackets = isParenthetical(text) || (inBrackets && (index === last + 1 || /^[^(]*\)$/.test(text)));
      if (margin !== undefined && !this.carriesOn(index, last, margin, inBrackets)) break;
      if (!inBrackets) margin = index > last + 1 ? indent : (margin ?? indent);
      if (text.includes(")")) inBrackets = false;
    }
    return last;
  }
}

/** Without what the printed page added, and in one column. */
export const bodyLines = (lines: readonly Line[]): Line[] => withoutDualDialogue(withoutFurniture(lines));

/** Reads a screenplay as it is typed or printed, by the indents that this one uses. */
export const readScreenplay = (lines: readonly Line[]): Element[] => [
  ...new ScreenplayReader(bodyLines(lines)).elements(),
];

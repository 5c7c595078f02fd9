import { action, type Element, scene, speech } from "../element.js";
import { isTransition } from "../headings.js";
import { endsSentence, type Line } from "../lines.js";
import { withoutColumns } from "./columns.js";
import { cueName, isParenthetical, nextFilled, type PageStyle, pageStyleOf } from "./cues.js";
import { joined, opensScene, withoutFurniture } from "./lines.js";

/** Indents that differ by less than this are the same one, typed or scanned a little unevenly. */
const STEP = 3;
const FARTHEST_FROM_CUES = 20;
const WIDTH_SLACK = 8;

/** A line that has the shape of a cue, and the next line that is not empty. */
interface Candidate {
  line: Line;
  below: Line;
  recurs: boolean;
  upper: boolean;
  adjoins: boolean;
}

class ScreenplayReader {
  private readonly names: Array<ReturnType<typeof cueName>>;
  private readonly style: PageStyle;
  private readonly dialogueIsIndented: boolean;

  constructor(private readonly lines: readonly Line[]) {
    this.names = lines.map(({ text }) => cueName(text));
    this.style = pageStyleOf(lines, this.names);
    this.dialogueIsIndented = this.style.dialogue >= this.style.action + STEP;
  }

  *elements(): Generator<Element> {
    for (let index = nextFilled(this.lines, -1); index < this.lines.length;) {
      const { text, start } = this.lines[index]!;
      let last = index;
      if (opensScene(text)) yield scene;
      else if (this.isCue(index)) {
        last = this.endOfSpeech(index);
        const spoken = this.lines.slice(index + 1, last + 1).filter((line) => line.text);
        yield speech(text, joined(spoken), spoken[0]?.start);
      } else if (!isTransition(text)) {
        while (this.lines[last + 1]?.text && !this.interrupts(last + 1)) last++;
        yield action(joined(this.lines.slice(index, last + 1)), start);
      }
      index = nextFilled(this.lines, last);
    }
  }

  private interrupts(index: number): boolean {
    const { text } = this.lines[index]!;
    return opensScene(text) || isTransition(text) || this.isCue(index);
  }

  private isCue(index: number): boolean {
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

  /** Nothing is indented, so only empty lines and a name's return tell a cue. */
  private isFlushCue({ line, recurs, upper, adjoins }: Candidate, above?: Line): boolean {
    if (!adjoins || (!recurs && !this.style.stopped && /\p{L}{3}\.$/u.test(line.text))) return false;
    return above?.text ? upper && recurs && endsSentence(above.text) : upper || recurs;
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

  /** Where dialogue and action share a margin, action shows by its width, or by a break that no wrapping explains. */
  private runsIntoAction(index: number): boolean {
    const { dialogueWidth, cue, dialogue } = this.style;
    const [above, line] = [this.lines[index - 1]!.text, this.lines[index]!.text];
    if (this.dialogueIsIndented || cue < dialogue + STEP || isParenthetical(above)) return false;
    if (this.isTooWide(line)) return true;
    const hadRoom = above.length + 1 + line.search(/ |$/) < dialogueWidth - 4;
    return hadRoom && (endsSentence(above) || above.endsWith("-")) && /^\p{Lu}/u.test(line);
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
    if (!afterBreak) return inBrackets || !this.runsIntoAction(index);
    if (inBrackets) return indented || indent >= margin + STEP;
    return indented && indent < margin + STEP && !this.isTooWide(text);
  }

  /** The last line of the speech under a cue, which may go on past a page break. */
  private endOfSpeech(cue: number): number {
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

/** Reads a screenplay as it is typed or printed, by the indents that this one uses. */
export const readScreenplay = (lines: readonly Line[]): Element[] => [
  ...new ScreenplayReader(withoutColumns(withoutFurniture(lines))).elements(),
];

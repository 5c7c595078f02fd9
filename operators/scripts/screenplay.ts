import { action, type Element, scene, speech } from "./element.js";
import { isTransition } from "./headings.js";
import { endsSentence, type Line } from "./lines.js";
import { withoutColumns } from "./screenplay-columns.js";
import { cueName, isParenthetical, nextFilled, type PageStyle, pageStyleOf } from "./screenplay-cues.js";
import { joined, opensScene, withoutFurniture } from "./screenplay-lines.js";

/** Indents that differ by less than this are the same one, typed or scanned a little unevenly. */
const STEP = 3;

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
    const adjoins = place === index + 1 || style.spaced;
    const opensBlock = !above?.text;
    if (style.cue < style.action + STEP) {
      if (!adjoins || (/\p{L}{3}\.$/u.test(line.text) && !recurs)) return false;
      return name.upper ? opensBlock || (recurs && endsSentence(above.text)) : opensBlock && recurs;
    }
    const overhangs = line.indent >= below.indent + STEP;
    const indented = line.indent >= style.action + STEP;
    const standsOut = opensBlock || Math.abs(line.indent - above.indent) >= STEP;
    if (!standsOut) return false;
    const speechFollows = !this.dialogueIsIndented || below.indent >= style.action + STEP;
    if (recurs && name.upper) {
      return adjoins ? indented || overhangs || isParenthetical(below.text) : indented && speechFollows;
    }
    if (!adjoins || !speechFollows || line.indent > style.cue + 20) return false;
    const aligned = Math.abs(line.indent - style.cue) < 2 * STEP && style.cue < style.dialogue + STEP;
    return overhangs || (name.upper && indented && (aligned || isParenthetical(below.text)));
  }

  /** Where dialogue and action share a margin, action shows by its width, or by a break that no wrapping explains. */
  private runsIntoAction(index: number): boolean {
    const { dialogueWidth, cue, dialogue } = this.style;
    const [above, line] = [this.lines[index - 1]!.text, this.lines[index]!.text];
    if (this.dialogueIsIndented || cue < dialogue + STEP || isParenthetical(above)) return false;
    if (line.length > dialogueWidth + 8) return true;
    const hadRoom = above.length + 1 + line.search(/ |$/) < dialogueWidth - 4;
    return hadRoom && (endsSentence(above) || above.endsWith("-")) && /^\p{Lu}/u.test(line);
  }

  /** The last line of the speech under a cue, which may go on past a page break. */
  private endOfSpeech(cue: number): number {
    const { lines, style } = this;
    let last = cue;
    let margin: number | undefined;
    let inBrackets = false;
    for (let index; (index = nextFilled(lines, last)) < lines.length; last = index) {
      const { text, indent } = lines[index]!;
      if (last > cue && this.interrupts(index)) break;
      const afterBreak = index > last + 1;
      inBrackets = isParenthetical(text) || (inBrackets && (!afterBreak || /^[^(]*\)$/.test(text)));
      if (margin !== undefined) {
        const indented = this.dialogueIsIndented && indent >= style.action + STEP;
        const inColumn = indent > margin - STEP || (indented && indent > (margin + style.action) / 2);
        const resumes = indented
          ? (inBrackets || indent < margin + STEP) && text.length <= style.dialogueWidth + 8
          : inBrackets
            ? indent >= margin + STEP
            : !endsSentence(lines[last]!.text) && /^\p{Ll}/u.test(text);
        if (!inColumn || (afterBreak ? !resumes : !inBrackets && this.runsIntoAction(index))) break;
      }
      if (!inBrackets) margin ??= indent;
      if (text.includes(")")) inBrackets = false;
    }
    return last;
  }
}

/** Reads a screenplay as it is typed or printed, by the indents that this one uses. */
export const readScreenplay = (lines: readonly Line[]): Element[] => [
  ...new ScreenplayReader(withoutColumns(withoutFurniture(lines))).elements(),
];

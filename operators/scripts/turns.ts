import { tally } from "../lists.js";
import type { Turn } from "../../schemas/records.js";
import { ASIDE, withoutSpokenBrackets } from "./brackets/asides.js";
import type { Element } from "./element.js";
import { checkSpeakers } from "./limits.js";
import { squeeze } from "./lines.js";
import type { Passage, Script } from "./script.js";
import { isProductionNote, nameIn, nameKey, speakersIn } from "./speakers.js";

/** The speakers of each label, every name in the spelling that the script uses most. Null for a production note. */
function castOf(elements: readonly Element[]): Map<string | null, string[] | null> {
  const labelUses = tally(elements.flatMap((element) => (element.type === "speech" && element.label) || []));
  const cast = new Map<string | null, string[] | null>([[null, []]]);
  const spellingUses = new Map<string, number>();
  const spellings = new Map<string, string>();
  const keys = new Set([...labelUses.keys()].map((label) => nameKey(nameIn(label))));
  checkSpeakers(keys.size);
  const speaksAlone = (name: string) => keys.has(nameKey(name));
  for (const [label, uses] of labelUses) {
    const names = isProductionNote(nameIn(label) || label.slice(1, -1)) ? null : speakersIn(label, speaksAlone);
    cast.set(label, names);
    for (const name of names ?? []) {
      spellingUses.set(name, (spellingUses.get(name) ?? 0) + uses);
      const best = spellings.get(nameKey(name));
      if (!best || spellingUses.get(name)! > spellingUses.get(best)!) spellings.set(nameKey(name), name);
    }
  }
  for (const [label, names] of cast) {
    if (names) cast.set(label, [...new Set(names.map((name) => spellings.get(nameKey(name))!))]);
  }
  return cast;
}

const sole = (speakers: readonly string[]) => (speakers.length === 1 ? speakers[0]! : null);

class ScriptBuilder {
  readonly turns: Turn[] = [];
  readonly passages: Passage[] = [];
  private scene = 0;
  private gap = false;

  endScene(): void {
    if (this.passages.at(-1)?.scene === this.scene) this.scene++;
    this.gap = false;
  }

  describe(type: "action" | "narration", written: string, start: number, speaker: string | null = null): void {
    const text = squeeze(written);
    if (!/\p{L}/u.test(text)) return;
    this.passages.push({ text, speaker, type, scene: this.scene, start });
    if (type === "narration") this.gap = true;
  }

  speak(speakers: readonly string[], written: string, start: number): void {
    const placeOf = (index: number) => (start < 0 ? -1 : start + index);
    const asides: Array<[string, number]> = [];
    const spoken = written.replace(ASIDE, (aside, index: number) => {
      asides.push([aside.slice(1, -1), index + 1]);
      return " ".repeat(aside.length);
    });
    const firstWord = spoken.search(/\S/);
    for (const [aside, index] of asides)
      if (index < firstWord) this.describe("action", aside, placeOf(index), sole(speakers));
    if (firstWord >= 0) this.addSpeech(speakers, squeeze(spoken), placeOf(firstWord));
    for (const [aside, index] of asides)
      if (index >= firstWord) this.describe("action", aside, placeOf(index), sole(speakers));
  }

  private addSpeech(speakers: readonly string[], text: string, start: number): void {
    const { scene } = this;
    this.passages.push({ text, speaker: sole(speakers), type: "speech", scene, start });
    const last = this.turns.at(-1);
    const continues = last?.scene === scene && speakers.includes(last.speaker);
    if (continues) last.text += ` ${text}`;
    // Those who say a line together each get it, but none of them answers another.
    let afterGap = this.gap || continues;
    for (const speaker of speakers) {
      if (continues && speaker === last.speaker) continue;
      this.turns.push({ speaker, text, scene, afterGap });
      afterGap = true;
    }
    this.gap = speakers.length === 0;
  }
}

/** Makes turns and passages from the elements of any format. */
export function scriptOf(elements: readonly Element[]): Script {
  const cast = castOf(elements);
  const builder = new ScriptBuilder();
  // Brackets that are nobody's are a direction, whatever they hold.
  const named = elements.map((each) => (each.type === "speech" && each.label && cast.get(each.label) ? each.text : ""));
  const spoken = withoutSpokenBrackets(named);
  for (const [index, element] of elements.entries()) {
    if (element.type === "scene") builder.endScene();
    else if (element.type !== "speech") builder.describe(element.type, element.text, element.start);
    else {
      const speakers = cast.get(element.label || null);
      if (speakers) builder.speak(speakers, spoken[index] || element.text, element.start);
      else builder.describe("action", element.text, element.start);
    }
  }
  return { turns: builder.turns, passages: builder.passages };
}

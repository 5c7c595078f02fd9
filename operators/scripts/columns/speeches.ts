import { tally } from "../../lists.js";
import { ASIDE } from "../brackets/asides.js";
import { labelFinder } from "../labels.js";
import type { Line } from "../lines.js";
import { cueName } from "../screenplay/cues.js";

/** Where a speech opens in a column. */
export interface Opening {
  row: number;
  key: string;
  /** Whether the name has a colon, where a cue has none. */
  isLabel: boolean;
}

const SHOT_SIZE = /^(?:[EMVB]?(?:CU|LS|WS)|M?S|WIDE|GVS?|OTS|GFX|GRAPHICS?|B-ROLL|CAM(?: \w+)?|VIDEO|VISUALS?|AUDIO)$/;
/** A parenthetical and an empty line may stand between a name and its speech. */
const ROWS_TO_SPEECH = 3;

export function openingsIn(column: readonly Line[]): Opening[] {
  const labelOf = labelFinder();
  return column.flatMap(({ text }, row) => {
    const label = labelOf(text);
    const name = cueName(label?.label ?? text);
    if (!name || SHOT_SIZE.test(name.key) || !(label || name.upper)) return [];
    const below = column.slice(row + 1, row + 1 + ROWS_TO_SPEECH).map((line) => line.text);
    const own = label ? text.slice(label.end).replace(ASIDE, "") : "";
    const words = /\p{L}/u.test(own) ? own : below.find((line) => /^[^([]/.test(line));
    const isSpeech = words === own || (words && /^\P{Ll}.*\p{Ll}/u.test(words) && !labelOf(words));
    return isSpeech ? [{ row, key: name.key, isLabel: label !== undefined }] : [];
  });
}

/** The speeches of two columns. A shot in capitals looks like a cue, so only the surest signs that either has count. */
export function speechesIn(left: readonly Line[], right: readonly Line[]): [Opening[], Opening[]] {
  const all = [openingsIn(left), openingsIn(right)];
  const uses = tally(all.flat().map(({ key }) => key));
  const recurs = ({ key }: Opening) => uses.get(key)! > 1;
  const signs = [(each: Opening) => each.isLabel && recurs(each), recurs];
  const isSure = signs.find((sign) => all.flat().filter(sign).length > 2) ?? Boolean;
  return [all[0]!.filter(isSure), all[1]!.filter(isSure)];
}

/** The column that has the dialogue, if the other has next to none. */
export function dialogueSide([left, right]: [Opening[], Opening[]]): "left" | "right" | undefined {
  if (left.length > 4 * right.length) return "left";
  return right.length > 4 * left.length ? "right" : undefined;
}

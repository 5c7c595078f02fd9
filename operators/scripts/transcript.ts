import { action, type Element, scene, speech } from "./element.js";
import type { Line } from "./lines.js";

export function readTranscript(lines: readonly Line[]): Element[] {
  return lines.flatMap(({ text, start }): Element[] => {
    const labelled = /^(\p{Lu}[\p{Lu}\d' .+-]{0,40}(?:\[[^\]]{0,40}\])?): */u.exec(text);
    if (labelled) return [speech(labelled[1]!, text.slice(labelled[0].length), start + labelled[0].length)];
    if (text.startsWith("[")) return [scene];
    return [text.startsWith("(") ? action(text.slice(1, -1), start + 1) : { type: "narration", text, start }];
  });
}

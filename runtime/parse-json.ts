import { OverLimit, readerLimits } from "../operators/scripts/limits.js";
import { InputError, messageOf } from "../schemas/errors.js";

/**
 * Counts before anything is built, since a value can take a hundred times the memory of its text. Gives the text with
 * null for each NaN, which Python writes for a missing number.
 */
function checked(text: string): string {
  const { nesting, values } = readerLimits;
  const pieces: string[] = [];
  let from = 0;
  let [depth, commas, inString] = [0, 0, false];
  for (let place = 0; place < text.length; place++) {
    const mark = text[place];
    if (mark === '"') inString = !inString;
    else if (inString) place += mark === "\\" ? 1 : 0;
    else if (mark === "N" && text.startsWith("NaN", place)) {
      pieces.push(text.slice(from, place), "null");
      from = place + "NaN".length;
    } else if (mark === "]" || mark === "}") depth--;
    else if (mark === "," && ++commas >= values) throw new OverLimit("it", values, "values", "save it as JSON Lines");
    else if ((mark === "[" || mark === "{") && ++depth > nesting) {
      throw new InputError(`it is nested past the limit of ${nesting} levels`);
    }
  }
  return pieces.join("") + text.slice(from);
}

/** Throws an `InputError`, which gives the line where the text has several and the fault's place is known. */
export function parseJson(written: string): unknown {
  const text = checked(written);
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = messageOf(error).replace(/ in JSON at position (\d+).*/, (place, position: string) =>
      text.includes("\n") ? ` on line ${text.slice(0, Number(position)).split("\n").length}` : place,
    );
    throw new InputError(`it is not valid JSON: ${cause.replace(/\s+/g, " ").replace(/ is not valid JSON$/, "")}`);
  }
}

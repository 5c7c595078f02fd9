import { readerLimits } from "../operators/scripts/limits.js";
import { InputError, messageOf } from "../schemas/errors.js";

/** Counts brackets before anything is built, since a deep value takes a hundred times the memory of its text. */
function isTooDeep(text: string): boolean {
  const marks = /\\.|["[\]{}]/g;
  let depth = 0;
  let inString = false;
  for (let mark; (mark = marks.exec(text)?.[0]) && depth <= readerLimits.nesting;) {
    if (mark === '"') inString = !inString;
    else if (!inString && mark.length === 1) depth += "[{".includes(mark) ? 1 : -1;
  }
  return depth > readerLimits.nesting;
}

/** Throws an `InputError`, which gives the line where the text has several and the fault's place is known. */
export function parseJson(text: string): unknown {
  if (isTooDeep(text)) throw new InputError(`it is nested past the limit of ${readerLimits.nesting} levels`);
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = messageOf(error).replace(/ in JSON at position (\d+).*/, (place, position: string) =>
      text.includes("\n") ? ` on line ${text.slice(0, Number(position)).split("\n").length}` : place,
    );
    throw new InputError(`it is not valid JSON: ${cause.replace(/\s+/g, " ").replace(/ is not valid JSON$/, "")}`);
  }
}

import { InputError } from "../../schemas/errors.js";
import type { Document } from "../../schemas/records.js";
import { linesOf } from "./lines.js";
import type { Script } from "./script.js";
import { textOf } from "./text-of.js";
import { readTranscript } from "./transcript.js";
import { scriptOf } from "./turns.js";

/** Reads a script of any format into turns and passages. Throws an `InputError` with the cause and the remedy. */
export async function readScript(document: Document): Promise<Script> {
  const script = scriptOf(readTranscript(linesOf(textOf(document))));
  if (script.turns.length > 0) return script;
  throw new InputError('no speaker was found: write lines as "NAME: speech", or give --kind summary for prose');
}

import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { checkedText, decodeText } from "../../../operators/scripts/text-of.js";
import { apiLimits } from "../../../schemas/api.js";
import { InputError, messageOf } from "../../../schemas/errors.js";
import { parseJson } from "../../parse-json.js";
import { placed, type PlacedRequest } from "./publish.js";

async function* withinLimit(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let bytes = 0;
  for await (const chunk of chunks) {
    if ((bytes += chunk.length) > apiLimits.bodyBytes)
      throw new InputError(`it is over the limit of ${apiLimits.bodyBytes >> 20} MiB: split it`);
    yield chunk;
  }
}

function parseLine(line: string, index: number): PlacedRequest[] {
  try {
    return line.trim() ? [{ request: parseJson(line.trim()), place: `line ${index + 1}` }] : [];
  } catch (error) {
    throw new InputError(`line ${index + 1}: ${messageOf(error)}`);
  }
}

/** JSON Lines, or else one JSON value: a list of corrections, or one laid out on several lines. */
function parseRequests(text: string): PlacedRequest[] {
  const isOneValue = /^\s*(\[|\{[ \t]*[\r\n])/.test(text);
  return isOneValue ? placed(parseJson(text)) : text.split(/\r\n?|\n/).flatMap(parseLine);
}

/** The corrections in a file, or on standard input for "-". */
export async function requestsIn(
  path: string,
  { undo, encoding }: { undo?: boolean; encoding?: string },
): Promise<PlacedRequest[]> {
  const name = path === "-" ? "standard input" : path;
  try {
    const bytes = await buffer(withinLimit(path === "-" ? process.stdin : createReadStream(path)));
    return parseRequests(checkedText(decodeText(bytes, encoding))).map(({ request, place }) => ({
      request: undo ? { ...(request as object), undo } : request,
      place: place ? `${name}, ${place}` : name,
    }));
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)}`);
  }
}

import { z } from "zod";
import { ROLES } from "../../operators/personas/sampler/model.js";
import { InputError, messageOf } from "../../schemas/errors.js";
import { documentKey } from "../../schemas/keys.js";
import type { Extraction } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { linesIn } from "../ingest/files.js";
import { parseJson } from "../parse-json.js";

const words = z.array(z.string()).nullish();

const readyTuples = z.object({
  id: z.union([z.string().min(1), z.int().transform(String)]),
  title: z.string().nullish(),
  genres: words,
  characters: z.array(
    z.object({
      name: z.string().min(1),
      gender: z.string().nullish(),
      age: z
        .number()
        .min(0)
        .max(2 ** 31 - 1)
        .transform(Math.floor)
        .nullish(),
      agent: words,
      patient: words,
      attribute: words,
    }),
  ),
});

function fromReadyTuples(line: unknown): object {
  const { data, error } = readyTuples.safeParse(line);
  if (error) throw new Error(`${error.issues[0]!.path.join(".")}: ${error.issues[0]!.message}`);
  return {
    document: data.id,
    kind: "summary",
    revision: "",
    title: data.title ?? null,
    genres: data.genres ?? [],
    characters: data.characters.map((character) => ({
      name: character.name,
      gender: character.gender || null,
      age: character.age ?? null,
      tuples: ROLES.flatMap((role) =>
        (character[role] ?? []).map((word) => ({ role, word, sentence: -1, start: 0, end: 0 })),
      ),
    })),
  };
}

function encodeLine(text: string): { key: string; bytes: Uint8Array } {
  const line: unknown = parseJson(text);
  const isExtraction = typeof line === "object" && line !== null && "document" in line;
  const extraction = (
    isExtraction ? { ...line, sentences: [], sentenceStarts: [], turns: [] } : fromReadyTuples(line)
  ) as Extraction;
  return { key: documentKey(extraction), bytes: topics.extractions.codec.encode(extraction) };
}

/**
 * The encoded extractions in a JSON Lines file, gzipped if its name ends in `.gz`. A line is a document's ready tuples,
 * or a record printed by `dramatis extract`. A later line with the same id replaces an earlier one.
 */
export async function readTuples(file: string): Promise<Uint8Array[]> {
  const extractions = new Map<string, Uint8Array>();
  let place = file;
  try {
    for await (const [text, number] of linesIn(file)) {
      place = `${file}, line ${number}`;
      const { key, bytes: encoded } = encodeLine(text);
      extractions.set(key, encoded);
      place = file;
    }
  } catch (error) {
    throw new InputError(`${place}: ${messageOf(error).slice(0, 300)}`);
  }
  if (extractions.size === 0) throw new InputError(`${file} holds no document`);
  return [...extractions.values()];
}

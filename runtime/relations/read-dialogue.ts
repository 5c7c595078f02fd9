import { basename, resolve } from "node:path";
import { DialogueArchive } from "../../operators/relations/stream/archive.js";
import type { PairDialogue } from "../../operators/relations/pairs/pairs.js";
import { readScript } from "../../operators/scripts/read-script.js";
import { InputError, messageOf } from "../../schemas/errors.js";
import type { Cast, Document, Extraction } from "../../schemas/records.js";
import type { ReadOptions } from "../ingest/options.js";
import { readPaths } from "../ingest/read-paths.js";

/** Within what a name means one character. */
export type Scope = "series" | "episode";

/** All that relations need of an extraction, which is all that can be had without parsing. */
async function dialogueOf(script: Document, series: string): Promise<Extraction> {
  const { turns } = await readScript(script);
  const unknown = {
    aliases: [],
    gender: null,
    age: null,
    textGender: null,
    inCast: false,
    present: true,
    mentions: 0,
    tuples: [],
  };
  const speakers = [...new Set(turns.map(({ speaker }) => speaker))];
  const characters = speakers.map((name) => ({ name, speaks: true, ...unknown }));
  return {
    ...script,
    document: script.id,
    kind: "script",
    revision: "",
    extractorVersion: 0,
    series,
    characters,
    turns,
    sentences: [],
    sentenceStarts: [],
    links: [],
    ages: [],
  };
}

/** The scripts of a folder, taken as one series, in the order of their files. One that cannot be read is an error. */
export async function readDialogue(
  folder: string,
  scope: Scope,
  options: ReadOptions = {},
): Promise<{ documents: string[]; pairs: PairDialogue[] }> {
  const series = options.series ?? basename(resolve(folder));
  const archive = new DialogueArchive(1);
  const documents: string[] = [];
  let cast: Cast | null = null;
  for await (const found of readPaths([folder], options)) {
    if (found.type === "refused") throw new InputError(`${found.place}: ${found.cause}`);
    if (found.type === "cast") cast = found.cast;
    if (found.type !== "document" || found.kind !== "script") continue;
    const { id } = found.document;
    const script = await dialogueOf(found.document, scope === "series" ? series : id).catch((error: unknown) => {
      throw new InputError(`${found.place}: ${messageOf(error)}`);
    });
    archive.apply({ key: id, script });
    documents.push(id);
  }
  if (documents.length === 0) throw new InputError(`no script was found in ${folder}`);
  for (const each of scope === "series" ? [series] : documents) archive.apply({ series: each, cast });
  while (!archive.isCurrent) archive.regroup();
  return { documents, pairs: archive.pairs() };
}

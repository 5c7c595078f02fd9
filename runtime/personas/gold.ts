import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { tally } from "../../operators/lists.js";
import {
  type Agreement,
  agreement,
  type Labelled,
  sharedWithinGroups,
} from "../../operators/personas/fitting/agreement.js";
import { InputError, messageOf } from "../../schemas/errors.js";
import { keyOf } from "../../schemas/keys.js";
import type { Assignment } from "../../schemas/records.js";
import { linesIn } from "../ingest/files.js";

/** A named role in a film. */
interface Part {
  film: string;
  name: string;
}

/** The casts and TV Tropes types of a CMU Movie Summary Corpus folder. */
export interface Gold {
  parts: Part[];
  tropes: Array<Part & { trope: string }>;
}

export type Scores = ReturnType<typeof scorePersonas>;

const tropeMember = z.object({ id: z.string() });

async function eachRow(corpus: string, name: string, take: (cells: string[]) => void): Promise<void> {
  const file = [name, `${name}.gz`].map((each) => join(corpus, each)).find(existsSync);
  if (!file) throw new InputError(`${corpus} is no CMU Movie Summary Corpus folder: it has no ${name}`);
  for await (const [line, number] of linesIn(file)) {
    try {
      take(line.split("\t"));
    } catch (error) {
      throw new InputError(`${file}, line ${number}: ${messageOf(error)}`);
    }
  }
}

export async function readGold(corpus: string): Promise<Gold> {
  const parts = new Map<string, Part>();
  const byFreebaseId = new Map<string, Part>();
  await eachRow(corpus, "character.metadata.tsv", ([film = "", , , written = "", , , , , , , id]) => {
    const part = { film, name: written.trim() };
    if (part.name) parts.set(keyOf(film, part.name), part);
    if (part.name && id) byFreebaseId.set(id, part);
  });
  const tropes: Gold["tropes"] = [];
  await eachRow(corpus, "tvtropes.clusters.txt", ([trope = "", member = ""]) => {
    const part = byFreebaseId.get(tropeMember.parse(JSON.parse(member)).id);
    if (part) tropes.push({ ...part, trope });
  });
  return { parts: [...parts.values()], tropes };
}

/** As in the paper, a name cluster is a name of two or more words that has a persona in two or more films. */
export function scorePersonas(
  gold: Gold,
  assignments: Iterable<Pick<Assignment, "document" | "character" | "persona">>,
) {
  const personas = new Map<string, number>();
  for (const { document, character, persona } of assignments) {
    if (persona !== null) personas.set(keyOf(document, character), persona);
  }
  const labelled = <Member extends Part>(members: Member[], clusterOf: (member: Member) => string) =>
    members.flatMap((member): Labelled[] => {
      const persona = personas.get(keyOf(member.film, member.name));
      return persona === undefined ? [] : [[clusterOf(member), persona]];
    });
  const named = labelled(gold.parts, ({ name }) => name).filter(([name]) => name.includes(" "));
  const films = tally(named.map(([name]) => name));
  return {
    names: agreement(named.filter(([name]) => films.get(name)! > 1)),
    tropes: agreement(labelled(gold.tropes, ({ trope }) => trope)),
    castMates: sharedWithinGroups(labelled(gold.parts, ({ film }) => film)),
  };
}

export function meanScores(runs: Scores[]): Scores {
  const mean = (measure: (run: Scores) => number) =>
    Number((runs.reduce((sum, run) => sum + measure(run), 0) / runs.length).toFixed(4));
  const meanAgreement = (gold: "names" | "tropes") => {
    const result = { ...runs[0]![gold] };
    for (const name of Object.keys(result) as Array<keyof Agreement>) result[name] = mean((run) => run[gold][name]);
    return result;
  };
  return { names: meanAgreement("names"), tropes: meanAgreement("tropes"), castMates: mean((run) => run.castMates) };
}

import { readFileSync } from "node:fs";
import { parseName, shortens } from "../../operators/characters/names/name.js";
import { average, groupBy } from "../../operators/lists.js";
import { type Couple, coupleKeyOf } from "../../operators/relations/evidence/couple.js";
import { readTable } from "../../operators/scripts/tables/table.js";
import { INVERSE_KIND, type KindName } from "../../schemas/kinds.js";
import type { CountedWork } from "./corpus.js";

export interface Label {
  subject: string;
  object: string;
  kinds: KindName[];
  /** `tender`, `strained`, `changing` or nothing. */
  tone: string;
}

const USUAL_WARMTH: Record<KindName, number> = {
  parent: 0.45,
  child: 0.45,
  sibling: 0.4,
  relative: 0.35,
  spouse: 0.5,
  lover: 0.6,
  friend: 0.55,
  enemy: -0.75,
  colleague: 0.15,
  superior: 0.05,
  subordinate: 0.05,
  teacher: 0.35,
  student: 0.35,
};

export function warmthOf({ kinds, tone }: Label): number {
  if (tone === "tender") return 0.85;
  if (kinds.includes("enemy")) return kinds.length === 1 ? USUAL_WARMTH.enemy : -0.5;
  if (tone === "strained") return -0.35;
  return kinds.length === 0 ? 0 : average(kinds, (kind) => USUAL_WARMTH[kind]);
}

/** By series or film. */
export function readLabels(file: string): Map<string, Label[]> {
  const headings = { scope: ["scope"], subject: ["subject"], object: ["object"], kinds: ["kinds"], tone: ["tone"] };
  const rows = [...readTable(readFileSync(file, "utf8"), { headings, required: ["scope", "subject", "object"] })];
  const toLabel = ({ subject = "", object = "", kinds, tone = "" }: (typeof rows)[number]): Label => ({
    subject,
    object,
    kinds: kinds ? (kinds.split(",") as KindName[]) : [],
    tone,
  });
  return new Map(
    Array.from(
      groupBy(rows, ({ scope }) => scope!),
      ([scope, own]) => [scope, own.map(toLabel)],
    ),
  );
}

/** Finds characters by a speaker's label, or by a summary's fuller or shorter form of it. */
export function characterFinder({ documents }: CountedWork): (name: string) => string | undefined {
  const spellings = new Map<string, string>();
  for (const { character, names } of documents.flatMap(({ parts }) => parts)) {
    for (const name of [...names, ...character.aliases]) if (!spellings.has(name)) spellings.set(name, character.name);
  }
  const known = Array.from(spellings, ([spelling, key]) => ({ name: parseName(spelling), key }));
  return (given) => {
    const name = parseName(given);
    const exact = known.find((each) => each.name.key === name.key);
    const alike = known.filter((each) => shortens(name, each.name) || shortens(each.name, name));
    const byGivenName = alike.filter((each) => each.name.words[0] === name.words[0]);
    const keys = new Set((byGivenName.length > 0 ? byGivenName : alike).map(({ key }) => key));
    return exact?.key ?? (keys.size === 1 ? [...keys][0] : undefined);
  };
}

/** Each couple that a label names, with the label turned so that its subject is the couple's first. */
export function labelledCouples(work: CountedWork, labels: readonly Label[]): Map<Couple, Label> {
  const find = characterFinder(work);
  const found = new Map<Couple, Label>();
  for (const label of labels) {
    const [subject, object] = [find(label.subject), find(label.object)];
    const couple =
      subject && object ? work.store.get(coupleKeyOf(work.documents[0]!.scope, subject, object)) : undefined;
    if (!couple || found.has(couple)) continue;
    const turned = { ...label, subject: label.object, object: label.subject };
    found.set(
      couple,
      subject === couple.first ? label : { ...turned, kinds: label.kinds.map((kind) => INVERSE_KIND[kind]) },
    );
  }
  return found;
}

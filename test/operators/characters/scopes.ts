import type { DocumentNames } from "../../../operators/characters/series/document-names.js";
import { CharacterResolver } from "../../../operators/characters/series/resolve-characters.js";
import type { Correction } from "../../../schemas/correction.js";
import { toCast } from "../../../schemas/document.js";
import type { Kind } from "../../../schemas/records.js";

/**
 * Each name is written `Name` or `Name=Alias=Alias`, then any of `/F` or `/M`, `/12` for its turns, `/-` for someone
 * who does not speak in a script, and `/>0` for one who talks with the document's first name.
 */
function work(kind: Kind, document: string, entries: string[]): DocumentNames {
  const characters = entries.map((entry) => {
    const [names, ...marks] = entry.split("/") as [string, ...string[]];
    const [name, ...aliases] = names.split("=") as [string, ...string[]];
    const speaks = kind === "script" && !marks.includes("-");
    const textGender = marks.find((mark) => /^[FM]$/.test(mark)) ?? null;
    const turns = speaks ? Number(marks.find((mark) => /^\d/.test(mark)) ?? 1) : 0;
    const interlocutors = marks.filter((mark) => mark.startsWith(">")).map((mark) => Number(mark.slice(1)));
    const unlisted = { gender: null, age: null, inCast: false };
    return { name, aliases, ...unlisted, textGender, speaks, present: true, mentions: 1, turns, interlocutors };
  });
  characters.forEach(({ interlocutors }, place) => {
    for (const other of interlocutors) if (other < place) characters[other]!.interlocutors.push(place);
  });
  return { kind, document, work: document, series: "harbour", characters };
}

export const script = (id: string, ...names: string[]) => work("script", id, names);
export const summary = (id: string, ...names: string[]) => work("summary", id, names);

/** Scripts `r0`, `r1` and so on, each with the same names. */
export const episodes = (count: number, ...names: string[]) =>
  Array.from({ length: count }, (_, index) => script(`r${index}`, ...names));

/** The character of each name of each document. */
export function resolved(documents: DocumentNames[], members?: unknown[], corrections: Correction[] = []) {
  const found = new CharacterResolver().resolve(
    documents,
    members ? toCast({ series: "harbour", members }) : null,
    corrections,
  );
  return documents.map((each, at) => each.characters.map(({ name }) => found[at]!.get(name)));
}

export const keys = (...given: Parameters<typeof resolved>) =>
  resolved(...given).map((characters) => characters.map((character) => character?.name));

import type { Extraction, Role } from "../../../schemas/records.js";
import { topics } from "../../../schemas/topics.js";
import { record } from "../../support/records.js";

export const KINDS = ["sailor", "healer", "thief", "scholar"];
const ROLES: Role[] = ["agent", "patient", "attribute"];

export function randomFrom(seed: number): (below: number) => number {
  let state = seed;
  return (below) => Math.floor(((state = (state * 48271 + 11) % 2147483647) / 2147483647) * below);
}

/** A character of one of four planted kinds. Two words in three are its kind's own, and the rest are anyone's. */
export function plantedCharacter(name: string, kind: string, length: number, random: (below: number) => number) {
  const tuples = Array.from({ length }, (_, sentence) => {
    const role = ROLES[random(3)]!;
    const word = random(3) > 0 ? `${kind}-${role}-${random(12)}` : `common-${random(20)}`;
    return { role, word, sentence, start: 0, end: 1 };
  });
  return { name, tuples };
}

export const extraction = (document: string, characters: object[], fields: object = {}): Extraction =>
  record(topics.extractions, { document, kind: "summary", revision: "1", characters, ...fields });

/** Films of three characters, each named after its kind. */
export function plantedFilms(count: number, seed = 1): Extraction[] {
  const random = randomFrom(seed);
  return Array.from({ length: count }, (_, film) =>
    extraction(
      `film-${seed}-${film}`,
      [0, 1, 2].map((place) => {
        const kind = KINDS[random(4)]!;
        return plantedCharacter(`${kind} ${place}`, kind, 10 + random(8), random);
      }),
    ),
  );
}

import { best } from "../../operators/lists.js";
import type { Log } from "../../pipelines/log.js";
import { currentValues } from "../../pipelines/snapshot.js";
import type { Character, Profile, RelationArchetype } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { readStatus } from "../commands/status.js";
import { table } from "./table.js";

const ROWS = 6;
const EXAMPLES = 3;

const personaRow = ({ label, size, exemplars }: Profile) => [
  label,
  String(size),
  [...new Set(exemplars.map(({ character }) => character))].slice(0, EXAMPLES).join(", "),
];

function regularRow({ character, appearances, persona, lastShift }: Character, profiles: Profile[]): string[] {
  const label = (id: number | null) => profiles.find((profile) => profile.persona === id)?.label ?? "too little text";
  const shift = lastShift ? `was ${label(lastShift.from)} until ${lastShift.document}` : "";
  return [character, `${appearances} appearances`, label(persona), shift];
}

const archetypeRow = ({ label, pairs }: RelationArchetype) => [
  label,
  pairs
    .slice(0, EXAMPLES)
    .map(({ subject, object }) => `${subject} and ${object}`)
    .join(", "),
];

/** What the engine has made of the samples, for a terminal. */
export async function summary(log: Log): Promise<string> {
  const status = await readStatus(log);
  const profiles = await currentValues(log, topics.profiles);
  const regulars = (await currentValues(log, topics.characters)).filter(
    ({ series, mergedInto }) => series && !mergedInto,
  );
  const archetypes = await currentValues(log, topics.relationArchetypes);
  return [
    `\nThe commonest personas, with their appearances and best examples`,
    table(best(profiles, ROWS, ({ size }) => size).map(personaRow)),
    `The series' regulars`,
    table(best(regulars, ROWS, ({ tuples }) => tuples).map((regular) => regularRow(regular, profiles))),
    `Pairs that talk alike`,
    table(best(archetypes, ROWS, ({ size }) => size).map(archetypeRow)),
    `${status.documents} documents, ${status.appearances} appearances, ${status.relationVectors} relation vectors and ` +
      `${status.deadLetters} dead letters, in ${process.uptime().toFixed(1)} s.\n`,
  ].join("\n");
}

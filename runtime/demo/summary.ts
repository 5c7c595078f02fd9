import { best } from "../../operators/lists.js";
import type { Log } from "../../pipelines/log.js";
import { currentValues } from "../../pipelines/snapshot.js";
import { keyOf } from "../../schemas/keys.js";
import type { Character, Exemplar, Profile, RelationArchetype } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { OPPOSITE_TRAIT, TRAITS } from "../../schemas/traits.js";
import { readStatus } from "../commands/status.js";
import { table } from "./table.js";

const ROWS = 6;
const EXAMPLES = 3;
const LEAST_TRAIT = 0.2;

const appearanceKey = ({ kind, document, character }: Pick<Exemplar, "kind" | "document" | "character">) =>
  keyOf(kind, document, character);

const personaRow = ({ name, label, size, exemplars }: Profile, displayNames: Map<string, string | null>) => [
  name ?? label,
  String(size),
  [...new Set(exemplars.map((each) => displayNames.get(appearanceKey(each)) ?? each.character))]
    .slice(0, EXAMPLES)
    .join(", "),
];

const strongestTraits = ({ traits }: Character) =>
  best(TRAITS, EXAMPLES, (trait) => Math.abs(traits[trait] ?? 0))
    .filter((trait) => Math.abs(traits[trait] ?? 0) >= LEAST_TRAIT)
    .map((trait) => (traits[trait]! > 0 ? trait : OPPOSITE_TRAIT[trait]));

function regularRow(regular: Character, profiles: Profile[]): string[] {
  const { displayName, character, appearances, persona, lastShift } = regular;
  const nameOf = (id: number | null) => {
    const profile = profiles.find((each) => each.persona === id);
    return profile?.name ?? profile?.label ?? "no clear persona";
  };
  const shift = lastShift ? `was ${nameOf(lastShift.from)} until ${lastShift.document}` : "";
  return [
    displayName ?? character,
    `${appearances} appearances`,
    nameOf(persona),
    strongestTraits(regular).join(", "),
    shift,
  ];
}

const archetypeRow = ({ label, pairs }: RelationArchetype, characters: Character[]) => [
  label,
  pairs
    .slice(0, EXAMPLES)
    .map(({ series, subject, object }) =>
      [subject, object]
        .map((key) => characters.find((each) => each.scope === series && each.character === key)?.displayName ?? key)
        .join(" and "),
    )
    .join(", "),
];

/** What the engine has made of the samples, for a terminal. */
export async function summary(log: Log): Promise<string> {
  const status = await readStatus(log);
  const profiles = await currentValues(log, topics.profiles);
  const characters = await currentValues(log, topics.characters);
  const regulars = characters.filter(({ series, mergedInto }) => series && !mergedInto);
  const assignments = await currentValues(log, topics.assignments);
  const displayNames = new Map(assignments.map((each) => [appearanceKey(each), each.displayName]));
  const archetypes = await currentValues(log, topics.relationArchetypes);
  return [
    `\nThe commonest personas, with their appearances and best examples`,
    table(best(profiles, ROWS, ({ size }) => size).map((profile) => personaRow(profile, displayNames))),
    `The series' regulars`,
    table(best(regulars, ROWS, ({ words }) => words).map((regular) => regularRow(regular, profiles))),
    `The commonest relationships`,
    table(best(archetypes, ROWS, ({ size }) => size).map((archetype) => archetypeRow(archetype, characters))),
    `${status.documents} documents, ${status.appearances} appearances, ${status.relationVectors} relation vectors and ` +
      `${status.deadLetters} dead letters, in ${process.uptime().toFixed(1)} s.\n`,
  ].join("\n");
}

import type { Profile } from "../../../schemas/records.js";
import { dot } from "../../numbers.js";
import { addScaled } from "../encoder/evidence.js";
import type { NamedPersona } from "../encoder/weights.js";
import { columnsOf, type PersonaModel, total } from "../sampler/model.js";

/** The cosine of a persona's words with those that it began with, below which it no longer means what its name says. */
const LEAST_LIKENESS = 0.5;

export type Naming = Pick<Profile, "name" | "description">;

/** For each persona, how its use of these names departs from the average persona's. */
function departures({ usage, shape: { personas } }: PersonaModel, names: string[]): Float32Array[] {
  const rows = new Map(usage.names.map((name, row) => [name, row]));
  const own = names.map((name) => rows.get(name) ?? -1);
  const counts = columnsOf(usage.counts, personas, personas, own);
  const everyone = new Float32Array(names.length);
  for (const each of counts) addScaled(everyone, each, 1);
  const usual = toRootsOfShares(everyone);
  for (const each of counts) addScaled(toRootsOfShares(each), usual, -1);
  return counts;
}

function toRootsOfShares(counts: Float32Array): Float32Array {
  const size = total(counts) || 1;
  for (let row = 0; row < counts.length; row++) counts[row] = Math.sqrt(counts[row]! / size);
  return counts;
}

/** A starter's persona keeps its name for as long as the archive has not taught it quite other words. */
export function namePersonas(model: PersonaModel, starter: PersonaModel | undefined, named: NamedPersona[]): Naming[] {
  const unnamed = { name: null, description: null };
  if (!starter?.personaNames) return Array.from({ length: model.shape.personas }, () => unnamed);
  const terms = [...new Set([...starter.usage.names, ...model.usage.names])].filter((name) =>
    /^(agent|patient|attribute):/.test(name),
  );
  const [now, first] = [departures(model, terms), departures(starter, terms)];
  return starter.personaNames.map((name, persona) => {
    const [one, other] = [now[persona]!, first[persona]!];
    const likeness = dot(one, other) / Math.sqrt(dot(one, one) * dot(other, other));
    const description = named.find((each) => each.name === name)?.description;
    return description && likeness >= LEAST_LIKENESS ? { name, description } : unnamed;
  });
}

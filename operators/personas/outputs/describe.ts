import type { Profile, Role, RoleProfile, Weighted } from "../../../schemas/records.js";
import { isTellingNoun, isTellingVerb, labelPersonas } from "./labels.js";
import { rounded } from "../../numbers.js";
import { columnsOf, type PersonaModel, ROLES, strides, topicCounts, total } from "../sampler/model.js";

const WORDS = 8;
const TOPICS = 4;
const FEATURES = 6;
/** The smoothing, as a share of the row being ranked. It keeps rare words from leading on a few uses. */
const SMOOTHING = 0.02;
/** In uses, for a row so small that its share would be next to none. */
const LEAST_SMOOTHING = 3;

/** What the model says of a persona, whoever has it at present. */
export type Description = Omit<Profile, "size" | "exemplars" | "modelVersion" | "name" | "description" | "corrections">;

/** For each row of counts, its columns of highest smoothed PMI: log2 (seen + s) / (expected + s), if positive. */
function rankByPmi(rows: Float32Array[], most: number): Array<Array<{ column: number; weight: number }>> {
  const columnTotals = new Float32Array(rows[0]!.length);
  for (const row of rows) for (let column = 0; column < row.length; column++) columnTotals[column]! += row[column]!;
  const all = total(columnTotals);
  return rows.map((row) => {
    const rowTotal = total(row);
    const smoothing = Math.max(LEAST_SMOOTHING, SMOOTHING * rowTotal);
    const best: Array<{ column: number; weight: number }> = [];
    for (let column = 0, least = 1; column < row.length; column++) {
      const ratio = (row[column]! + smoothing) / ((rowTotal * columnTotals[column]!) / all + smoothing);
      if (!(ratio > least)) continue;
      best.push({ column, weight: ratio });
      best.sort((one, other) => other.weight - one.weight);
      if (best.length > most) least = best.pop()!.weight;
    }
    return best.map(({ column, weight }) => ({ column, weight: rounded(Math.log2(weight)) }));
  });
}

const rankNames = (rows: Float32Array[], names: string[], most: number): Weighted[][] =>
  rankByPmi(rows, most).map((best) => best.map(({ column, weight }) => ({ name: names[column]!, weight })));

/** For each persona, the best of the names of usage that `shown` gives a form to. */
function rankUsage(
  { usage, shape }: PersonaModel,
  shown: (name: string) => string | false,
  most: number,
): Weighted[][] {
  const rows = [...usage.names.keys()].filter((row) => shown(usage.names[row]!));
  const byPersona = columnsOf(usage.counts, shape.personas, shape.personas, rows);
  return rankNames(
    byPersona,
    rows.map((row) => shown(usage.names[row]!) as string),
    most,
  );
}

function rankWords(model: PersonaModel, role: Role, wanted = (_word: string) => true): Weighted[][] {
  const wordIn = (name: string) => name.slice(role.length + 1);
  return rankUsage(model, (name) => name.startsWith(`${role}:`) && wanted(wordIn(name)) && wordIn(name), WORDS);
}

export function describePersonas(model: PersonaModel): Description[] {
  const { shape } = model;
  const wordsByTopic = columnsOf(model.tables.words, strides(shape).word, shape.topics, [...model.words.keys()]);
  const topicWords = rankNames(wordsByTopic, model.words, WORDS).map((best) => best.map(({ name }) => name));
  const [agent, patient, attribute] = ROLES.map((role, index): RoleProfile[] => {
    const words = rankWords(model, role);
    const topicsByPersona = Array.from({ length: shape.personas }, (_, persona) => topicCounts(model, index, persona));
    return rankByPmi(topicsByPersona, TOPICS).map((best, persona) => ({
      words: words[persona]!,
      topics: best.map(({ column: topic, weight }) => {
        return { topic, label: topicWords[topic]![0] ?? `topic ${topic}`, weight, words: topicWords[topic]! };
      }),
    }));
  });
  const features = rankUsage(model, (name) => !ROLES.some((role) => name.startsWith(`${role}:`)) && name, FEATURES);
  const labels = labelPersonas(rankWords(model, "agent", isTellingVerb), rankWords(model, "attribute", isTellingNoun));
  return features.map((best, persona) => ({
    persona,
    label: labels[persona]!,
    agent: agent![persona]!,
    patient: patient![persona]!,
    attribute: attribute![persona]!,
    features: best,
  }));
}

import type { Profile, RoleProfile, Weighted } from "../../schemas/records.js";
import { INTERCEPT } from "./bags.js";
import { type PersonaModel, ROLES, strides, topicCounts, total } from "./model.js";
import { rounded } from "./verdict.js";

const WORDS = 8;
const TOPICS = 4;
const FEATURES = 6;
/** The smoothing, as a share of the row being ranked. It keeps rare words from leading on a few uses. */
const SMOOTHING = 0.02;

/** What the model says of a persona, whoever has it at present. */
export type Description = Omit<Profile, "size" | "exemplars" | "modelVersion">;

/** For each row of counts, its columns of highest smoothed PMI: log2 (seen + s) / (expected + s), if positive. */
function rankByPmi(rows: Float32Array[], most: number): Array<Array<{ column: number; weight: number }>> {
  const columnTotals = new Float32Array(rows[0]!.length);
  for (const row of rows) for (let column = 0; column < row.length; column++) columnTotals[column]! += row[column]!;
  const all = total(columnTotals);
  return rows.map((row) => {
    const rowTotal = total(row);
    const smoothing = SMOOTHING * rowTotal;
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

/** Each persona's expected uses of each word: Σ_k n[r,p,k] · n[k,w] / n[k,·]. */
function expectedWords(topicsByPersona: Float32Array[], wordsByTopic: Float32Array[]): Float32Array[] {
  const expected = topicsByPersona.map(() => new Float32Array(wordsByTopic[0]!.length));
  wordsByTopic.forEach((counts, topic) => {
    const topicTotal = total(counts);
    for (let word = 0; word < counts.length; word++) {
      const share = counts[word]! / topicTotal;
      if (share > 0) expected.forEach((row, persona) => (row[word]! += topicsByPersona[persona]![topic]! * share));
    }
  });
  return expected;
}

function columnsOf(table: Float32Array, stride: number, columns: number): Float32Array[] {
  return Array.from({ length: columns }, (_, column) =>
    new Float32Array(table.length / stride).map((_, row) => table[row * stride + column]!),
  );
}

/** Such as "detective: investigate, arrest", from what they are and what they do. */
function labelOf(persona: number, attribute: RoleProfile, agent: RoleProfile): string {
  const top = ({ words }: RoleProfile, most: number) => words.slice(0, most).map(({ name }) => name);
  const parts = [top(attribute, 1), top(agent, 2)].filter((words) => words.length > 0);
  return parts.map((words) => words.join(", ")).join(": ") || `persona ${persona}`;
}

export function describePersonas(model: PersonaModel): Description[] {
  const { shape, words, features } = model;
  const wordsByTopic = columnsOf(model.tables.words, strides(shape).word, shape.topics);
  const topicWords = rankNames(wordsByTopic, words, WORDS).map((best) => best.map(({ name }) => name));
  const [agent, patient, attribute] = ROLES.map((_, role): RoleProfile[] => {
    const topicsByPersona = Array.from({ length: shape.personas }, (_, persona) => topicCounts(model, role, persona));
    const bestWords = rankNames(expectedWords(topicsByPersona, wordsByTopic), words, WORDS);
    return rankByPmi(topicsByPersona, TOPICS).map((best, persona) => ({
      words: bestWords[persona]!,
      topics: best.map(({ column: topic, weight }) => {
        return { topic, label: topicWords[topic]![0] ?? `topic ${topic}`, weight, words: topicWords[topic]! };
      }),
    }));
  });
  const featuresByPersona = columnsOf(model.featureCounts, shape.personas, shape.personas);
  for (const row of featuresByPersona) row[features.indexOf(INTERCEPT)] = 0;
  return rankNames(featuresByPersona, features, FEATURES).map((best, persona) => ({
    persona,
    label: labelOf(persona, attribute![persona]!, agent![persona]!),
    agent: agent![persona]!,
    patient: patient![persona]!,
    attribute: attribute![persona]!,
    features: best,
  }));
}

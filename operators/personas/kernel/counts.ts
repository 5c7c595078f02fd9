// The count tables. They hold whole numbers, which f32 keeps exactly, and a prior is never added into them.
// Rows are padded to whole vectors.
import { Appearance, DIALOGUE, Document, roleOf, topicOf, wordOf } from "./document";
import { addScaled, at, fill, put, raise, sum } from "./vectors";

export let personas = 0;
export let topics = 0;
export let personaBytes: usize = 0;
export let topicBytes: usize = 0;

/** A row for each word: its count in each topic, then as dialogue in each role. */
export let wordTable: usize = 0;
export let wordRows: usize = 0;
/** n[r,p,k], a row for each role and persona. */
export let personaTable: usize = 0;
/** The same counts, a row for each role and topic. */
let transposedTable: usize = 0;

/** The sum of the word table's rows. */
export const topicTotals = memory.data(1024 + 16, 16);
/** 1 / (n[k,·] + V·γ), and 0 in the padding. */
export const inverseTopicTotals = memory.data(1024, 16);
const personaTotalsByRole = memory.data(3 * 1024, 16);

export let gamma: f32 = 0;
/** V·γ */
export let wordSmoothing: f32 = 0;
/** ν for each role, then γ. */
export const smoothing = memory.data(16, 16);

export function makeTables(personaCount: i32, topicCount: i32): void {
  personas = personaCount;
  topics = topicCount;
  personaBytes = ((personas + 3) >> 2) << 4;
  topicBytes = ((topics + 3) >> 2) << 4;
  personaTable = heap.alloc(3 * roleBytes());
  transposedTable = heap.alloc(3 * roleBytes());
  wordTable = heap.alloc(0);
}

export function reserveWords(rows: usize): void {
  wordTable = heap.realloc(wordTable, rows * (topicBytes + 16));
  wordRows = rows;
}

export function setSmoothing(words: i32, wordPrior: f32, agent: f32, patient: f32, attribute: f32): void {
  gamma = wordPrior;
  wordSmoothing = <f32>max(words, 1) * gamma;
  v128.store(smoothing, f32x4(agent, patient, attribute, gamma));
  invertTopicTotals();
}

export function nu(role: i32): f32 {
  return at(smoothing, role);
}

/** A mask of the lanes in the last vector of personas that are padding. */
export function padding(): v128 {
  return i32x4.gt_s(i32x4(0, 1, 2, 3), i32x4.splat((personas - 1) & 3));
}

export function roleBytes(): usize {
  return (personaBytes * topicBytes) >> 2;
}

export function wordCounts(tuple: u32): usize {
  return wordTable + wordOf(tuple) * (topicBytes + 16);
}

export function dialogueColumn(role: i32): i32 {
  return <i32>(topicBytes >> 2) + role;
}

export function topicsOfPersona(role: i32, persona: i32): usize {
  return personaTable + (<usize>role * (personaBytes >> 2) + <usize>persona) * topicBytes;
}

export function personasOfTopic(role: i32, topic: i32): usize {
  return transposedTable + (<usize>role * (topicBytes >> 2) + <usize>topic) * personaBytes;
}

export function personaTotals(role: i32): usize {
  return personaTotalsByRole + ((<usize>role) << 10);
}

export function countForPersona(tuple: u32, persona: i32, step: f32): void {
  const role = roleOf(tuple);
  const topic = topicOf(tuple);
  if (topic === DIALOGUE) return;
  raise(inline.always(topicsOfPersona(role, persona)), topic, step);
  raise(inline.always(personasOfTopic(role, topic)), persona, step);
  raise(personaTotals(role), persona, step);
}

/** The part of `countTuple` that a change of topic needs, for a caller that has the rows in hand. */
export function countInTopic(topic: i32, wordRow: usize, personaRow: usize, personaColumn: usize, step: f32): void {
  raise(wordRow, topic, step);
  raise(personaRow, topic, step);
  raise(personaColumn + <usize>topic * personaBytes, 0, step);
  raise(topicTotals, topic, step);
  put(inverseTopicTotals, topic, 1 / (at(topicTotals, topic) + wordSmoothing));
}

export function countTuple(tuple: u32, persona: i32, step: f32): void {
  const topic = topicOf(tuple);
  const column = topic === DIALOGUE ? dialogueColumn(roleOf(tuple)) : topic;
  raise(inline.always(wordCounts(tuple)), column, step);
  raise(topicTotals, column, step);
  if (topic !== DIALOGUE) put(inverseTopicTotals, topic, 1 / (at(topicTotals, topic) + wordSmoothing));
  inline.always(countForPersona(tuple, persona, step));
}

export function countAppearance(appearance: Appearance, step: f32): void {
  const persona = appearance.persona;
  for (let tuple = appearance.tuples, end = appearance.tuplesEnd; tuple < end; tuple += 4) {
    inline.always(countTuple(load<u32>(tuple), persona, step));
  }
}

export function countDocument(document: Document, step: f32): void {
  for (let appearance = document.first; appearance !== document.end; appearance = appearance.next) {
    countAppearance(appearance, step);
  }
}

/** Brings all else in line after the word table and the persona table were written directly. */
export function deriveTotals(): void {
  const rowBytes = topicBytes + 16;
  fill(topicTotals, f32x4.splat(0), rowBytes);
  for (let word: usize = 0; word < wordRows; word++) addScaled(topicTotals, wordTable + word * rowBytes, 1, rowBytes);
  invertTopicTotals();
  for (let role = 0; role < 3; role++) {
    for (let persona = 0; persona < personas; persona++) {
      const counts = topicsOfPersona(role, persona);
      put(personaTotals(role), persona, sum(counts, topicBytes));
      for (let topic = 0; topic < topics; topic++) put(personasOfTopic(role, topic), persona, at(counts, topic));
    }
  }
}

function invertTopicTotals(): void {
  for (let topic = 0; topic < topics; topic++) {
    put(inverseTopicTotals, topic, 1 / (at(topicTotals, topic) + wordSmoothing));
  }
}

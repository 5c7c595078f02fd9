// EM with the topics summed out, during which the tables hold expected counts. All tuples of one word, role and kind
// of document are one term, so the work that grows with P·K is done once a term, not once a tuple.
import {
  dialogueColumn,
  nu,
  personaBytes,
  personas,
  personaTable,
  personaTotals,
  roleBytes,
  topicBytes,
  topics,
  topicsOfPersona,
  wordCounts,
  wordRows,
  wordTable,
} from "./counts";
import { Document, roleOf } from "./document";
import { beginProduct, endProduct, logEvidence, multiplyBy, normalise, posterior } from "./likelihood";
import { learnPrior, weighPrior } from "./prior";
import { draw } from "./random";
import { emit, phi, weighWord } from "./summed-out";
import { asDialogue, personaShare } from "./topic-conditional";
import { addScaled, at, blend, fill, put, raise } from "./vectors";

/** Followed by its emission and its expected count under each persona, then its expected count in each topic. */
@unmanaged
class Term {
  tuple: u32;
  dialogueCount: f32;

  @inline get emission(): usize {
    return changetype<usize>(this) + 16;
  }

  @inline get personaCounts(): usize {
    return this.emission + personaBytes;
  }

  @inline get topicCounts(): usize {
    return this.emission + 2 * personaBytes;
  }

  @inline get next(): Term {
    return changetype<Term>(this.topicCounts + topicBytes);
  }
}

const ratios = memory.data(1024, 16);
let termIndex: usize = 0;
let firstTerm = changetype<Term>(0);
let endOfTerms = firstTerm;
/** For each cell of the persona table, the factor by which the M step changes it. */
let growth: usize = 0;

function termOf(tuple: u32): Term | null {
  return load<Term | null>(termIndex + ((tuple >> 8) << 2));
}

export function reserveTerms(count: usize): void {
  firstTerm = changetype<Term>(heap.alloc(count * (16 + 2 * personaBytes + topicBytes)));
  endOfTerms = firstTerm;
  termIndex = heap.alloc(wordRows << 5);
  growth = heap.alloc(3 * roleBytes());
}

/** Tuples that are given no term play no part. */
export function addTerm(tuple: u32): void {
  endOfTerms.tuple = tuple;
  store<Term>(termIndex + ((tuple >> 8) << 2), endOfTerms);
  endOfTerms = endOfTerms.next;
}

export function beginExpectation(): void {
  for (let term = firstTerm; term !== endOfTerms; term = term.next) {
    emit(term.tuple, term.emission);
    fill(term.personaCounts, f32x4.splat(0), personaBytes);
  }
}

/** The E step for one document. Returns its log likelihood. */
export function expect(document: Document): f64 {
  let logLikelihood = 0.0;
  for (let appearance = document.first; appearance !== document.end; appearance = appearance.next) {
    const end = appearance.tuplesEnd;
    weighPrior(document, appearance);
    beginProduct();
    for (let tuple = appearance.tuples; tuple < end; tuple += 4) {
      const term = termOf(load<u32>(tuple));
      if (term) multiplyBy(term.emission);
    }
    endProduct();
    normalise();
    logLikelihood += logEvidence();
    for (let tuple = appearance.tuples; tuple < end; tuple += 4) {
      const term = termOf(load<u32>(tuple));
      if (term) inline.always(addScaled(term.personaCounts, posterior, 1, personaBytes));
    }
    learnPrior(appearance, posterior);
    // The Dirichlet model's prior needs the personas of the rest of the cast.
    appearance.persona = draw(posterior, personaBytes);
  }
  return logLikelihood;
}

/** Splits a term's expected counts among the topics: n[p,k] = n[p] · ψ[r,p,k] · φ[k,w] / emission(p). */
function apportion(term: Term): void {
  const role = roleOf(term.tuple);
  const roleGrowth = growth + <usize>role * roleBytes();
  const share = personaShare(term.tuple);
  let allRatios: f32 = 0;
  weighWord(term.tuple);
  for (let persona = 0; persona < personas; persona++) {
    const ratio = at(term.personaCounts, persona) / at(term.emission, persona);
    allRatios += ratio;
    put(ratios, persona, (ratio * share) / (at(personaTotals(role), persona) + <f32>topics * nu(role)));
    inline.always(addScaled(roleGrowth + <usize>persona * topicBytes, phi, at(ratios, persona), topicBytes));
  }
  blend(term.topicCounts, topicsOfPersona(role, 0), topicBytes, ratios, personaBytes, nu(role));
  for (let topic = 0; topic < topics; topic++)
    put(term.topicCounts, topic, at(term.topicCounts, topic) * at(phi, topic));
  term.dialogueCount = allRatios * asDialogue(term.tuple);
}

/** The M step. It writes the word table and the persona table, so `deriveTotals` must follow. */
export function maximise(): void {
  memory.fill(growth, 0, 3 * roleBytes());
  for (let term = firstTerm; term !== endOfTerms; term = term.next) apportion(term);
  memory.fill(wordTable, 0, wordRows * (topicBytes + 16));
  for (let term = firstTerm; term !== endOfTerms; term = term.next) {
    addScaled(wordCounts(term.tuple), term.topicCounts, 1, topicBytes);
    raise(wordCounts(term.tuple), dialogueColumn(roleOf(term.tuple)), term.dialogueCount);
  }
  const roleCells = <i32>(roleBytes() >> 2);
  for (let cell = 0; cell < 3 * roleCells; cell++) {
    put(personaTable, cell, (at(personaTable, cell) + nu(cell / roleCells)) * at(growth, cell));
  }
}

import { countForPersona, nu, personaBytes, personasOfTopic, personaTotals, topics } from "./counts";
import { Appearance, DIALOGUE, Document, roleOf, topicOf } from "./document";
import { beginProduct, endProduct, multiplyBy, posterior, replaceProduct } from "./likelihood";
import { weighPrior } from "./prior";
import { draw } from "./random";
import { at, put } from "./vectors";

const TINY_EXPONENT = -512;
const TINY = 2.0 ** -512;

/** The appearance's tuples so far, by role and topic. Each role's total is in the cell that dialogue leaves free. */
const earlier = memory.data(3 * 1024, 16);

function earlierInRole(tuple: u32): usize {
  return earlier + ((<usize>roleOf(tuple)) << 10);
}

/**
 * The exact conditional given the topics, in which each tuple j raises the counts for those after it:
 * P(p) ∝ prior(p) · Π_j (n[r_j,p,z_j] + ν + earlier[r_j,z_j]) / (n[r_j,p,·] + K·ν + earlier[r_j,·])
 * The appearance stays in the counts, since most keep their persona. That persona's product is worked out apart.
 */
function weighGivenTopics(appearance: Appearance): void {
  const present = appearance.persona;
  let presentProduct = 1.0;
  let presentExponent = 0;
  beginProduct();
  for (let address = appearance.tuples, end = appearance.tuplesEnd; address < end; address += 4) {
    const tuple = load<u32>(address);
    const role = roleOf(tuple);
    const topic = topicOf(tuple);
    if (topic === DIALOGUE) continue;
    const counts = inline.always(personasOfTopic(role, topic));
    const inTopic = at(earlierInRole(tuple), topic);
    const inRole = at(earlierInRole(tuple), DIALOGUE);
    const roleSmoothing = <f32>topics * nu(role);
    inline.always(multiplyBy(counts, nu(role) + inTopic, personaTotals(role), roleSmoothing + inRole));
    presentProduct *=
      (at(counts, present) - 1 - inTopic + nu(role)) / (at(personaTotals(role), present) - 1 - inRole + roleSmoothing);
    if (presentProduct < TINY) {
      presentProduct /= TINY;
      presentExponent += TINY_EXPONENT;
    }
    put(earlierInRole(tuple), topic, inTopic + 1);
    put(earlierInRole(tuple), DIALOGUE, inRole + 1);
  }
  replaceProduct(present, presentProduct, presentExponent);
  endProduct();
}

export function personaStep(document: Document, appearance: Appearance): void {
  weighPrior(document, appearance);
  weighGivenTopics(appearance);
  const former = appearance.persona;
  const persona = draw(posterior, personaBytes);
  appearance.persona = persona;
  for (let address = appearance.tuples, end = appearance.tuplesEnd; address < end; address += 4) {
    const tuple = load<u32>(address);
    put(earlierInRole(tuple), topicOf(tuple), 0);
    put(earlierInRole(tuple), DIALOGUE, 0);
    if (persona === former) continue;
    inline.always(countForPersona(tuple, former, -1));
    inline.always(countForPersona(tuple, persona, 1));
  }
}

import { countForPersona, nu, personaBytes, personasOfTopic, personaTotals, topics } from "./counts";
import { Appearance, DIALOGUE, Document, roleOf, topicOf } from "./document";
import { beginProduct, endProduct, multiplyByShare, posterior } from "./likelihood";
import { weighPrior } from "./prior";
import { draw } from "./random";
import { at, put, raise } from "./vectors";

/** The appearance's tuples so far, by role and topic. Each role's total is in the cell that dialogue leaves free. */
const earlier = memory.data(3 * 1024, 16);

function earlierInRole(tuple: u32): usize {
  return earlier + ((<usize>roleOf(tuple)) << 10);
}

/**
 * The exact conditional given the topics, in which each tuple j raises the counts for those after it:
 * P(p) ∝ prior(p) · Π_j (n[r_j,p,z_j] + ν + earlier[r_j,z_j]) / (n[r_j,p,·] + K·ν + earlier[r_j,·])
 */
export function personaStep(document: Document, appearance: Appearance): void {
  const first = appearance.tuples;
  const end = appearance.tuplesEnd;
  const former = appearance.persona;
  for (let tuple = first; tuple < end; tuple += 4) inline.always(countForPersona(load<u32>(tuple), former, -1));

  weighPrior(document, appearance);
  beginProduct();
  for (let address = first; address < end; address += 4) {
    const tuple = load<u32>(address);
    const role = roleOf(tuple);
    const topic = topicOf(tuple);
    if (topic === DIALOGUE) continue;
    const seen = earlierInRole(tuple);
    const total = <f32>topics * nu(role) + at(seen, DIALOGUE);
    multiplyByShare(
      inline.always(personasOfTopic(role, topic)),
      nu(role) + at(seen, topic),
      personaTotals(role),
      total,
    );
    raise(seen, topic, 1);
    raise(seen, DIALOGUE, 1);
  }
  endProduct();

  const persona = draw(posterior, personaBytes);
  appearance.persona = persona;
  for (let address = first; address < end; address += 4) {
    const tuple = load<u32>(address);
    inline.always(countForPersona(tuple, persona, 1));
    put(earlierInRole(tuple), topicOf(tuple), 0);
    put(earlierInRole(tuple), DIALOGUE, 0);
  }
}

import type { KindName } from "../../schemas/kinds.js";
import { wordsOf } from "../lexicon/word-lists.js";

const NOUNS: Record<KindName, string> = {
  parent: `mother father mom mum mommy mummy mama momma dad daddy papa pop parent stepmother stepfather stepdad stepmom`,
  child: `son daughter child kid stepson stepdaughter`,
  sibling: `brother sister sibling twin sis half-brother half-sister stepbrother stepsister`,
  relative: `uncle aunt auntie nephew niece cousin grandmother grandfather grandma grandpa granny grandparent grandson
    granddaughter grandchild godfather godmother godson goddaughter mother-in-law father-in-law son-in-law
    daughter-in-law brother-in-law sister-in-law relative`,
  spouse: `wife husband spouse bride groom newlywed widow widower ex-wife ex-husband`,
  lover: `girlfriend boyfriend lover fiance fiancee mistress sweetheart date crush flame suitor paramour couple
    ex ex-girlfriend ex-boyfriend ex-lover ex-fiance ex-fiancee`,
  friend: `friend buddy pal roommate flatmate housemate classmate schoolmate mate companion confidant confidante chum
    sidekick cellmate neighbor neighbour ally`,
  enemy: `enemy rival nemesis archenemy arch-enemy archrival arch-rival foe adversary opponent captor kidnapper tormentor`,
  colleague: `colleague coworker co-worker partner associate teammate accomplice comrade crewmate bandmate co-star
    collaborator co-pilot`,
  superior: `boss employer supervisor superior commander captain chief editor master`,
  subordinate: `assistant secretary employee henchman aide deputy servant maid butler valet housekeeper bodyguard
    chauffeur subordinate underling minion lieutenant second-in-command intern slave enforcer`,
  teacher: `teacher mentor tutor professor instructor coach trainer`,
  student: `student pupil apprentice protege protegee disciple trainee`,
};

/** What someone is to another when they are the other's `word`. */
export const kindOfNoun: ReadonlyMap<string, KindName> = new Map(
  Object.entries(NOUNS).flatMap(([kind, nouns]) => wordsOf(nouns).map((noun) => [noun, kind as KindName] as const)),
);

/** A tie that is stated of two people at once: "Ana and Bo are twins". */
export const isMutual = (noun: string): boolean =>
  /^(sibling|spouse|lover|friend|enemy|colleague)$/.test(kindOfNoun.get(noun) ?? "") || noun === "cousin";

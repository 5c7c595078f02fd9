import { wordsOf } from "../../lexicon/word-lists.js";

const ROLES = {
  authority: `boss chief leader head president king queen emperor prince lord duke owner manager director editor producer
    executive chairman governor senator mayor minister warden principal captain commander colonel general admiral major
    don kingpin tycoon millionaire billionaire wealthy powerful ceo founder publisher`,
  service: `assistant secretary maid servant butler valet housekeeper nanny governess driver chauffeur bodyguard aide clerk
    intern apprentice rookie deputy henchman employee slave cadet private ensign`,
  young: "boy girl kid child young little teenage teenager teen student schoolgirl schoolboy baby orphan youngest",
  old: "old elderly aging ageing retired widow widower veteran aged",
  law: "cop police detective officer sheriff inspector agent sergeant det marshal investigator constable fbi",
  forces:
    "soldier lieutenant sergeant corporal private captain colonel major general commander admiral pilot marine ensign",
  crime:
    "gangster criminal thief killer mobster dealer assassin hitman terrorist outlaw robber convict thug evil corrupt",
  medicine: "doctor dr nurse surgeon physician psychiatrist therapist psychologist",
  learning: "teacher professor scientist researcher scholar engineer coach",
  bar: "lawyer attorney prosecutor judge counsel",
  press: "reporter journalist editor photographer anchor",
  stage: "actor actress singer musician dancer writer producer director artist star",
};

const rolesByWord = new Map<string, string[]>();
for (const [role, words] of Object.entries(ROLES)) {
  for (const word of wordsOf(words)) rolesByWord.set(word, [...(rolesByWord.get(word) ?? []), role]);
}

/** The walks of life that someone's titles and descriptions point to. Two of one walk are often colleagues. */
export const rolesOf = (words: readonly string[]): Set<string> =>
  new Set(words.flatMap((word) => rolesByWord.get(word) ?? []));

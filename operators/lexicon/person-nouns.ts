import type { Word } from "../parser/sentence.js";
import { byGender, wordSet } from "./word-lists.js";

/** Nouns that name someone by their tie to another: whose they are is part of who they are. */
export const relationNouns = byGender({
  F: `mother mom mum mommy wife daughter sister aunt niece grandmother grandma granddaughter girlfriend fiancee fiancée
    stepmother stepdaughter stepsister godmother mistress widow bride ex-wife ex-girlfriend half-sister mother-in-law
    sister-in-law daughter-in-law`,
  M: `father dad daddy husband son brother uncle nephew grandfather grandpa grandson boyfriend fiance fiancé stepfather stepson
    stepbrother godfather godson groom ex-husband ex-boyfriend half-brother father-in-law brother-in-law son-in-law
    henchman`,
  either: `friend cousin parent child sibling twin spouse partner lover boss neighbor neighbour roommate colleague
    classmate coworker co-worker assistant employer employee mentor rival companion sidekick accomplice associate
    guardian ward protege protégé apprentice client sweetheart buddy pal aide superior nemesis suitor admirer confidant`,
});

/** Singular nouns for one person. */
export const personNouns = new Map([
  ...relationNouns,
  ...byGender({
    F: `woman girl lady female queen princess empress duchess countess baroness actress waitress hostess stewardess
      heiress governess maid housemaid barmaid nun witch sorceress priestess goddess heroine housewife landlady
      schoolgirl showgirl policewoman businesswoman saleswoman crewwoman spinster matriarch matron midwife ballerina
      seamstress headmistress nanny prostitute whore hooker courtesan madam mermaid maiden blonde brunette`,
    M: `man boy guy gentleman male lad fellow king prince emperor duke count baron earl lord sultan knight monk priest
      friar wizard sorcerer waiter butler valet bellboy busboy cowboy playboy schoolboy bachelor widower patriarch
      landlord headmaster policeman patrolman businessman salesman fisherman fireman postman mailman milkman doorman
      barman gunman hitman conman foreman workman watchman handyman chairman congressman nobleman clergyman lawman
      seaman madman horseman swordsman huntsman frenchman englishman irishman helmsman cameraman pimp`,
    either: `person extra stranger teenager teen kid baby infant youth youngster adult elder orphan visitor guest customer
      passenger passer-by passerby bystander onlooker tourist traveler traveller resident villager citizen local native
      narrator announcer protagonist hero villain victim witness suspect survivor hostage prisoner inmate convict
      captive slave servant fugitive refugee immigrant beggar tramp drifter hermit drunk addict patient student pupil
      graduate teacher schoolteacher tutor instructor professor principal dean scholar scientist researcher inventor
      engineer technician mechanic architect archaeologist physicist chemist biologist physiologist doctor physician
      surgeon nurse medic paramedic orderly dentist psychiatrist psychologist therapist counselor counsellor coroner
      veterinarian pharmacist lawyer attorney prosecutor solicitor barrister judge magistrate juror bailiff clerk
      secretary receptionist accountant banker broker manager director executive owner proprietor president governor
      mayor senator minister politician ambassador diplomat chancellor official administrator mediator envoy leader
      chief chieftain ruler dictator warlord commander captain lieutenant sergeant corporal colonel major general
      admiral ensign cadet officer soldier trooper marine sailor pilot navigator astronaut crewman recruit veteran
      warrior guard bodyguard sentry warden jailer sheriff deputy marshal constable inspector detective investigator
      cop commissioner superintendent agent spy informant operative assassin killer murderer kidnapper thief robber
      burglar bandit outlaw pirate smuggler gangster mobster thug hoodlum crook criminal ruffian bully attacker
      assailant intruder stalker rapist terrorist rebel mercenary sniper gunslinger gunfighter gambler dealer hunter
      farmer rancher shepherd peasant miner worker laborer labourer gardener janitor custodian caretaker housekeeper
      babysitter cook chef baker butcher barber tailor carpenter blacksmith plumber merchant trader vendor shopkeeper
      storekeeper innkeeper bartender cashier teller attendant porter steward usher croupier driver chauffeur cabbie
      trucker conductor dispatcher operator messenger courier herald guide interpreter reporter journalist editor
      publisher photographer anchor newscaster interviewer host writer author novelist poet playwright screenwriter
      painter artist sculptor musician singer pianist composer dancer actor comedian comic clown juggler magician
      performer entertainer producer filmmaker coach trainer athlete boxer wrestler referee preacher pastor reverend
      vicar rabbi bishop missionary prophet psychic librarian millionaire billionaire tycoon socialite aristocrat heir
      supervisor adviser advisor stripper alien humanoid footman executioner jailor optometrist pacifist ronin samurai racketeer bootlegger
      industrialist entrepreneur explorer adventurer aviator jockey designer stowaway activist cyborg android robot ghost vampire demon monster creature`,
  }),
]);

/** Whether a noun can say what a person is, by this list or by the tagger. It screens out many wrong parses. */
export const describesPerson = ({ lemma, person }: Pick<Word, "lemma" | "person">): boolean =>
  person > 0.3 || personNouns.has(lemma.toLowerCase());

/** Speaker labels that stand for no one character. */
export const crowdLabels = wordSet(
  "all both everyone everybody together others various crowd audience crew voices group several many omnes int ext",
);

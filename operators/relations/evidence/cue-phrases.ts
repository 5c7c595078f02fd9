import { groupBy } from "../../lists.js";

const listed = (phrases: Record<string, string>): Array<[phrase: string, cue: string]> =>
  Object.entries(phrases).flatMap(([cue, list]) =>
    list.split(",").map((phrase): [string, string] => [phrase.trim(), cue]),
  );

// A few thousand labelled pairs cannot teach each rare phrase, so phrases of one meaning are also counted as one cue.

const SPOKEN = listed({
  love: `i love you, love you too, in love with you, do you love me, you love me, i loved you, i adore you, my love,
    love of my life, crazy about you`,
  courtship: `kiss me, kiss you, kissed me, kissed you, we kissed, make love, made love, making love, sleep with me,
    sleep with you, slept with you, we slept together, have sex, had sex, be with you, be with me, our relationship,
    this relationship, our first date, go out with me, ask you out, you're beautiful, you're so beautiful,
    you look beautiful, hold me, come to bed, back to bed, you and me, about us, we're together,
    we're dating, we started dating, feelings for you, feel about you, feel about me, move in together, live together,
    see you again, miss you, missed you, romantic, sexy`,
  marriage: `marry me, marry you, married you, married me, we're married, we got married, we were married, we get married,
    we're getting married, our marriage, this marriage, our wedding, our anniversary, our honeymoon, your wife,
    your husband, divorce`,
  household: `our son, our daughter, our child, our children, our kids, our baby, the kids, the children, the baby,
    our house, our home, our bed, our life, our lives, our family, our money, come home, coming home`,
  parting: `break up, breaking up, broke up, broken up, it's over, we're through, we're done, leaving you, leave me,
    left me, can't do this, cheated on, don't love you, don't love me, this isn't working, just friends, just be friends,
    still be friends, when we were together, we dated, we were going out, we were dating`,
  elsewhere: `your girlfriend, your boyfriend, my girlfriend, my boyfriend, my wife, my husband, ask her out, ask him out,
    your date, my date, have a date, love her, love him, like her, like him, call her, talk to her, tell her, with her`,
  parents: `mom and dad, mum and dad, our parents, our mother, our father, our mom, our dad, dad's, mom's, dad was,
    mom was, dad said, mom said, dad would, mom would, tell mom, tell dad, when we were kids, big brother,
    little brother, big sister, little sister`,
  upbringing: `your mother, your father, your mom, your dad, your room, your homework, young lady, young man, grounded,
    raised you, proud of you, your brother, your sister, go to bed, bedtime, when you were little, your age, grow up`,
  friendship: `best friend, my friend, we're friends, your friend, old friend, good friend, hang out, you guys, dude, buddy,
    pal, bro`,
  work: `office, offices, meeting, meetings, conference, report, reports, client, clients, the case, this case, the job,
    at work, company, corporate, contract, department, assignment, schedule, budget, sales, customer, customers, memo,
    file, files, desk, boss, manager, management, employee, employees, staff, coworker, coworkers, colleague, colleagues,
    branch, project, promotion, salary, fired, hired, hire, deadline, paperwork, presentation, committee, council,
    campaign, policy, patient, patients, symptoms, diagnosis, surgery, treatment, lab, tests, suspect, victim, evidence,
    warrant, witness, investigation, mission, crew, duty, headquarters, our team, the team, workplace`,
  leisure: `apartment, dinner, breakfast, roommate, coffee, movie, movies, bed, bedroom, couch, kitchen, shower, bathroom,
    date, dates, dating, girlfriend, boyfriend, wedding, restaurant, pizza, beer, wine, vacation, neighbor, laundry,
    shopping, sleep, tonight, mom, dad, mother, father, parents, sister, brother`,
  command: `that's an order, you're fired, dismissed, get me, i want you to, i need you to, report to, in my office,
    work for me, good work, carry on, keep me posted, see to it, get back to work, your orders`,
  deference: `yes sir, no sir, aye sir, yes ma'am, right away, as you wish, permission to, with respect, all due respect,
    work for you, you wanted to see, i quit, very good sir`,
  lesson: `lesson, teach you, teach me, taught me, taught you, practice, class, training, concentrate, you must learn`,
  threat: `kill you, kill me, you killed, you're dead, you will die, gonna die, destroy you, let her go, let him go,
    let me go, drop it, drop the gun, under arrest, you'll pay, surrender, hurt you, you murdered, revenge, get away with`,
  anger: `i hate you, shut up, get out, go away, leave me alone, how dare you, how could you, fuck you, screw you,
    go to hell, damn you, you lied, liar, don't touch me, stay away, get away from me, son of a bitch, bastard, asshole,
    idiot, disgusting, pathetic, your fault, sick of, wrong with you, don't you dare, never forgive, betrayed,
    don't trust you, mad at, so angry`,
  kindness: `thank you, thanks, so sweet, so happy, happy for you, i'm glad, proud of you, you're the best, i trust you,
    are you okay, are you all right, you okay, don't worry, it's okay, take care, here for you, wonderful,
    i appreciate, congratulations, good to see you, care about you`,
  stranger: `nice to meet you, pleased to meet you, can i help you, may i help you, what's your name, my name is,
    who are you, excuse me, how do you do`,
});

const ADDRESSED = listed({
  parent: "mom, mum, mommy, mummy, mama, momma, ma, mother, dad, daddy, papa, pa, pop, pops, poppa, da, father",
  elder: "uncle, aunt, grandma, grandpa, granny, grandfather, grandmother, gran, nan, nana, gramps, granddad, grandad",
  youngster: "son, kid, kiddo, boy, child, lad, sonny, champ, sport, pumpkin, missy, daughter",
  endearment: "honey, hon, sweetie, sweetheart, darling, darlin, dear, dearest, babe, baby, love, sugar, angel, doll",
  comrade: "man, dude, buddy, pal, mate, bro, chum, friend, partner, girl",
  sibling: "sis, sister, brother",
  deference:
    "sir, ma'am, maam, madam, boss, chief, master, lord, milord, milady, sire, majesty, highness, grace, excellency",
  rank: "captain, colonel, general, admiral, commander, major, president, senator, governor, sheriff, skipper",
  lowRank: "lieutenant, sergeant, corporal, private, ensign, soldier, officer, agent, detective, deputy, cadet",
  formal: "mr, mrs, ms, miss, dr, professor",
  insult: `idiot, moron, fool, asshole, jerk, stupid, dummy, prick, motherfucker, fucker, scum, coward, traitor, liar, pig,
    freak, loser, punk, bitch, bastard`,
});

const DONE = listed({
  intimacy: `kiss, make love, have sex, sleep with, sleep, seduce, caress, undress, make out, spend night, straddle, nuzzle,
    snuggle, cuddle, have affair, begin affair, consummate`,
  romance: `love, love with, fall love, fall for, fall with, date, flirt, attract, woo, court, propose, engage to,
    begin relationship, have relationship, start relationship, develop feeling, have feeling, have crush, confess love,
    declare love, profess love, infatuate, smite, break up, dump, elope, ask out, go out, dance, cheat on`,
  marriage: "marry, married, wed, divorce, remarry",
  affection: `hug, embrace, comfort, console, hold, take hand, hold hand, squeeze hand, stroke, smile, reconcile, forgive,
    thank, put arm, cradle, tuck, reunite`,
  help: "help, befriend, rescue, save, protect, join, accompany, confide, become friend, bond, encourage, support, visit",
  violence: `kill, shoot, stab, murder, attack, fight, punch, strangle, torture, kidnap, capture, defeat, beat, kick, aim,
    point gun, fire at, choke, slam, ambush, abduct, rape, wound, battle, tackle, lunge, knock`,
  hostility: `threaten, betray, blackmail, chase, pursue, arrest, frame, taunt, hate, accuse, confront, escape, glare,
    humiliate, bully, insult, hunt, interrogate, slap, argue, blame, yell`,
  authority:
    "order, hire, fire, assign, send, promote, recruit, instruct, employ, summon, dispatch, reprimand, suspend",
  service: "work for, report to, serve, assist, salute, bow",
  teamwork: "work with, work, team, partner, investigate, plan, exchange look, exchange glance",
  teaching: "teach, train, mentor, coach, tutor",
});

const spokenByFirstWord = groupBy(
  SPOKEN.map(([phrase, cue]) => ({ words: phrase.split(" "), cue })),
  ({ words }) => words[0]!,
);

/** From 0 to 8: how much more some talk is of work than of home and leisure. */
export const settingOf = (work: number, leisure: number): number =>
  Math.max(0, Math.min(8, Math.round(4 + 1.5 * Math.log2((work + 3) / (leisure + 3)))));

/** The cues of the phrases in a speech, given as words in lower case. */
export function spokenCues(words: readonly string[]): string[] {
  const cues: string[] = [];
  words.forEach((first, start) => {
    for (const phrase of spokenByFirstWord.get(first) ?? []) {
      if (phrase.words.every((word, offset) => words[start + offset] === word)) cues.push(phrase.cue);
    }
  });
  return cues;
}

export const cueOfAddress: ReadonlyMap<string, string> = new Map(ADDRESSED);

const cueOfPhrase = new Map(DONE);

/** By the longest opening of the phrase that is known: "have affair with", "kiss cheek". */
export function cueOfAction(phrase: string): string | undefined {
  const [verb, second] = phrase.split(" ") as [string, string?];
  return cueOfPhrase.get(`${verb} ${second}`) ?? cueOfPhrase.get(verb);
}

// Plots are full of irregular forms that reviews and news lack. Each entry is a lemma and then its forms.
const VERBS = `
  arise arose arisen, awake awoke awoken, bear bore borne, beat beat beaten, befall befell befallen, beget begot begotten,
  behold beheld, bend bent, beseech besought, bid bade bid, bind bound, bite bit bitten, bleed bled, blow blew blown,
  breed bred, burn burnt, burst burst, cling clung, creep crept, deal dealt, dig dug, dive dove, draw drew drawn,
  dream dreamt, drink drank drunk, dwell dwelt, feed fed, fight fought, flee fled, fling flung, fly flew flown,
  forbid forbade forbidden, foresee foresaw foreseen, foretell foretold, forgive forgave forgiven, forsake forsook forsaken,
  freeze froze frozen, grind ground, hang hung, hide hid hidden, kneel knelt, lay laid, leap leapt, learn learnt, lend lent, light lit,
  mislead misled, mistake mistook mistaken, misunderstand misunderstood, overcome overcame, overhear overheard,
  oversee oversaw overseen, overtake overtook overtaken, overthrow overthrew overthrown, plead pled, rebuild rebuilt,
  repay repaid, rewrite rewrote rewritten, ride rode ridden, ring rang rung, rise rose risen,
  sever severed, strew strewn, waylay waylaid, seek sought, sew sewn, shake shook shaken,
  shed shed, shine shone, shoot shot, shrink shrank shrunk, sing sang sung, sink sank sunk sunken, slay slew slain, sleep slept,
  slide slid, sling slung, smite smote smitten, sneak snuck, speed sped, spin spun, spit spat, spring sprang sprung,
  steal stole stolen, sting stung, stink stank, stride strode, strike struck stricken, string strung, strive strove,
  swear swore sworn, sweep swept, swim swam swum, swing swung, tear tore torn, tread trod trodden, undergo underwent undergone,
  undertake undertook undertaken, undo undid undone, uphold upheld, wake woke woken, wear wore worn, weave wove woven,
  wed wed, weep wept, wind wound, withdraw withdrew withdrawn, withhold withheld, withstand withstood, wring wrung`;
const NOUNS = `
  calf calves, dwarf dwarves, elf elves, goose geese, knife knives, leaf leaves, mouse mice, ox oxen, series series, thief thieves, tooth teeth,
  werewolf werewolves, wife wives, wolf wolves`;

/** Regular verbs whose last e the spelling rules would not put back: "lunged" is not of "lung". */
const ENDING_IN_E = `
  adore bathe cite deplore dye excite eye ignite implore incite lunge persevere range recite reunite revere taste
  tiptoe unite untie waste`;

function formsKeepingE(lemma: string): [string, string][] {
  // "Dyeing" keeps its e, since "dying" is of "die".
  const stem = lemma.replace(/ie$/, "y").replace(/(?<![oy])e$/, "");
  const forms = { VBZ: `${lemma}s`, VBD: `${lemma}d`, VBN: `${lemma}d`, VBG: `${stem}ing` };
  return Object.entries(forms).map(([fineTag, form]) => [`${fineTag} ${form}`, lemma]);
}

function exceptionsOf(list: string, fineTags: string[]): [string, string][] {
  return list.split(",").flatMap((entry) => {
    const [lemma = "", ...forms] = entry.trim().split(" ");
    return fineTags.flatMap((fineTag) => forms.map((form): [string, string] => [`${fineTag} ${form}`, lemma]));
  });
}

export const irregularWords = Object.fromEntries([
  ...exceptionsOf(VERBS, ["VBD", "VBN"]),
  ...exceptionsOf(NOUNS, ["NNS"]),
  ...ENDING_IN_E.trim().split(/\s+/).flatMap(formsKeepingE),
]);

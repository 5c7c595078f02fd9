import { wordsOf } from "../../lexicon/word-lists.js";

/** Each entry is a neutral word, then the gendered ones that it stands for. */
const ENTRIES = `parent mother father mom mum mommy mummy dad daddy mama papa, spouse wife husband, child son daughter,
  sibling brother sister half-brother half-sister, person man woman lady gentleman guy male female fellow,
  people men women ladies gentlemen guys, kid boy girl lad lass schoolboy schoolgirl, kids boys girls,
  lover boyfriend girlfriend mistress, ex-lover ex-boyfriend ex-girlfriend, ex-spouse ex-husband ex-wife,
  betrothed fiance fiancé fiancee fiancée bride groom, widowed widow widower, unmarried bachelor spinster,
  relative uncle aunt nephew niece, grandparent grandfather grandmother grandpa grandma,
  grandchild grandson granddaughter, stepparent stepfather stepmother, stepchild stepson stepdaughter,
  stepsibling stepbrother stepsister, parent-in-law father-in-law mother-in-law, child-in-law son-in-law daughter-in-law,
  sibling-in-law brother-in-law sister-in-law, godparent godfather godmother, monarch king queen emperor empress,
  royal prince princess, noble lord duke duchess countess baron baroness, actor actress, server waiter waitress,
  host hostess, attendant steward stewardess, heir heiress, hero heroine, sorcerer sorceress witch wizard,
  cleric priest priestess monk nun, homemaker housewife, landlord landlady, principal headmaster headmistress,
  officer policeman policewoman, executive businessman businesswoman, salesperson salesman saleswoman,
  elder patriarch matriarch, servant maid housemaid manservant, attractive beautiful handsome pretty,
  parents mothers fathers, spouses wives husbands, children sons daughters, siblings brothers sisters,
  lovers boyfriends girlfriends, they he she, them him, their his her, theirs hers, themself himself herself, they're he's she's, they'll he'll she'll,
  they'd he'd she'd, sir ma'am madam, mx mr mrs ms`;

const NEUTRAL = new Map(
  ENTRIES.split(",")
    .map(wordsOf)
    .flatMap(([neutral, ...gendered]) => gendered.map((word) => [word, neutral!])),
);

/** So that a persona is never a way of telling women from men. */
export const neutralWord = (word: string): string => NEUTRAL.get(word) ?? word;

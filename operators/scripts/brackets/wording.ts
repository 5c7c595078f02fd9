// Brackets hold directions, and also translated or signed speech. Their words mostly tell which.
import { wordSet } from "../../lexicon/word-lists.js";
import { isUpperCase } from "../lines.js";
import { isLanguage, isSound } from "./sounds.js";

const OPENS_SENTENCE = /^[\s"“'‘.…¿¡–—-]{0,9}\p{Lu}/u;
const ENDS_SENTENCE = /[.!?…–—-][\s"”'’]{0,3}$/;
const INNER_QUOTATION = /(?<=\S )(?:["“][^"“”]{1,500}["”]|['‘].{1,500}['’](?!\p{L}))|["“][^"“”]{1,500}["”](?= \p{L})/gu;
const FIRST_OR_SECOND_PERSON = /\b(?:I|[Mm][ey]|[Yy]our?s?|YOUR?)\b(?![.-]\w)/;
/** What a direction, which is in the third person and the present tense, has no use for. */
const COLLOQUIAL =
  /\b(?:we|us|our|please|(?:it|that|there|here|what|who|let)['’]s|\w{2,6}n['’]t|\w{2,5}['’](?:ll|re|ve)|will|shall|must|was|were)\b|^(?:the \w+|it|this|that) (?:is|are|has|have) (?!\w+ing\b)/i;
const SUBJECT_AND_VERB =
  /^(?:(?:The|An?|His|Her) \p{L}+|\p{Lu}\p{L}*(?: \p{Lu}\p{L}+)?)(?: \w+ly)? (\p{Ll}+(?:s|ing)|and \p{Lu})(?![\p{Lu}'’])/u;
const NOTE = /^\W*(?:alt|(?:\S+ ){0,2}note)\b|\b(?:we (?:\w+ )?(?:see|hear|cut)|inaudible|lyrics)\b|[♪♫]/i;
const TRANSLATION =
  /\b(?:sub(?:title[sd]?)?|translat(?:ed|ion)|sign language|[AB]SL)\b|^\W*(?:\w+ )?(?:sign(?:s|ed|ing)|meaning)\b/i;
const IN_A_LANGUAGE = /\b(?:[Ii]n|[Ss]peak(?:s|ing)) \p{Lu}\p{Ll}+(?!['’\p{L}])/u;
const INTRODUCTION = /^([^:"“]{3,60}?)(?::\s*|,? (?=["“]))/;

/** Interjections, and the verbs that orders begin with. */
const openers = wordSet(`yes yeah okay ok oh ah hey hi hello goodbye bye thank thanks sorry welcome well never
  be come go get stop let look wait take give stay tell put keep run help drop bring move listen sit follow shut
  hurry kill find call leave try show forgive`);
const uninflected = wordSet(`his this its us as perhaps always sometimes unless besides nothing something everything
  anything sing king morning evening darling only really exactly absolutely certainly probably obviously finally actually
  need indeed`);
/** The word after one of these may be a plural, or the verb of a remark. */
const noSubjects =
  wordSet(`our my your this that these those it nobody now no all some many more good bad just two three
  four five six seven eight nine ten twenty`);
const opensDirection = wordSet("to into off over through aside re as enter exit exeunt");
/** People say these of each other, and directions do not. */
const statives = wordSet("is was has does knows wants needs says likes loves hates means belongs");

const wordsOf = (text: string) => text.slice(0, 100).match(/[\p{L}'’]+/gu) ?? [];

const firstWord = (text: string) => wordsOf(text)[0]?.toLowerCase() ?? "";

const isSentence = (text: string) => ENDS_SENTENCE.test(text.slice(-4));

const isQuestion = (text: string) => text.slice(-4).includes("?");

export const isPersonal = (text: string): boolean => FIRST_OR_SECOND_PERSON.test(text.replace(INNER_QUOTATION, ""));

/** As "He leaves.", "The door opens." and "Mara and Ivo wait." do. */
export function narrates(text: string): boolean {
  const [opening, verb = ""] = SUBJECT_AND_VERB.exec(text) ?? [];
  const first = firstWord(text);
  if (!opening || openers.has(first) || noSubjects.has(first) || statives.has(verb) || uninflected.has(verb))
    return false;
  return verb.startsWith("and ") || (!verb.endsWith("ss") && !/^\p{L}/u.test(text.slice(opening.length)));
}

/** Whether words say "I" or "you", ask, or give an order. */
export const addresses = (text: string): boolean =>
  isPersonal(text) || isQuestion(text) || openers.has(firstWord(text)) || /^\W*no\s?(?:[,!]|\.$)/i.test(text);

/** As "softly", "Nods.", "To Ivo." and "He leaves." are. */
export function isDirection(text: string): boolean {
  if (!OPENS_SENTENCE.test(text) || (NOTE.test(text) && !isQuestion(text))) return true;
  const first = firstWord(text);
  const isInflected = /[^s'’]s$|\w{2}ing$|\w{3}(?:ly|ed)$/.test(first) && !uninflected.has(first);
  // A name may end as a verb does: "James, I am here."
  if (addresses(text)) return isInflected && /^\W*\p{L}+ (?:[-–—]|to |that )/u.test(text) && !openers.has(first);
  const words = wordsOf(text);
  return isInflected || opensDirection.has(first) || (words.length < 3 && words.some(isSound)) || narrates(text);
}

/** Whether words are written as a sentence that is no direction. */
export const mayBeSpeech = (text: string): boolean => isSentence(text) && !isUpperCase(text) && !isDirection(text);

/** Whether words are plainly said to someone. */
export function isSpeech(text: string): boolean {
  if (isDirection(text)) return false;
  if (!isSentence(text)) return isPersonal(text) && / \p{Ll}/u.test(text);
  if (addresses(text) || (!isUpperCase(text) && text.includes("!"))) return true;
  return COLLOQUIAL.test(text) && !/^(?:he|she|they|there)$/.test(firstWord(text));
}

/** As "in French", "Korean; to Lee", "subtitled" and "signing" do. */
export const announcesTranslation = (text: string): boolean =>
  text.length < 80 && (TRANSLATION.test(text) || IN_A_LANGUAGE.test(text) || isLanguage(firstWord(text)));

/** Where the speech begins in "Subtitle: Come in." or "in Greek: Come in.", or else 0. */
export function translationStart(text: string): number {
  const [opening, introduction] = INTRODUCTION.exec(text) ?? [];
  if (!opening || !announcesTranslation(introduction!)) return 0;
  const words = text.slice(opening.length);
  return (OPENS_SENTENCE.test(words) && isSentence(words)) || isSpeech(words) ? opening.length : 0;
}

/** Whether brackets hold speech, by their own words alone. */
export const holdsSpeech = (text: string): boolean => translationStart(text) > 0 || isSpeech(text);

// Captions for the deaf put speaker identifiers and sounds in the same brackets: [Orla], [door slams], [Orla sighs].
import { givenNames } from "../../lexicon/given-names.js";
import { crowdLabels, personNouns } from "../../lexicon/person-nouns.js";
import { titles } from "../../lexicon/titles.js";
import { wordSet } from "../../lexicon/word-lists.js";
import { isEvent, isSound } from "../brackets/sounds.js";
import { styleOf } from "../labels.js";
import { isUpperCase } from "../lines.js";
import { nameKey } from "../speakers.js";

/** What a few words in brackets, or before a colon, are about. */
export interface Identifier {
  /** Without the manner, the medium or the sound that follows it. */
  subject: string;
  /** What the subject is heard to do, as in "chuckles". */
  act: string;
  /** A `role` is a person by its noun, a `name` by a given name or a title, and a `word` may be a name or a sound. */
  type: "role" | "name" | "word" | "sound";
}

const QUALIFIER =
  /\s*(?:[,:;(]| [-–—] |(?:^| )(?:on|over|in|via|through|to|from|with|as|at|off|outside|inside|under)(?: |$))/i;
const LIKE_A_MANNER = /\p{L}{3}(?:ing|ly|ed)$/iu;
/** As in SCOFFS and CLEARS, but also in JAMES. */
const LIKE_A_VERB = /[^su'’]s$/i;
const SPEAKS = /^(?:speak|say|shout|yell|whisper|call|scream|read|narrat|continu|mutter|murmur|mumbl|sing|repl)/i;
const VOCAL =
  /^(?:chuckl|laugh|sigh|scoff|gasp|giggl|snicker|stammer|stutter|grunt|sob|cough|sniffl|[ie][nx]hal|clear|yawn)(?:e?s|b?ing)\b/i;
const VOICE = /^(?:(?:fe)?male|automated|computer(?:i[sz]ed)?|recorded|electronic|robotic|.+['’]s) voice$/i;

const speakingThings = wordSet(
  "computer radio tv television pa recording voicemail dispatch intercom gps speaker caller",
);
const groups = wordSet("men women boys girls kids children students soldiers guards people chorus choir");

const plain = (word: string) => word.toLowerCase().replace(/\.$/, "");

const isRole = (word: string) =>
  [personNouns, crowdLabels, groups, speakingThings].some((list) => list.has(plain(word)));

export const isLikeAVerb = (word: string): boolean => LIKE_A_VERB.test(word);

/** In capitals JONES looks like a verb, so after a title only a known sound is one. */
function opensAct(word: string, before: string): boolean {
  if (/^\p{Lu}.*\p{Ll}/u.test(word) ? !isEvent(word) : isRole(word) || word.toLowerCase() === "and") return false;
  if (!isUpperCase(word)) return isEvent(word) || LIKE_A_VERB.test(word) || LIKE_A_MANNER.test(word);
  const isSurname = titles.has(plain(before)) || givenNames.has(plain(word));
  const isInflected = /\w{4}ING$/.test(word) || (/(?:ING|LY|[^AEIOUS]S|[GFZLH]ES)$/.test(word) && isRole(before));
  return (
    isEvent(word) ||
    (SPEAKS.test(word) && /(?:S|ING)$/.test(word) && !isSurname) ||
    VOCAL.test(word) ||
    (isInflected && !isSurname)
  );
}

function typeOf(subject: string, words: readonly string[]): Identifier["type"] {
  const lettered = words.filter((word) => /\p{L}/u.test(word));
  const [first, last] = [lettered[0], lettered.at(-1)];
  if (!first || !last || lettered.length > 5 || /["“”♪!?]|^(?:he|she|they|it|no|the other)\b/i.test(subject))
    return "sound";
  if (isRole(last) || VOICE.test(subject))
    return LIKE_A_MANNER.test(first) && first !== last && isSound(first) ? "sound" : "role";
  const isName = givenNames.has(plain(first)) || titles.has(plain(first));
  if (isName && !isSound(first) && (styleOf(subject) !== "loose" || first === last)) return "name";
  return lettered.some(isSound) || LIKE_A_MANNER.test(first) || (styleOf(subject) === "loose" && first !== last)
    ? "sound"
    : "word";
}

export function identifierIn(text: string): Identifier {
  const words = text.trim().split(QUALIFIER)[0]!.split(/\s+/);
  const verb = words.findIndex((word, index) => index > 0 && opensAct(word, words[index - 1]!));
  const act = verb < 0 ? "" : words.splice(verb).join(" ");
  const subject = words.join(" ");
  return { subject, act, type: typeOf(subject, words) };
}

/** Whether the subject makes a sound that only a person makes. */
export const isVocal = ({ act }: Identifier): boolean => VOCAL.test(act) || SPEAKS.test(act);

/** Whether what follows the identifier is its subject's speech. A baby that cries does not say the next line. */
export const announcesSpeech = ({ type, act }: Identifier): boolean =>
  type !== "role" || act === "" || SPEAKS.test(act);

/** As in "TOBIN SCOFFS", where capitals hide which words are the name, and the name is known from elsewhere. */
export function withKnownSubject(identifier: Identifier, known: ReadonlySet<string>): Identifier {
  const words = identifier.subject.split(" ");
  const verb = words.findIndex((word, index) => index > 0 && (LIKE_A_VERB.test(word) || LIKE_A_MANNER.test(word)));
  const subject = words.slice(0, verb).join(" ");
  if (known.has(nameKey(identifier.subject)))
    return identifier.type === "role" ? identifier : { ...identifier, type: "name" };
  return verb > 0 && known.has(nameKey(subject))
    ? { subject, act: words.slice(verb).join(" "), type: "name" }
    : identifier;
}

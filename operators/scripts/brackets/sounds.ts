import { wordSet } from "../../lexicon/word-lists.js";

const EVENT =
  /\b(?:(?:open|close|slam|ring|laugh|sigh|gasp|groan|scream|cough|chuckle|beep|buzz|knock|enter|leave|nod|smile|pause|play|cheer|sob|grunt|whisper)(?:e?s|\w?ing)?|closing|chuckling|exits?|exeunt|applause|laughter|music|silence|beat|inaudible|crosstalk|aside)\W?$|^(?:enter|exit|exeunt|he|she|they|we|everyone)\b/i;
const LANGUAGE = /^(?:English|French|German|Italian|Spanish|Russian|Arabic|Hindi|Korean|Mandarin|Latin|\w{3,}ese)$/i;

const sounds =
  wordSet(`thunder static gunshot gunfire explosion thud crash clatter chatter siren alarm bell doorbell horn
  wind rain footsteps click bang splash squelch whistle fanfare growl roar snort sniff yawn moan giggle hum chime
  door phone telephone engine dog sarcastic hoarse weak faint distant loud quiet soft angry nervous indistinct
  unintelligible foreign sotto voiceover narration flashback echo bleep cont'd continues throat breath`);

/** Whether a few words tell of a sound or a movement. */
export const isEvent = (text: string): boolean => EVENT.test(text);

export const isLanguage = (word: string): boolean => LANGUAGE.test(word);

/** Whether a word is a sound, or tells how something sounds. */
export const isSound = (word: string): boolean =>
  isEvent(word) || sounds.has(word.toLowerCase().replace(/\.$/, "")) || isLanguage(word);

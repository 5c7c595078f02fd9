import type { Sentence } from "../parser/sentence.js";
import type { Passage } from "../scripts/script.js";
import { ordinaryCase } from "./names/capitals.js";

/** A speaker's direction that starts with its verb: "(slams the door)", "(laughing)". */
const startsWithVerb =
  /^(?!(?:his|as|pauses|continu\w+|filtering|nothing|something|everything|morning|evening|during|king|ring)\b)[a-z]+(?:[^siu\W]s|sses|(ing))\b/;

function impliedSubject({ type, speaker, text }: Passage, nameWords: ReadonlySet<string>): string {
  if (type !== "action" || !speaker) return "";
  // With a capital, only a participle is told from a name: "(Rising.)", but "(James rises.)".
  const opening = /^[A-Z][a-z]+ing\b/.exec(text)?.[0].toLowerCase();
  const verb = startsWithVerb.exec(opening && !nameWords.has(opening) ? opening : text);
  return verb ? (verb[1] ? "He is " : "He ") : "";
}

const continuing = (prefix: string, text: string) => (prefix ? prefix + text[0]!.toLowerCase() + text.slice(1) : text);

/** Makes the supplied subject the speaker's "I", and gives every word its place in the passage again. */
function withoutPrefix(sentences: Sentence[], length: number): void {
  Object.assign(sentences[0]![0]!, { text: "I", lower: "i" });
  for (const word of sentences.flat()) {
    word.start = Math.max(0, word.start - length);
    word.end = Math.max(0, word.end - length);
  }
}

/**
 * A script's passages as ordinary prose: without shouted capitals, and with a subject for each direction.
 * `restore` fits their parsed sentences to the passages again.
 */
export function proseOf(passages: Passage[], speakers: string[]) {
  const recase = ordinaryCase(speakers);
  const nameWords = new Set(speakers.flatMap((label) => label.toLowerCase().split(" ")));
  const prefixes = passages.map((passage) => impliedSubject(passage, nameWords));
  return {
    texts: passages.map(({ text }, index) => continuing(prefixes[index]!, recase(text))),
    restore(parsed: Sentence[][]): Sentence[][] {
      prefixes.forEach((prefix, index) => prefix && withoutPrefix(parsed[index]!, prefix.length));
      return parsed;
    },
  };
}

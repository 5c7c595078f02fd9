import { plainForm } from "./lexicon.js";

/** Stems that have usually lost an e: "avenging", "startled", "eloped". */
const LOST_E =
  /([cuvz]|[^n]g|[ae]ng|[^s]s|[^aeiourlw]l|([^aeiou]|qu)([aiou][bdklmp]|[aiu][nr]|ed|ut)|[^aeo]at|[ai]th|^ow|^[^aeiou]+[aeiou][^aeiouwxy])$/;

/** Each function gives the possible lemmas of a word, likeliest first. */
function withoutS(form: string): string[] {
  const [short, long] = [form.slice(0, -2), form.slice(0, -1)];
  if (form.endsWith("men")) return [`${short}an`];
  if (!/[^s']s$/.test(form)) return [form];
  if (/..ies$/.test(form)) return [`${form.slice(0, -3)}y`, long];
  if (/(ss|zz|x|ch|sh|o)es$/.test(form)) return [short, long];
  return form.endsWith("ses") ? [long, short] : [long];
}

/** The tagger may take "asks" for a plain form, of which only the likes of "focus" and "kiss" end in s. */
const withoutStrayS = (form: string): string[] => (/[^aiu]s$/.test(form) ? withoutS(form) : [form]);

function withoutEnding(form: string, ending: RegExp): string[] {
  const stem = form.replace(ending, "");
  if (stem === form || !/[aeiouy]/.test(stem)) return [form];
  if (/^.y$/.test(stem)) return [`${stem[0]}ie`];
  if (/..[^aeiou]i$|^[^aeiou]{2}i$/.test(stem) && !form.endsWith("ing")) return [`${stem.slice(0, -1)}y`];
  if (/[aeiou][^aeiou]+ell$/.test(stem)) return [stem.slice(0, -1), stem];
  if (/(ll|ss|ff|zz|^.(dd|rr|gg))$/.test(stem)) return [stem, stem.slice(0, -1), `${stem}e`];
  if (/([^aeiou])\1$/.test(stem)) return [stem.slice(0, -1), stem];
  return LOST_E.test(stem) || (/[ei]$/.test(stem) && !form.endsWith("ing")) ? [`${stem}e`, stem] : [stem, `${stem}e`];
}

const RULES: Record<string, (form: string) => string[]> = {
  NNS: withoutS,
  VBZ: withoutS,
  VB: withoutStrayS,
  VBP: withoutStrayS,
  VBD: (form) => withoutEnding(form, /ed$/),
  VBN: (form) => withoutEnding(form, /ed$/),
  VBG: (form) => withoutEnding(form, /ing$/),
  JJR: (form) => withoutEnding(form, /er$/),
  JJS: (form) => withoutEnding(form, /est$/),
};

/** Like `plainForm`, but a word keeps its accents. */
export const lemmaForm = (text: string): string =>
  /\p{L}/u.test(text) ? text.toLowerCase().replaceAll("’", "'").replaceAll("\u00ad", "") : plainForm(text) || text;

/** Of the lemmas that a word's spelling allows, the first that is a known word, or else the likeliest. */
export function lemmaOf(
  text: string,
  fineTag: string,
  exceptions: ReadonlyMap<string, string>,
  known: { has(word: string): boolean },
): string {
  if (fineTag.startsWith("NNP")) return text;
  const form = lemmaForm(text);
  const exception = exceptions.get(`${fineTag} ${form}`);
  if (exception !== undefined) return exception;
  const candidates = RULES[fineTag]?.(form) ?? [form];
  return (candidates.length > 1 && candidates.find((lemma) => known.has(lemma))) || candidates[0]!;
}

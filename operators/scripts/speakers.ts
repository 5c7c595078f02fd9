import { squeeze } from "./lines.js";

const BRACKETED = /[([{][^)\]}]*[)\]}]*/g;
const BARE_EXTENSION =
  /[\s,-](?:V[./]?O\.?|O[./]?[SC]\.?|CONT['’]?D\.?|CONT\.|CONTINUED|CONTINUING|VOICE[- ]?OVER|OFF[- ]?SCREEN)$/i;
/** Letters with their accents, which may be full-width, bold or joined, and full-width punctuation. */
const UNUSUAL_FORMS = /[\p{L}\p{M}\uFF01-\uFF5E]+/gu;
const VOICE_OF = /['’]S VOICE$/i;
const ZERO_FOR_O = /^0(?=['’]\p{Lu})|(?<=\p{Lu}{3})0(?!\d)|(?<=\p{Lu})0(?=\p{Lu})/u;
const JOINER = /\s?[/+&]\s?|,? and |, (?![JS]r\b)/i;
const CROWD =
  /^(?:(?:ALL|BOTH|VARIOUS|SEVERAL)(?: .*)?|EVERY(?:ONE|BODY)(?: ELSE)?|TOGETHER|(?:THE )?(?:OTHERS|REST|CROWD|AUDIENCE|GROUP|GANG|GUYS|GIRLS|BOYS|KIDS|CHILDREN|MEN|WOMEN|PEOPLE)|VOICES|OMNES|NONE|UNKNOWN(?: SPEAKER)?|UNIDENTIFIED(?: SPEAKER)?)$/i;
const PRODUCTION_NOTE =
  /^(?:SFX|FX|VFX|GRAMS|SOUNDS?(?: EFFECTS?| CUE)?|MUSIC(?: CUE)?|SUPER(?:IMPOSED?)?|TITLES?(?: CARD| OVER)?|SUBTITLES?|CAPTION|CHYRON|INSERT|LEGEND|ON[- ]SCREEN(?: TEXT)?|NOTES?|WARNING|DISCLAIMER|.*['’]S NOTE|STAGE DIRECTIONS?|DIRECTIONS?|ACTION|SCENE(?: DIRECTIONS?| DESCRIPTION)?|SETTING|AT RISE|CONTINUED|MORE|OMIT(?:TED)?|THE END|.* BY)$/i;

const LONGEST_LABEL = 120;
/** More than these are a crowd. */
const MOST_JOINT_SPEAKERS = 10;
/** As in "MARA, whispering". */
const MANNER = /(?<=^\p{Lu}[^,]*), (?!and )\p{Ll}[^,]*$/u;

/** A label without its extensions, such as (V.O.), [OC] or CONT'D, and without the marks around it. */
export function nameIn(label: string): string {
  const written = label.slice(0, LONGEST_LABEL).replace(UNUSUAL_FORMS, (forms) => forms.normalize("NFKC"));
  const name = squeeze(written.replace(BRACKETED, " ").replace(/[*_^]/g, " "));
  return name
    .replace(BARE_EXTENSION, "")
    .replace(BARE_EXTENSION, "")
    .replace(VOICE_OF, "")
    .replace(ZERO_FOR_O, "O")
    .replace(/^[\s@"“]+|[\s:;,"”)\]}-]+$/g, "")
    .replace(/(?<=\p{L}{3})\.$/u, "");
}

/** Equal for the spellings of one name that differ in letter case, full stops or the style of an apostrophe. */
export const nameKey = (name: string): string => name.toUpperCase().replace(/[’‘`]/g, "'").replace(/\./g, "");

/** Whether a label marks a sound, a caption or a note rather than a speaker. */
export const isProductionNote = (name: string): boolean => PRODUCTION_NOTE.test(name);

/**
 * The people that a label names: several when they speak together, and none for a crowd. "Voss, Mara" is one person,
 * unless either part is known to speak alone.
 */
export function speakersIn(label: string, speaksAlone: (name: string) => boolean = () => true): string[] {
  const name = nameIn(label).replace(MANNER, "");
  const parts = name.split(JOINER).map((part) => part.trim());
  if (parts.length === 2 && parts.join(", ") === name && !parts.some(speaksAlone)) return [name];
  const names = parts.filter((part) => /\p{L}/u.test(part) && !CROWD.test(part.replaceAll("#", "")));
  return names.length > MOST_JOINT_SPEAKERS ? [] : names;
}

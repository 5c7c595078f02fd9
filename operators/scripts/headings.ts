const NUMBER = String.raw`(?:\d{1,4}[a-z]?|[ivxl]{1,7}|one|two|three|four|five|six|seven|eight|nine|ten|first|second|third)`;
const SLUG =
  /^(?:[A-Z]{0,2}\d[\w.-]{0,6}\s+)?(?:INT|EXT|I\/E|INT\/EXT|EXT\/INT|INTERIOR|EXTERIOR|EST(?=\.))(?:[./:]|\s|$)/;
const TYPED_SLUG = /^(?:int|ext)\.[\s/]/i;
const SLUG_AT_END = /^.{0,160}\b(?:INT|EXT)\.? ?[/.-] ?(?:JOUR|NUIT|SOIR|MATIN|DAY|NIGHT|DÍA|NOCHE)\b/;
const DIVISION = new RegExp(
  String.raw`^(?:(?:end of )?(?:act|scene|chapter|part)\s+${NUMBER}\s*(?:$|[:.,(–—\t-]|scene\b)|(?:scene|location)\s*[:–—-]|(?:end of )?(?:teaser|cold open(?:ing)?|tag|scene|act)\W{0,2}$|(?:opening|closing|end(?:ing)?) (?:credits|titles)\W{0,2}$|(?:credits?|title) sequence\W{0,2}$|commercial(?: break)?\W{0,2}$)`,
  "i",
);
const TRANSITION =
  /^(?:(?:[A-Z]+ ){0,2}(?:CUT|DISSOLVE|FADES?|WIPE|SMASH|FLASH|IRIS)(?: BACK)?(?: (?:TO|IN|OUT|UP)\b.{0,40}|:)|(?:[A-Z]+ ){1,3}TO:|BLACK ?OUT\W?|THE END\W?)$/;

/** Whether a line opens a scene or an act, in a screenplay or a transcript. */
export const isHeading = (line: string): boolean =>
  SLUG.test(line) || TYPED_SLUG.test(line) || (/INT|EXT/.test(line) && SLUG_AT_END.test(line)) || DIVISION.test(line);

export const isTransition = (line: string): boolean => line.length < 70 && TRANSITION.test(line);

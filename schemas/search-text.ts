/** Letters that Unicode does not take apart into a plain one and an accent. */
const PLAIN_LETTERS: Record<string, string> = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** The words of a name, free of letter case, accents and punctuation. */
export const searchWords = (name: string): string[] =>
  name
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[øłđıßæœþ]/g, (letter) => PLAIN_LETTERS[letter]!)
    .replaceAll("&", " and ")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Equal for two ways of typing one name. One with no letter or digit, such as the title "$", stays as it is. */
export const plainName = (name: string): string => searchWords(name).join(" ") || name.trim();

/** Such as "| jean luc picard | picard |", in which a word, a word's start or a whole name is found as a substring. */
export const searchTextOf = (names: ReadonlyArray<string | null>): string =>
  `| ${[...new Set(names.flatMap((name) => (name ? plainName(name) : [])))].join(" | ")} |`;

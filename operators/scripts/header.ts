const FIELD = /^[\s^|*#]{0,8}(\p{L}[\p{L} .#]{0,30}?)[\s*]{0,8}[:|][\s*]{0,30}([^|]{0,300})/u;
const FIELD_NAME =
  /^(?:(?:episode |series |show )?(?:title|name)|series|show|programme|(?:season|episode|production)(?: (?:number|no\.?|#|code))?|(?:.* )?(?:air ?date|date)|(?:originally |first )?(?:aired|broadcast)|released?|year|stardate|genres?|authors?|writers?|director|producers?|teleplay|story|credits?|source|contact|copyright|draft|revisions?|cast|characters|starring|(?:special )?guest (?:stars?|starring)|transcri(?:pt|ber|ption)|language|duration|run(?:ning)? ?time|summary|synopsis|plot|.* by)$/;

/** A line such as "Original Airdate: 3 May, 1994", as its name in lower case and its value. */
export function headerField(line: string): [name: string, value: string] | undefined {
  const [, name, value] = FIELD.exec(line) ?? [];
  const known = name?.trim().toLowerCase();
  return known && FIELD_NAME.test(known) ? [known, value!.trim()] : undefined;
}

const STORY = "plot(?: summary)?|synopsis|summary|story(?:line)?|premise";
const NOT_STORY = [
  String.raw`(?:voice |main |guest )?cast(?: and \w+)?|production|development|release|soundtrack|trivia`,
  "(?:critical )?(?:reception|response)|reviews?|box office|awards(?: and nominations)?|accolades",
  "references|notes|see also|external links",
].join("|");
const HEADING = new RegExp(String.raw`^[ \t#=*]{0,9}(?:(${STORY})|${NOT_STORY})[ \t=*:]{0,9}(?:\[edit\])?$`, "gim");

const blank = (text: string) => text.replace(/[^\r\n]/g, " ");

/**
 * Blanks all but the plot of an article that also has sections on the actors, the making or the reviews. The headings
 * are found in it as `written`, since `text` has lost its markup.
 */
export function blankAllButPlot(written: string, text: string): string {
  const headings = written.includes("\n") ? [...written.matchAll(HEADING)] : [];
  if (headings.every(([, story]) => story)) return text;
  let plot = "";
  for (const [place, { 0: heading, 1: story, index }] of headings.entries()) {
    const from = index + heading.length;
    if (story) plot += blank(text.slice(plot.length, from)) + text.slice(from, headings[place + 1]?.index);
  }
  return /\p{L}/u.test(plot) ? plot + blank(text.slice(plot.length)) : text;
}

import { convert, type DomNode, type FormatCallback, type HtmlToTextOptions } from "html-to-text";
import { InputError } from "../../../schemas/errors.js";
import { isPersonal, narrates } from "../brackets/wording.js";
import { OverLimit, readerLimits } from "../limits.js";
import { squeeze } from "../lines.js";
import { tableAsLines } from "../tables/printed-table.js";
import { normalised } from "../text-of.js";

/** Where script archives, wikis, blogs and forums put a page's own text, and then where HTML does. */
const CONTENT = [
  [".scrtext", ".mw-parser-output", ".entry-content", ".post-body", ".postbody", "#dokuwiki__content"],
  ["main", "article"],
];

/** Menus, readers' comments and the like. */
const FURNITURE = `head title script style noscript template nav aside footer img svg button select textarea iframe
  [role=navigation] [hidden] #comments .comments #sidebar .sidebar #footer .footer #nav .nav .navbar .menu .breadcrumbs
  .sharedaddy #toc .toc .navbox .infobox .mw-editsection .reference .references`.split(/\s+/);

const SITE_IN_TITLE = / Script at IMSDb\.?$|\/Transcript\b.*| - Wikipedia$/;
const BLOCKS = "h1 h2 h3 h4 h5 h6 li ul ol dl dt dd blockquote center tr td th".split(" ");
const HOLDS_A_PAGE = new Set(["table", "pre"]);
const NEEDS_NO_END = /^(?:br|hr|img|meta|link|input|wbr|col|p|li|d[dt]|t[rdh]|option|path|use|source)$/;
const MOST_UNCLOSED = 10_000;
const LONGEST_CELL = 5000;

/** The parser links each node to its neighbours, which the library's type leaves out. */
type LinkedNode = DomNode & { prev?: LinkedNode | null; next?: LinkedNode | null };

const childrenOf = (node: DomNode): DomNode[] => node.children ?? [];

const holdsPage = (node: DomNode): boolean => HOLDS_A_PAGE.has(node.name ?? "") || childrenOf(node).some(holdsPage);

function wordsOf(node: DomNode): string {
  if (node.type === "text") return (node.data ?? "").replace(/\s+/g, " ");
  if (/^(?:script|style|sup)$/.test(node.name ?? "")) return "";
  const words = childrenOf(node).map(wordsOf).join("");
  return /^(?:br|p|div|li)$/.test(node.name ?? "") ? `\n${words}\n` : words;
}

/** Fan sites set a direction in italics, also within a speech. */
const italics: FormatCallback = (element: LinkedNode, walk, builder) => {
  const words = childrenOf(element).length === 1 ? (element.children[0]!.data ?? "").trim() : "";
  const isDirection = words.endsWith(".") && narrates(words) && !isPersonal(words);
  const followsWords = /\S/.test(element.prev?.data ?? "");
  if (isDirection && followsWords) builder.addInline(` (${words}) `);
  else walk(element.children, builder);
};

/** A style sheet may be all that parts a name from its speech. */
const speakerName: FormatCallback = (element: LinkedNode, walk, builder) => {
  walk(element.children, builder);
  const opensBlock = !element.prev || (!element.prev.prev && element.prev.data?.trim() === "");
  const next = element.next?.data?.trim() === "" ? element.next.next : element.next;
  const isBare = !/[:.]\s*$/.test(wordsOf(element));
  if (opensBlock && isBare && next?.name === "span" && !/^\s*:/.test(wordsOf(next))) builder.addInline(": ");
};

const rowsOf = (parent: DomNode): DomNode[][] =>
  childrenOf(parent).flatMap((child) =>
    child.name === "tr" ? [childrenOf(child).filter(({ name }) => name === "td" || name === "th")] : rowsOf(child),
  );

/** A table either holds a speech in each row, or only lays out the page. */
const table: FormatCallback = (element, walk, builder) => {
  const rows = childrenOf(element).some(holdsPage) ? [] : rowsOf(element).map((cells) => cells.map(wordsOf));
  const paired = rows.filter((cells) => cells.length > 1);
  if (paired.length < 2 || rows.flat().some((cell) => cell.length > LONGEST_CELL))
    return walk(element.children, builder);
  for (const line of tableAsLines(rows)) {
    builder.openBlock({ leadingLineBreaks: 2 });
    builder.addInline(line);
    builder.closeBlock({ trailingLineBreaks: 2 });
  }
};

const OPTIONS: HtmlToTextOptions = {
  wordwrap: false,
  formatters: { table, italics, speakerName },
  limits: { maxDepth: Infinity, maxInputLength: Infinity },
  selectors: [
    ...BLOCKS.map((selector) => ({
      selector,
      format: "block",
      options: { leadingLineBreaks: 2, trailingLineBreaks: 2 },
    })),
    { selector: "a", format: "inline" },
    ...["i", "em"].map((selector) => ({ selector, format: "italics" })),
    ...["span.speaker", "span.character", "span.name"].map((selector) => ({ selector, format: "speakerName" })),
    { selector: "hr", format: "lineBreak" },
    { selector: "table", format: "table" },
    ...FURNITURE.map((selector) => ({ selector, format: "skip" })),
  ],
};

const textWithin = (html: string, selectors: string[]) =>
  convert(html, {
    ...OPTIONS,
    baseElements: { selectors, orderBy: "occurrence", returnDomByDefault: selectors.length === 0 },
  });

const tooDeep = () => new InputError("its elements are nested too deeply: save it as text");

/** The parser's time is quadratic in the number of open elements, so they are counted first. */
function checkTags(html: string): void {
  const open = new Map<string, number>();
  let [tags, depth] = [0, 0];
  for (const [, closes, written] of html.matchAll(/<(\/?)([a-z][a-z\d]*)/gi)) {
    if (++tags > readerLimits.htmlTags) throw new OverLimit("it", readerLimits.htmlTags, "tags", "split it");
    const name = written!.toLowerCase();
    const count = open.get(name) ?? 0;
    const step = NEEDS_NO_END.test(name) ? 0 : closes ? -Math.min(count, 1) : 1;
    open.set(name, count + step);
    if ((depth += step) > MOST_UNCLOSED) throw tooDeep();
  }
}

/** What a browser would show of a page's own text, under its title. */
export function pageText(source: string): string {
  // Old pages open a font on every line and close none.
  const html = source.replace(/<\/?font\b[^<>]{0,500}>/gi, "");
  checkTags(html);
  try {
    const whole = textWithin(html, []);
    const named = CONTENT.filter((selectors) =>
      selectors.some((selector) => html.includes(selector.replace(/^\W/, ""))),
    );
    // A page may use such a name for a teaser.
    const own = named.map((selectors) => textWithin(html, selectors)).find((text) => text.length > 0.2 * whole.length);
    const title = /<title\b[^<>]{0,200}>([^<]{1,200})</i.exec(html)?.[1];
    const heading = title?.trim() ? `Title: ${squeeze(convert(title, OPTIONS)).replace(SITE_IN_TITLE, "")}\n\n` : "";
    return heading + normalised((own ?? whole).replaceAll("\u00a0", " ").replace(/\r\n?/g, "\n"));
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
}

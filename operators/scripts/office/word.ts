import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import mammoth from "mammoth";
import { asBuffer } from "../../../schemas/codec.js";
import { InputError, messageOf } from "../../../schemas/errors.js";
import { tableAsLines } from "../tables/printed-table.js";
import { normalised } from "../text-of.js";

/** A node of the library's document tree, as far as it is read here. */
interface WordNode {
  type: string;
  value?: string;
  children?: WordNode[];
  isStrikethrough?: boolean;
  styleName?: string | null;
  alignment?: string | null;
  indent?: { start: string | null; firstLine: string | null };
}

/** Twentieths of a point in one letter of 12-point Courier. */
const TWIPS_A_COLUMN = 144;
const WIDEST_INDENT = 80;

/** A template for screenplays keeps its indents in its styles, which the library knows only by name. */
const STYLE_INDENTS: Array<[RegExp, number]> = [
  [/^(?:\w+ )?(?:character|speaker)(?: name| cue)?$/i, 22],
  [/parenthetic/i, 16],
  [/^(?:\w+ )?dialog(?:ue)?$/i, 10],
];

/**
 * The library drops a simple field's text and a carriage return, and takes hidden text for shown. So those are
 * rewritten as what it knows.
 */
function withKnownMarkup(file: Uint8Array): Uint8Array {
  const parts = unzipSync(file, { filter: ({ name }) => /\.(?:xml|rels)$/.test(name) });
  for (const name of Object.keys(parts).filter((part) => /^word\/document\d*\.xml$/.test(part))) {
    const xml = strFromU8(parts[name]!)
      .replace(/(<\/?w:)fldSimple\b/g, "$1smartTag")
      .replace(/(<\/?w:)cr\b/g, "$1br")
      .replace(/<w:(?:vanish|dstrike)\b(?=[^<>]{0,40}\/>)/g, "<w:strike");
    parts[name] = strToU8(xml);
  }
  return zipSync(parts, { level: 0 });
}

/** What is struck out has been cut, as a tracked deletion has. */
function wordsOf({ type, value = "", children = [], isStrikethrough }: WordNode): string {
  if (isStrikethrough) return "";
  if (type === "tab") return "\t";
  if (type === "break") return "\n";
  return value.replaceAll("\u00ad", "") + children.map(wordsOf).join(type === "tableCell" ? "\n" : "");
}

function paragraphOf(node: WordNode): string {
  const { indent, styleName, alignment } = node;
  const own = Math.round((Number(indent?.start) + Number(indent?.firstLine)) / TWIPS_A_COLUMN);
  const styled = STYLE_INDENTS.find(([name]) => name.test(styleName ?? ""))?.[1];
  const columns = own > 0 ? Math.min(own, WIDEST_INDENT) : (styled ?? (alignment === "center" ? 22 : 0));
  return wordsOf(node).replace(/^(?=.)/gm, " ".repeat(columns));
}

function paragraphsOf(node: WordNode): string[] {
  const { type, children = [] } = node;
  if (type === "paragraph") return [paragraphOf(node)];
  const rows = type === "table" ? children.map((row) => row.children ?? []) : [];
  if (rows.some((cells) => cells.length > 1)) return tableAsLines(rows.map((cells) => cells.map(wordsOf)));
  return children.flatMap(paragraphsOf);
}

/** The text of a Word file, with its indents as spaces. */
export async function wordText(bytes: Uint8Array): Promise<string> {
  let paragraphs: string[] = [];
  // Only this hook is given the indents. It hands back nothing, so that no HTML is made.
  function transformDocument(document: WordNode): WordNode {
    paragraphs = paragraphsOf(document);
    return { ...document, children: [] };
  }
  try {
    await mammoth.convertToHtml({ buffer: asBuffer(withKnownMarkup(bytes)) }, { transformDocument });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `it cannot be opened as a Word file (${messageOf(error).split(/[:\n]/)[0]}): save it as .docx or text, with no password`,
    );
  }
  // Text that was typed as on a typewriter has its own empty lines.
  const isTyped = paragraphs.filter((paragraph) => !paragraph.trim()).length > 0.15 * paragraphs.length;
  return normalised(paragraphs.join(isTyped ? "\n" : "\n\n"));
}

import { groupBy } from "../../lists.js";
import { type Element, scene, speech } from "../element.js";
import { isHeading } from "../headings.js";
import { checkLineLength } from "../limits.js";
import { squeeze } from "../lines.js";
import { withoutHtml } from "../plain-lines.js";
import { inSpokenOrder } from "./row-order.js";
import { type Columns, readTable, type Row } from "./table.js";

const NUMBER = "(?:no|nr|num|number|#)";

const numbered = (word: string) => [word + NUMBER, word];

/** The columns that tell which work a row belongs to, in any kind of table. */
export const workHeadings = {
  series: ["(?:series|show)(?:name|title)?"],
  season: numbered("season"),
  episode: ["episodeinseason|(?:no|number)inseason", ...numbered("(?:episode|ep)"), "episodeid"],
  title: ["episode(?:title|name)", "(?:film|movie|play)?title", "film|movie|play"],
  released: ["released|releasedate|(?:original)?airdate|aired", "(?:release)?year"],
};

export const dialogueTable = {
  headings: {
    ...workHeadings,
    book: [...numbered("(?:book|volume|vol)"), "seasonid"],
    chapter: numbered("(?:chapter|chap)"),
    chapterTitle: ["chaptertitle", "chaptername", "chapter"],
    act: numbered("act"),
    scene: [...numbered("scene"), "sceneid", "(?:dialogue|conversation)id", "location", "locationid"],
    number: [
      `(?:line|utterance|turn|speech|dialogue|row)(?:${NUMBER}|order|index|idx)|order|seq(?:uence)?${NUMBER}?|position`,
      `${NUMBER}|line|turn|(?:line|utterance|turn)id`,
    ],
    rowId: ["(?:row)?id|index|idx"],
    time: ["(?:start|begin)(?:time|ms|sec(?:ond)?s?)?|time(?:stamp|code)?(?:inms|ms)?"],
    type: ["(?:line|element)type", "type|element"],
    speaker: [
      "(?:speaker|character|char)s?(?:name)?|rawcharactertext",
      "speakerlabel",
      "name|who|role|person|player",
      "actor",
      "speakerid",
    ],
    line: [
      "lines?|(?:line|dialogue)?text|dialog(?:ue)?|utterance|speech|spokenwords|playerline",
      "sentence|quote|words|transcript(?:ion)?|content|said|message",
      "fulltext",
      "rawtext|body",
    ],
  },
  required: ["speaker", "line"] as const,
  numbers: ["book", "chapter", "number", "rowId", "time"] as const,
};

export type DialogueRow = Row<keyof typeof dialogueTable.headings>;

/** A list of names as Python, JSON or R prints it. */
const LIST = /^(?:\[|c\(|\(|\{)\s*u?['"].*['"],?\s*[\])}]$/;
const LISTED_NAME = /(['"])(.{1,200}?)\1(?=\s*[,\])}])/g;

/** The label that marks a row as a heading or a direction, where a column tells these from speech. */
function labelOfType(type = ""): string | undefined {
  if (/^(?:scene(?:[ _-]?heading)?|heading|slug ?line|location)$/i.test(type)) return "SCENE";
  return /^(?:action|(?:stage[ _-]?)?directions?|description|transition)$/i.test(type) ? "ACTION" : undefined;
}

const labelIn = (cell: string) =>
  LIST.test(cell) ? Array.from(cell.matchAll(LISTED_NAME), (match) => match[2]).join(" & ") : cell;

/** Books and chapters are seasons and episodes. The chapters of a film, as on a disc, are not. */
function withChaptersAsEpisodes(rows: DialogueRow[]): DialogueRow[] {
  const has = (field: keyof DialogueRow) => rows.some((row) => row[field] !== undefined);
  const booksAreSeasons = has("book") && !has("season") && (has("chapter") || has("episode"));
  const chaptersAreEpisodes = has("chapter") && !has("episode") && (has("book") || has("season") || !has("title"));
  if (!booksAreSeasons && !chaptersAreEpisodes) return rows;
  return rows.map((row) => {
    const title = row.title ?? (row.chapterTitle === row.chapter ? undefined : row.chapterTitle);
    return {
      ...row,
      ...(booksAreSeasons && row.book && { season: row.book }),
      ...(chaptersAreEpisodes && row.chapter && { episode: row.chapter }),
      ...(chaptersAreEpisodes && title && { title }),
    };
  });
}

const WORK_FIELDS = ["series", "season", "episode"] as const;

const agree = (one: Partial<DialogueRow>, other: DialogueRow) =>
  [...WORK_FIELDS, "title" as const].every((field) => (other[field] ?? one[field]) === (one[field] ?? other[field]));

/**
 * A blank episode, act or scene is the one above, as merged cells are saved. But a row that opens the table or an
 * episode with a cell left out belongs with the row below.
 */
function withBlanksFilled(rows: readonly DialogueRow[]): DialogueRow[] {
  let above: Partial<DialogueRow> | undefined;
  return rows.map((row, index) => {
    const below = rows[index + 1];
    const continues = above && agree(above, row);
    const donor = !continues && below && agree(row, below) ? below : undefined;
    const [series, season, episode] = WORK_FIELDS.map((field) => donor?.[field] ?? above?.[field]);
    const sameEpisode = above && (row.episode ?? episode) === above.episode && (row.season ?? season) === above.season;
    const within = sameEpisode && { title: above!.title, act: above!.act, scene: above!.scene };
    return (above = { series, season, episode, ...within, ...row });
  });
}

/** The rows that hold a line, with those of each work together and in order. */
export function dialogueRows(text: string, columns?: Columns): DialogueRow[] {
  const spoken = readTable(text, dialogueTable, columns).filter(({ line }) => line);
  const rows = withBlanksFilled(withChaptersAsEpisodes(spoken)).map((row) => {
    checkLineLength(row.line!, "row", row.row);
    const place = row.act === undefined ? row.scene : `${row.act}.${row.scene ?? ""}`;
    return Object.assign(row, { scene: place, speaker: labelOfType(row.type) ?? row.speaker });
  });
  const works = groupBy(rows, (row) => [row.series, row.season, row.episode ?? row.title].join("\n").toUpperCase());
  return [...works.values()].flatMap(inSpokenOrder);
}

/** Without what scraping leaves in a speech: tags, escaped line ends and the speaker's label. */
function wordsIn({ speaker = "", line }: DialogueRow): string {
  const words = squeeze(withoutHtml(line!).replace(/\\[rnN]/g, " "));
  const label = `${speaker}:`;
  return words.slice(0, label.length).toUpperCase() === label.toUpperCase() ? words.slice(label.length) : words;
}

export function readDialogueTable(text: string): Element[] {
  let place = "";
  return dialogueRows(text).flatMap((row) => {
    const before = place;
    place = [row.series, row.season, row.episode, row.scene].join("\n");
    const heads = row.speaker ? /^scene$/i.test(row.speaker) : isHeading(row.line!);
    if (heads) return [scene];
    return [...(place === before ? [] : [scene]), speech(row.speaker ? labelIn(row.speaker) : null, wordsIn(row))];
  });
}

import { type Element, scene, speech } from "./element.js";
import { type Columns, readTable, type Row } from "./table.js";

const numbered = (word: string) => [`${word}(?:no|nr|num|number|#)`, word];

/** The columns that tell which work a row belongs to, in any kind of table. */
export const workHeadings = {
  series: ["(?:series|show)(?:name|title)?"],
  season: numbered("season"),
  episode: ["episodeinseason|(?:no|number)inseason", ...numbered("(?:episode|ep)"), "episodeid"],
  title: ["episode(?:title|name)", "(?:film|movie)?title", "film|movie"],
  released: ["released|releasedate|(?:original)?airdate|aired", "(?:release)?year"],
};

export const dialogueTable = {
  headings: {
    ...workHeadings,
    scene: [...numbered("scene"), "sceneid", "(?:dialogue|conversation)id", "location"],
    speaker: ["(?:speaker|character|char)s?(?:name)?|rawcharactertext", "name|who|role|person|player", "actor"],
    line: [
      "lines?|(?:line|dialogue)?text|dialog(?:ue)?|utterance|speech|spokenwords|playerline",
      "sentence|quote|words|transcript|content|said",
    ],
  },
  required: ["speaker", "line"] as const,
};

export type DialogueRow = Row<keyof typeof dialogueTable.headings>;

/** The rows that hold a line. A blank episode or scene is the one above, as merged cells are saved. */
export function dialogueRows(text: string, columns?: Columns): DialogueRow[] {
  let above: Partial<DialogueRow> = {};
  return readTable(text, dialogueTable, columns)
    .filter(({ line }) => line)
    .map((row) => {
      const { series, season, episode, title, scene } = above;
      const sameEpisode = (row.episode ?? episode) === episode && (row.season ?? season) === season;
      return (above = { series, season, episode, ...(sameEpisode && { title, scene }), ...row });
    });
}

export function readDialogueTable(text: string): Element[] {
  let place = "";
  return dialogueRows(text).flatMap((row) => {
    const before = place;
    place = [row.series, row.season, row.episode, row.scene].join("\n");
    return [...(place === before ? [] : [scene]), speech(row.speaker ?? null, row.line!)];
  });
}

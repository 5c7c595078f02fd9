import { type Element, scene, speech } from "../element.js";
import { isHeading } from "../headings.js";
import { checkLineLength } from "../limits.js";
import { type Columns, readTable, type Row } from "./table.js";

const numbered = (word: string) => [`${word}(?:no|nr|num|number|#)`, word];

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
    act: numbered("act"),
    scene: [...numbered("scene"), "sceneid", "(?:dialogue|conversation)id", "location", "locationid"],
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
    ],
  },
  required: ["speaker", "line"] as const,
};

export type DialogueRow = Row<keyof typeof dialogueTable.headings>;

/** The label that marks a row as a heading or a direction, where a column tells these from speech. */
function labelOfType(type = ""): string | undefined {
  if (/^(?:scene(?:[ _-]?heading)?|heading|slug ?line|location)$/i.test(type)) return "SCENE";
  return /^(?:action|(?:stage[ _-]?)?directions?|description|transition)$/i.test(type) ? "ACTION" : undefined;
}

/** The rows that hold a line. A blank episode, act or scene is the one above, as merged cells are saved. */
export function dialogueRows(text: string, columns?: Columns): DialogueRow[] {
  let above: Partial<DialogueRow> = {};
  return readTable(text, dialogueTable, columns)
    .filter(({ line }) => line)
    .map((row) => {
      checkLineLength(row.line!, "row", row.row);
      const { series, season, episode, title, act, scene } = above;
      const sameEpisode = (row.episode ?? episode) === episode && (row.season ?? season) === season;
      const filled = (above = { series, season, episode, ...(sameEpisode && { title, act, scene }), ...row });
      const place = filled.act === undefined ? filled.scene : `${filled.act}.${filled.scene ?? ""}`;
      return { ...filled, scene: place, speaker: labelOfType(row.type) ?? row.speaker };
    });
}

export function readDialogueTable(text: string): Element[] {
  let place = "";
  return dialogueRows(text).flatMap((row) => {
    const before = place;
    place = [row.series, row.season, row.episode, row.scene].join("\n");
    const heads = row.speaker ? /^scene$/i.test(row.speaker) : isHeading(row.line!);
    if (heads) return [scene];
    return [...(place === before ? [] : [scene]), speech(row.speaker ?? null, row.line!)];
  });
}

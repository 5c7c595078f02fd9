import { html, nothing } from "lit-html";
import type { CorrectionOf } from "../../../schemas/correction.js";
import { phraseOf } from "../../../schemas/kind-phrases.js";
import { type KindName, KINDS, PROBABLE } from "../../../schemas/kinds.js";
import { limits } from "../../../schemas/limits.js";
import type { RowOf } from "../../queries/catalogue.js";
import type { Pair } from "../parts/kinds.js";
import { SERIES_IN_A_MENU } from "../parts/choices.js";
import { field } from "../parts/layout.js";
import { type Legend, nameOf } from "../parts/legend.js";
import type { Story } from "../parts/story.js";
import { dotted, titleOf, type Work } from "../parts/wording.js";
import { first } from "../server/queries.js";
import { to } from "../shell/address.js";
import { ask, checkboxes, type CorrectionForm, suggesting, textOf } from "./dialog.js";
import { actionButton } from "./toast.js";

type Who = Pick<RowOf<"character">, "scope" | "character" | "displayName">;

const NAMES_SUGGESTED = 2000;

const formButton = (text: string, formOf: () => CorrectionForm | Promise<CorrectionForm>) =>
  actionButton(text, async () => ask(await formOf()), "edit");

const nameBox = (value = "") =>
  html`<input name="name" value=${value} required maxlength=${limits.nameLength} autocomplete="off" />`;

/** A box for someone else in the cast. The server answers a name that is nobody's with the nearest ones. */
async function castPicker({ scope, character }: Who) {
  const cast = (await first(NAMES_SUGGESTED, "characters", { series: scope })).filter(
    (each) => each.character !== character,
  );
  return {
    box: suggesting(
      "other",
      cast.map(({ displayName }) => displayName),
    ),
    keyIn(form: FormData): string {
      const typed = textOf(form, "other");
      return cast.find(({ displayName }) => displayName === typed)?.character ?? typed;
    },
  };
}

export const renamePersonaButton = (profile: RowOf<"persona">) =>
  formButton("Rename", () => ({
    title: `Rename ${nameOf(profile)}`,
    note: "The new name is used everywhere, and outlasts retraining.",
    fields: field("Name", nameBox(profile.name ?? "")),
    action: "Rename",
    correctionOf: (form) => ({ type: "persona-name", persona: profile.persona, name: textOf(form, "name") }),
  }));

export const setPersonaButton = (
  { scope, character, displayName, persona }: Who & { persona: number | null },
  legend: Legend,
) =>
  formButton("Change", () => {
    const options = legend.personas
      .toSorted((a, b) => nameOf(a).localeCompare(nameOf(b)))
      .map(
        (each) =>
          html`<option value=${each.persona} ?selected=${each.persona === persona}>
            ${dotted(nameOf(each), each.description)}
          </option>`,
      );
    const none = persona === null ? html`<option value="">Choose one</option>` : nothing;
    return {
      title: `The persona of ${displayName}`,
      note: "Your word replaces the model's, and the model learns from it.",
      fields: field(
        "Persona",
        html`<select name="persona" required>
          ${none}${options}
        </select>`,
      ),
      action: "Save",
      correctionOf: (form) => ({ type: "persona", scope, character, persona: Number(form.get("persona")) }),
    };
  });

export const mergeButton = (who: Who) =>
  formButton("Merge", async () => {
    const { scope, character, displayName } = who;
    const { box, keyIn } = await castPicker(who);
    return {
      title: `Merge ${displayName}`,
      note: "For two names of one person. This one becomes another name for the character that you choose.",
      fields: field("Is the same person as", box),
      action: "Merge",
      correctionOf: (form) => ({ type: "merge", scope, character, into: keyIn(form) }),
      nextAddress: (merge) => to.character({ scope, character: (merge as CorrectionOf<"merge">).into }),
    };
  });

export const splitButton = ({ scope, character, displayName }: Who, documents: string[], story: Story) =>
  formButton("Split", () => ({
    title: `Split ${displayName}`,
    note: "For two people of one name. The appearances that you tick become a character of their own.",
    fields: [
      field("The other person's name", nameBox()),
      checkboxes(
        "Who appears in",
        "documents",
        documents.map((value) => ({ value, text: story.nameOf(value) })),
      ),
    ],
    action: "Split",
    correctionOf(form) {
      const ticked = form.getAll("documents") as string[];
      if ([0, documents.length].includes(ticked.length)) throw new Error("tick some of the appearances, but not all");
      return { type: "split", scope, character, documents: ticked, name: textOf(form, "name") };
    },
  }));

export const hideButton = ({ scope, character, displayName }: Who, home: string) =>
  formButton("Hide", () => ({
    title: `Hide ${displayName}`,
    note: "For a place, a thing or a word that was taken for a character. It leaves every list, and its pairs go too.",
    action: "Hide",
    correctionOf: () => ({ type: "hide", scope, character }),
    nextAddress: () => home,
  }));

const kindBoxes = (legend: string, current: Pair["kinds"]) =>
  checkboxes(
    legend,
    "kinds",
    KINDS.map((value) => ({
      value,
      text: phraseOf(value),
      checked: current.some(({ kind, probability }) => kind === value && probability >= PROBABLE),
    })),
  );

const kindsIn = (form: FormData) => form.getAll("kinds") as KindName[];

const RELATIONSHIP_NOTE = "Tick all that hold, or none. The other direction follows, and the model learns from it.";

export const setKindsButton = ({ series, subject, object, subjectName, objectName, kinds }: Pair) =>
  formButton("Change", () => ({
    title: `What ${subjectName} is to ${objectName}`,
    note: RELATIONSHIP_NOTE,
    fields: kindBoxes("Kinds", kinds),
    action: "Save",
    correctionOf: (form) => ({ type: "relationship", scope: series, subject, object, kinds: kindsIn(form) }),
  }));

export const addRelationshipButton = (who: Who) =>
  formButton("Add", async () => {
    const { box, keyIn } = await castPicker(who);
    return {
      title: `A relationship of ${who.displayName}`,
      note: RELATIONSHIP_NOTE,
      fields: [field("With", box), kindBoxes(`What ${who.displayName} is to them`, [])],
      action: "Save",
      correctionOf: (form) => ({
        type: "relationship",
        scope: who.scope,
        subject: who.character,
        object: keyIn(form),
        kinds: kindsIn(form),
      }),
    };
  });

export const joinSeriesButton = (work: Work) =>
  formButton(work.series === null ? "Join to a series" : "Move to another series", async () => ({
    title: `Join ${titleOf(work)} to a series`,
    note: "Works of one series share a cast, so a character can be followed through them. The series may be a new one.",
    fields: field(
      "Series",
      suggesting(
        "series",
        (await first(SERIES_IN_A_MENU, "series", {})).map(({ series }) => series),
      ),
    ),
    action: "Join",
    correctionOf: (form) => ({ type: "series", series: textOf(form, "series"), documents: [work.document] }),
  }));

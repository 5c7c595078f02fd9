import { html, nothing } from "lit-html";
import type { CatalogueRecord } from "../../../../schemas/editorial/catalogue-record.js";
import { tabs } from "../../parts/choices.js";
import { card, heading } from "../../parts/layout.js";
import { plural } from "../../parts/wording.js";
import { catalogueRecord } from "../../server/editorial.js";
import { unlessMissing } from "../../server/queries.js";
import { here, to } from "../../shell/address.js";
import { missingScreen } from "../../shell/failures.js";
import type { View } from "../../shell/screen.js";

const FORMATS = [
  { format: "text", name: "Text", extension: "txt" },
  { format: "json", name: "JSON", extension: "json" },
  { format: "jsonld", name: "JSON-LD", extension: "jsonld" },
];

const WHOLE_CAST = 5000;

/** A plain link to the API would not carry the token. */
function save(text: string, fileName: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([text])),
    download: fileName,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

export const catalogueView: View<"of"> = async ({ of, format: asked, cast }) => {
  const chosen = FORMATS.find(({ format }) => format === asked) ?? FORMATS[0]!;
  const limit = cast === "all" ? WHOLE_CAST : undefined;
  const json = await unlessMissing(catalogueRecord(of, "json", limit));
  if (json === undefined) return missingScreen("series or work", of);
  const { type, title, scope, id, kinds, otherCharacters } = JSON.parse(json) as CatalogueRecord;
  const given = chosen.format === "json" ? json : await catalogueRecord(of, chosen.format, limit);
  const text = chosen.format === "text" ? given : JSON.stringify(JSON.parse(given), null, 2);
  const home = type === "series" ? to.series(scope) : to.work({ kind: kinds[0]!, document: id! });
  const choices = FORMATS.map((each) => ({
    name: each.name,
    href: here({ format: each.format }),
    chosen: each === chosen,
  }));
  const note =
    otherCharacters > 0 &&
    html`It leaves out ${plural(otherCharacters, "smaller part")}.
    ${limit ? nothing : html`<a href=${here({ cast: "all" })}>List them too</a>`}`;
  const download = html`<button class="edit" @click=${() => save(text, `${title}.${chosen.extension}`)}>
    Download
  </button>`;
  const lines = chosen.format === "text" ? text.split(/^/m).map((line) => html`<span>${line}</span>`) : text;
  const body = html`
    ${heading("Catalogue record", html`<a href=${home}>${title}</a>`, "Its characters, with their personas, traits and relationships, ready to publish.")}
    ${tabs("Format", choices)}
    <div class="grid">${card(12, chosen.name, note, html`<pre>${lines}</pre>`, download)}</div>
  `;
  return { title: `Catalogue record of ${title}`, body };
};

import { correctionsView, dismissalsView, reviewView } from "./editing/review.js";
import type { View } from "./shell/screen.js";
import { catalogueView } from "./views/archive/catalogue.js";
import { overview } from "./views/archive/overview.js";
import { seriesView } from "./views/archive/series.js";
import { workView } from "./views/archive/work.js";
import { characterView } from "./views/character/character.js";
import { findView } from "./views/find.js";
import { personaView } from "./views/personas/persona.js";
import { personasView } from "./views/personas/personas.js";
import { pipelineView } from "./views/pipeline.js";
import { pairView } from "./views/relations/pair.js";
import { relationsView } from "./views/relations/relations.js";
import { searchView } from "./views/search.js";
import { tryView } from "./views/try.js";

interface Route {
  view: View;
  /** The values without which the address means nothing. */
  needs: string[];
  /** The values that say what the view is about. The rest are choices within it. */
  about: string[];
}

const route = <Needed extends string = never>(view: View<Needed>, needs: Needed[] = [], optional: string[] = []) => ({
  view: view as View,
  needs,
  about: [...needs, ...optional],
});

const archiveOrSeries: View = ({ series, ...choices }) =>
  series ? seriesView({ ...choices, series }) : overview(choices);

export const routes = new Map<string, Route>([
  ["overview", route(archiveOrSeries, [], ["series"])],
  ["work", route(workView, ["kind", "document"])],
  ["catalogue", route(catalogueView, ["of"])],
  ["character", route(characterView, ["scope", "character"])],
  ["personas", route(personasView)],
  ["persona", route(personaView, ["persona"])],
  ["relations", route(relationsView, [], ["series"])],
  ["pair", route(pairView, ["series", "subject", "object"])],
  ["search", route(searchView, ["text"])],
  ["find", route(findView)],
  ["review", route(reviewView, [], ["series"])],
  ["corrections", route(correctionsView, [], ["series"])],
  ["dismissals", route(dismissalsView, [], ["series"])],
  ["try", route(tryView)],
  ["pipeline", route(pipelineView)],
]);

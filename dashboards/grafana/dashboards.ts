import type { Dashboard } from "@grafana/grafana-foundation-sdk/dashboard";
import { character } from "./boards/character.js";
import { personas } from "./boards/personas.js";
import { pipeline } from "./boards/pipeline.js";
import { relations } from "./boards/relations.js";
import { series } from "./boards/series.js";

export const dashboards: Record<string, Dashboard> = { personas, series, character, relations, pipeline };

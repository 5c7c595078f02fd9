import type { z } from "zod";
import { archiveQueries } from "./archive.js";
import { characterQueries } from "./characters.js";
import { periodQueries } from "./periods.js";
import { personaQueries } from "./personas.js";
import { pipelineQueries } from "./pipeline.js";
import { relationQueries } from "./relations.js";
import { workQueries } from "./works.js";

/** Each is served at `/api/NAME`. */
export const queries = {
  ...archiveQueries,
  ...periodQueries,
  ...personaQueries,
  ...characterQueries,
  ...workQueries,
  ...relationQueries,
  ...pipelineQueries,
};

type Queries = typeof queries;

export type QueryName = keyof Queries;

export type RowOf<Name extends QueryName> = z.output<z.ZodObject<Queries[Name]["row"]>>;

export type ParametersOf<Name extends QueryName> = {
  [Parameter in keyof z.input<z.ZodObject<Queries[Name]["parameters"]>>]: string | number;
};

export type ListName = { [Name in QueryName]: Queries[Name]["paged"] extends true ? Name : never }[QueryName];

import type { Exchange } from "../../../schemas/records.js";

/** Stands where a name was. It is a private-use character, so no script means anything by it. */
export const BLANK = "\ue000";

/** A bigram as the encoder sees it, with `BLANK` for the names in its lines. */
export type Example = Exchange;

import { keyOf } from "../../../schemas/keys.js";
import type { Pair } from "../../../schemas/records.js";
import { coupleKeyOf } from "../evidence/couple.js";

export const pairKey = ({ series, subject, object }: Pair): string => keyOf(series, subject, object);

export const inverseKey = ({ series, subject, object }: Pair): string => keyOf(series, object, subject);

/** The same for (A, B) and (B, A). */
export const coupleKey = ({ series, subject, object }: Pair): string => coupleKeyOf(series, subject, object);

import type { LinkType } from "../../schemas/records.js";
import type { Person } from "../characters/mentions/person.js";

/** Receives what a sentence says of each subject towards each object. */
export type LinkSink = (type: LinkType, subjects: readonly Person[], word: string, objects: readonly Person[]) => void;

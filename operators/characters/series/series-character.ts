export interface SeriesCharacter {
  /** Its key, unique within the scope. A walk-on's includes its document: `CREWMAN (TNG/s01e02)`. */
  name: string;
  /** The name that people use, with no id in it. */
  displayName: string;
  aliases: string[];
  /** The types of the corrections that made it who it is. */
  corrections: string[];
  /** From a cast, or else as the text suggests. */
  gender: string | null;
  age: number | null;
  /** Whether it exists in one work only, because it has a description for a name. */
  walkOn: boolean;
}

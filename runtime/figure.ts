/** A count as people read it, such as 23,744. */
export const figure = (value: number): string => Math.round(value).toLocaleString("en-US");

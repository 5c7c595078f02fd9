import type { TemplateResult } from "lit-html";
import type { Address } from "./address.js";

export interface Screen {
  title: string;
  body: TemplateResult;
  /** Takes the body's place when it cannot be kept current, for a view that speaks of the present moment. */
  whenStale?(cause: string): TemplateResult;
}

/** `Needed` names the values without which its address means nothing. */
export type View<Needed extends string = never> = (
  values: Address["values"] & Record<Needed, string>,
) => Promise<Screen>;

/** For a view whose own state has changed. */
export const redraw = (): void => void dispatchEvent(new Event("redraw"));

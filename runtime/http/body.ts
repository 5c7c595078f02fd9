import { HTTPException } from "hono/http-exception";
import { InputError, messageOf } from "../../schemas/errors.js";

/** Stricter than `Request.json`, which would turn bytes that are not UTF-8 into U+FFFD. */
export function parseBody(bytes: ArrayBuffer): unknown {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (error) {
    throw new InputError(`the body is not JSON in UTF-8: ${messageOf(error)}`);
  }
}

export const badRequest = (error: unknown): never => {
  throw error instanceof InputError ? new HTTPException(400, { message: error.message }) : error;
};

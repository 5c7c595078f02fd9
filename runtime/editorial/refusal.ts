import { InputError } from "../../schemas/errors.js";

/** A request that cannot be met as it stands. */
export class Refusal extends InputError {}

/** It names something that is not in the archive. */
export class NotFound extends Refusal {}

import { personaModel } from "../personas/persona-model.js";
import { runModel } from "./model.js";
import type { Role } from "./role.js";

export const personasRole: Role = (context) => runModel(personaModel, context);

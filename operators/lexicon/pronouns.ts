import { byGender } from "./word-lists.js";

export const pronounGenders = byGender({ F: "she her hers herself", M: "he him his himself", either: "" });

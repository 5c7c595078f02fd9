import { expect, test } from "vitest";
import { isEnglish } from "../../../operators/tuples/english.js";

test.each([
  "Run!",
  "Mara Voss rescues Teo.",
  "Zoë Müller, José de la Peña, Ana del Río, Jean le Blanc.",
  "Лев tells Zoë that the wind moved her nets.",
  "The pilot says « je ne sais pas » and leaves the harbour with her brother.",
])("takes %j for English", (text) => {
  expect(isEnglish(text)).toBe(true);
});

test.each([
  "Mara rescata a su hermano del barco y los dos vuelven al puerto por la noche.",
  "Mara rettet ihren Bruder von dem Schiff, und er will nicht mit ihr nach Hause.",
  "Mara sauve son frère et le ramène au port, mais il ne veut pas rester.",
  "Mara salva il fratello dalla nave e lo riporta a casa, ma lui non vuole restare.",
  "Mara redt haar broer van het schip en brengt hem naar de haven.",
  "Mara pelastaa veljensä laivasta, tuo hänet satamaan, keittää kahvia, korjaa verkot, odottaa aamua, lähtee merelle yksin.",
  "Мара спасает брата с корабля и возвращается в порт.",
  "玛拉把她的弟弟从船上救了下来，然后一起回到了港口。",
])("refuses %j", (text) => {
  expect(isEnglish(text)).toBe(false);
});

test("is not swayed by one foreign scene at the start of a long text", () => {
  const french = "Il ne veut pas rester dans le port avec elle. ".repeat(20);
  expect(isEnglish(french + "She tells him that the boat is gone. ".repeat(200))).toBe(true);
});

/** They carry any plot along, so a persona or a character may be rich in them and yet they tell a reader nothing. */
export const LIGHT_VERBS: ReadonlySet<string> = new Set(
  `be have do go come get give make take put let keep bring send use turn become begin start continue end stop try
  attempt manage succeed decide want need say tell ask call explain inform state mention see look find know think
  realize realise appear show meet leave arrive return enter reach proceed happen feel seem`.split(/\s+/),
);

import { wordSet } from "../../lexicon/word-lists.js";

/** Words of three letters or more that say nothing of a relationship, however often it uses them. */
export const functionWords = wordSet(`
  the this that these those such same other others another each every any some all both either neither none few many
  much more most less least enough own one ones two
  you your yours yourself yourselves him his himself she her hers herself its itself our ours ourselves they them their
  theirs themselves mine myself thou thee thy thine thyself tis twas
  who whom whose what which when where why how whatever whoever whenever wherever however
  something someone somebody somewhere anything anyone anybody anywhere everything everyone everybody nothing nobody
  and but nor yet for because since although though unless until till while whether than then therefore thus else
  about above across after against along among around before behind below beside between beyond down from inside into
  near off onto out outside over through toward towards under unto upon with within without away back
  are was were been being have has had having does did done doing can cannot could may might must shall should will
  would ought art hast hath dost doth shalt wilt
  get gets got getting going gone goes went come comes came coming let make makes made take takes took put give gave
  say says said tell told see saw seen look know knows knew think thought mean want wants need needs like
  not yes yeah okay well just only even also too very quite rather really still already again ever never always now
  here there once maybe perhaps right sure thing things way`);

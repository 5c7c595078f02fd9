import { byGender, wordSet } from "./word-lists.js";

/** Words that stand before a name and are no part of it. */
export const titles = byGender({
  F: `mrs ms miss missus madam madame mme mademoiselle mlle lady dame queen princess empress duchess countess baroness
    marquise contessa sister mother aunt auntie aunty grandma granny grandmother nana mama ma mistress widow frau
    fraulein senora senorita signora dona tsarina czarina`,
  M: `mr mister sir ser lord king prince emperor duke count baron marquis viscount archduke brother father uncle grandpa
    grandfather papa pa master monsieur herr senor signor friar padre fr pope tsar czar kaiser sultan sheik sheikh
    pharaoh squire monsignor cardinal abbot`,
  either: `dr doctor doc prof professor capt captain cpt lt lieut lieutenant cmdr cdr commander commodore commandant col
    colonel gen general maj major sgt sergeant cpl corporal pvt pfc private adm admiral brigadier ensign cadet
    midshipman yeoman crewman constable inspector insp det detective officer agent special chief deputy sheriff
    marshal marshall ranger trooper superintendent commissioner judge justice senator sen congressman governor gov
    mayor president vice chancellor minister prime ambassador secretary counselor counsellor councillor councilman
    rev reverend pastor rabbi bishop archbishop deacon nurse coach principal director chairman councilwoman congresswoman warden cousin comrade police staff petty
    1st 2nd acp dcp dsp`,
});

/** Titles only before another title: Prime Minister Lane, but the Prime Directive. */
export const titleOpeners = wordSet("prime vice special police staff petty 1st 2nd");

const sameTitles: Record<string, string> = {
  mister: "mr",
  missus: "mrs",
  doctor: "dr",
  doc: "dr",
  prof: "professor",
  capt: "captain",
  cpt: "captain",
  lt: "lieutenant",
  lieut: "lieutenant",
  cmdr: "commander",
  col: "colonel",
  gen: "general",
  maj: "major",
  sgt: "sergeant",
  cpl: "corporal",
  pvt: "private",
  adm: "admiral",
  det: "detective",
  rev: "reverend",
  auntie: "aunt",
};

export const usualTitle = (title: string): string => sameTitles[title] ?? title;

/** Titles that tell the members of one family apart. */
export const familyTitles = wordSet("mr mrs miss ms madame lady lord grandma grandpa granny mama papa ma pa widow");

/** Words that belong to the surname after them, so that `LAFORGE` is "La Forge". */
export const particles = wordSet("la le de del della di da du des van von der den ter mac mc st bin ibn el al dos");

export const suffixes = wordSet("jr sr junior senior ii iii iv vi vii viii");

/** Words before a name that only say when in life its bearer is shown. */
export const ages = wordSet("young younger old older adult teen teenage");

/** Forms of address after "your", "his" or "her". */
export const styles = wordSet(
  "grace majesty highness eminence excellency honor honour lordship ladyship holiness worship",
);

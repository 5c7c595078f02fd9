import { wordsOf } from "./word-lists.js";

// Each entry is a given name and the short forms that are not simply its beginning.
const families = `abigail:abby albert:al,bert,bertie alexander:alec,sandy,sasha,xander alfred:al,alfie,fred amanda:mandy
  andrew:andy,drew angela:angie ann:annie anna:annie anne:annie anthony:tony antonio:tony archibald:archie arthur:artie
  barbara:babs,barbie benjamin:benny,benji bernard:bernie,barney catherine:cathy,kate,katie,kitty
  charles:charlie,charley,chuck charlotte:lottie,charlie christine:chrissy,tina christopher:kit cynthia:cindy
  daniel:danny david:dave,davy,davey deborah:debbie donald:donnie,donny dorothy:dot,dottie,dolly edmund:ed,eddie,ned
  edward:ed,eddie,eddy,ned,ted,teddy eleanor:ellie,nell,nora elizabeth:liz,lizzie,lizzy,beth,betty,betsy,bess,libby
  ernest:ernie eugene:gene frances:fanny,frannie francis:frank,frankie frank:frankie frederick:freddie,freddy,fritz
  gabrielle:gabby george:georgie gerald:gerry,jerry gertrude:trudy harold:harry,hal henry:harry,hank,hal
  howard:howie isabella:bella,izzy jacob:jake jacqueline:jackie james:jim,jimmy,jimmie,jamie jennifer:jenny
  jerome:jerry jessica:jessie john:jack,johnny,johnnie jonathan:jonny,johnny joseph:jo,joe,joey josephine:jo,josie
  judith:judy katherine:kathy,kate,katie,kitty kathleen:kathy,kate kathryn:kathy,kate,katie kenneth:kenny
  lawrence:larry laurence:larry leonard:len,lenny louis:louie lucille:lucy madeline:maddie,maddy manuel:manny
  margaret:maggie,meg,peggy,madge,margie martin:marty matthew:matty michael:mike,mikey,mick,mickey natasha:tasha
  nathan:nate nathaniel:nate nicholas:nick,nicky nicole:nikki oliver:ollie patricia:patty,patsy,trish
  patrick:paddy penelope:penny peter:petey rebecca:becky,becca reginald:reggie richard:dick,rick,ricky,richie,dickie
  robert:bob,bobby,robbie ronald:ronnie rose:rosie samantha:sammy samuel:sammy sandra:sandy stephen:steve,stevie
  steven:stevie susan:sue,susie,suzy terence:terry theodore:ted,teddy theresa:tess,terry thomas:tom,tommy
  timothy:timmy valerie:val veronica:ronnie victoria:vicky,vicki,tori vincent:vinnie,vinny virginia:ginny
  walter:wally william:bill,billy,willie,willy,liam zachary:zack`;

const fullForms = new Map<string, string[]>();
for (const family of wordsOf(families)) {
  const [full, ...shortForms] = family.split(/[:,]/) as [string, ...string[]];
  for (const form of [full, ...shortForms]) fullForms.set(form, [...(fullForms.get(form) ?? []), full]);
}

/** The formal names that a given name may stand for: "ted" is Edward or Theodore. */
export const formalNames = (name: string): readonly string[] => fullForms.get(name) ?? [];

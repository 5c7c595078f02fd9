// Written by models/characters/places.ts from the plot summaries of the CMU Movie Summary Corpus
// (Bamman, O'Connor and Smith 2013; Wikipedia text; CC BY-SA).
import { wordSet } from "./word-lists.js";

/** Places, peoples, months and makes, with their words run together. */
export const places =
  wordSet(`abilene aboriginal academyaward acapulco action advocate afghan afghanistan africa african
    africanamerican alabama alappuzha alaska albania albanian albuquerque alcoholicsanonymous
    alexandria algeria algiers alicesprings allahabad allosaurus alpine amalapuram amarillo
    america american americanindian amityville amritsar amsterdam amtrak anaheim andhrapradesh
    angola ankara annapolis antarctica apache april arab arabic aramaic argentina arizona
    arkansas ashram asian aspen astoria athens atlanta atlanticcity atlantis augsburg august
    augusta aurora auschwitz austin australia australian austrian aztec bagdad baghdad
    bakersfield balkan baltimore bandra bangalore bangkok bangladesh barbados barcelona
    barmitzvah bath batonrouge battersea batterypark bavaria bayonne bedouin bedrock beijing
    beirut belfast belgian belgium belgrade bengal bengali bensonhurst berlin bermuda bernal
    bethlehem beverlyhills bigsur bihar birmingham black blackpool boeing bolivia bollywood
    bombay boots bosnia boston boulder bowery boyscout brahmin braille brazil brazilian
    brethren brighton brightonbeach brisbane bristol britain british britishcolumbia
    britisheastafrica britishindia britishintelligence briton broadway brontosaurus bronx
    brookline brooklyn brussels budapest buddhist buenosaires buffalo burgundian burma burmese
    burundi busan business cairo calcutta calgary california cambodia cambodian cambridge
    camelot canada canadian cannes cantonese capecod capetown capulet cardiff carsoncity
    cartier casablanca casanova caterpillar catholic caucasian cedarrapids centralamerica
    centralpark centurycity chandnichowk charge charleston chelsea chennai chicago chicagocubs
    chile china chinatown chinese chineseamerican christian cincinnati class cleveland cochin
    coimbatore colombia colombian colorado coloradosprings communist conchitaalonso concord
    congressional congresswoman connecticut copenhagen cornwall corsica cortina cossack
    costarica court coventgarden cree cuba cuban czech dalit dallas damascus danish darjeeling
    dartmoor darwin dayton deadwood dearjohn deathvalley december dehradun delhi denmark
    denver detroit devon doberman dobermanpinscher dodge dodgecity donjuan dorset dubai dublin
    durango eastafrica eastberlin eastern eastgermany eastharlem eastlondon economics ecuador
    edinburgh edo edwardian edwardianengland edwardianlondon egypt egyptian elasmosaurus
    elpaso england english englishwoman eskimo essex eurasian europe european february ferris
    filipino finland flagstaff florence florida fortkochi fortlauderdale fortsmith fortworth
    foshan fourth france frankfurt french galveston game gatling geiger geneva georgetown
    georgia german germany gibraltar girlscout glasgow goa goan goodsamaritan gotham
    gothamcity greatdane greek greenland greenwich greenwichvillage greyhound guatemala
    gujarat haddonfield haganah haiti halifax halloween hamburg harijan harlem hartford
    haryana havana hawaii hawaiian heaven hebrew hell helsinki herculean himachalpradesh hindi
    hindu hiroshima his hispanic hollywood honduras hongkong honolulu hotel houston hubli
    hummer hungarian hungary hydepark hyderabad ibiza iceland idaho illinois imperialjapanese
    independenceday india indian indiana indianapolis indonesia interpol inuit iowa iran
    iranian iraq iraqi ireland irish israeli istanbul italian italy jacobite jacuzzi jaguar
    jail jaipur jamaica jamaican jammu january jap japan japanese japaneseamerican jericho
    jerseycity jerusalem jesuit jew jewish johannesburg johndoe joliet june kannada kansas
    kansascity karachi karaikudi karnataka kashi kashmir kathakali kazakhstan kentucky kenya
    kerala keywest kiev kiowa klansman knoxville kobe kochi kodaikanal kolkata korea korean
    kozhikode kualalumpur kumbakonam kurdish kyoto kyushu lahore lajpatnagar lakecomo
    laketahoe lasvegas latin latinamerica latino leavenworth lebanon leoni libya limbo lisbon
    littleleague littlerock liverpool lockheed london longbeach los losalamos losangeles
    louisiana lucknow lugash luger lycan lyon macau madagascar madison madras madrid madurai
    maharashtra maine majorca malay malaya malayalam malayali malaysia malaysian malibu malta
    manchester manchu manchuria mandarin mangalore manhattan manila march mardigras marietta
    marincounty marseille martian marxist maryland massachusetts may mayan mayday melbourne
    member memphis merrychristmas messerschmittbf messina mexican mexico mexicocity miami
    miamibeach michigan middleeastern midwestern milan milwaukee minneapolis minnesota
    mississippi missouri mohawk molotov mongolia montana montecarlo montenegro montevideo
    montmartre montreal moor mormon morocco morse moscow mossad mountie mumbai munich
    musketeer muslim mysore nagasaki nainital nairobi nanjing naples nashville nativeamerican
    navajo naval nazareth nazi nebraska negro nepal nepali nerima nevada newage newark
    newbrunswick newdelhi newengland newfoundland newgateprison newguinea newhampshire
    newhaven newjersey newmexico neworleans newrochelle newyork newyorkcity newyorkharbor
    newzealand nicaragua nice nigeria nigerian nobelprize nome norfolk normandy norse
    northafrica northcarolina northdakota northerncalifornia northernindia northernireland
    northernontario northindia northindian northkorea northkorean northumberland
    northvietnamese northwales norway norwegian nottingham november oakland october ohio
    oklahoma oklahomacity omaha ooty orangecounty oregon orlando orthodox osaka ottawa ouija
    padua pakistan pakistani palermo palestine palestinian palmbeach palmsprings panama
    panchgani pandit paradise paris parisian part pasadena paterson peacecorps peking
    pennsylvania persian perth peru peshawar philadelphia phoenix pilgrim pinkerton pittsburgh
    poland polaroid polish pollachi polynesian pondicherry ponzi porsche portland portsmouth
    portugal portuguese poughkeepsie prague presidential protestant provence provo pteranodon
    puducherry puertorican puertorico puertovallarta pugetsound pulitzer pulitzerprize pullman
    pune punjab punjabi purgatory purpleheart quaker quebec queens rajapalayam rajasthan
    rameswaram rangoon rayalaseema redcross reno rhodeisland rio riverdale riverside
    romancatholic romanian rome room rottweiler rouen russian russianorthodox sacramento
    saigon saintpetersburg salem saltlakecity salvadoran salvationarmy samoan sanantonio
    sandiego sanfrancisco sanquentin sanskrit santabarbara santacruz santarosa sarajevo
    satanic satanist saudiarabia savannah saxon scandinavian scotland scottish seattle
    seminole senate seoul september serbian seville shakespearean shanghai shaolin sheffield
    sherwoodforest shimla shinjuku siberia siberian sicily sikh silvercity simla singapore
    singaporean singsing sioux soho sonora soul southafrica southafrican southall southamerica
    southamerican southcarolina southcentral southcentrallos southdakota southeastasia
    southerncalifornia southindia southkorea southkorean southport soviet space spain spanish
    sparta spitfire springfield srilanka srinagar statenisland sten stockholm stockton string
    suffolk sunderland sunvalley surrey sussex sweden swedish sweetwater swinginglondon swiss
    switzerland sydney syracuse tacoma tahiti taiwan taliban tamil tamilian tamilnadu tampa
    tanganyika tangier taoist taxi tehran telaviv telugu tenkasi terminator texas texasranger
    thai thailand thanjavur thoothukudi tibet tibetan tijuana timbuktu time times timessquare
    tirunelveli tokyo tokyobay tombstone tong toronto tory toulon trafalgarsquare transylvania
    triceratops trichy trinidad trojanhorse tromaville tucson tulsa turkey turkish tuticorin
    tyrannosaurus uganda ukraine ukrainian union upstatenewyork utah ute uttarakhand
    uttarpradesh uzi valkyrie vancouver variety vegas velociraptor venezuela venezuelan venice
    veracruz vergara vermont verona victoriacross victorian victorianengland victorianlondon
    vienna viennese vietcong vietnam vietnamese viking virgin virginia visakhapatnam vizag
    volkswagenbeetle wallstreet warsaw washington watts wellsfargo welsh westafrica westbengal
    westberlin westchestercounty westgerman westgermany westhollywood westlondon
    westminsterabbey westport westvirginia whitehall wichita wild wile winchester winnebago
    wisconsin wonderland worldwar wren wuhan wyoming yankee yiddish yokohama yonkers yorkshire
    yugoslavia zanzibar zenda zeppelin zion zurich`);

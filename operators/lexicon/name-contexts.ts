// Written by models/characters/name-contexts.ts from the plot summaries of the CMU Movie Summary Corpus
// (Bamman, O'Connor and Smith 2013; Wikipedia text; CC BY-SA).
import { weighted } from "./word-lists.js";

/** For a place in a sentence, the log of how much likelier it is for a person's name than for a thing's. */
export const nameContexts =
  weighted(`iobj=0 teach thank iobj=1 alert allow beg bring buy cause iobj=2 * iobj=3 advise assure
    believe bid call demand earn get grant hand leave lend owe persuade promise prompt
    reassure send show tell trust urge wish write nmod/about=-1 story nmod/about=1 suspicion
    nmod/about=2 truth nmod/against=1 charge evidence nmod/at=-4 job party nmod/at=-6 arrival
    professor student nmod/between=-1 game nmod/between=-3 war nmod/between=1 relationship
    nmod/between=2 affair argument attraction confrontation conversation enmity feud fight
    friction friendship hatred marriage meeting rivalry romance struggle wedding
    nmod/between=3 love nmod/by=-1 attack nmod/except=3 all everyone nmod/for=-1 plan
    nmod/for=-2 time nmod/for=-3 departure nmod/for=1 affection ending exchange hunt match
    party search nmod/for=2 love nmod/for=3 feeling nmod/from=-1 letter message note
    nmod/from=-3 boy escape friend nmod/from=-4 flight girl immigrant man nmod/from=0 call
    help visit nmod/in=-3 friend nmod/in=-4 agency place scene wife nmod/in=-6 academy address
    agent airport apartment area arrival assignment bank bar base boss building businessman
    camp captain career casino castle center church club college colony community company
    concert conference day death education embassy estate everyone facility faith family farm
    field firm flat girl headquarters holiday home hometown honeymoon hospital hotel house
    island job leave life man mansion meeting mission mother murder museum night nightclub
    office operation park party performance pilot plant post prison race raid ranch resort
    restaurant ring road room school sergeant service shop show soldier spy station stay stop
    store street team time tour tournament town unit university village war wedding woman work
    year nmod/in=1 interest nmod/including=-3 city nmod/including=2 everyone friend group man
    member people staff team nmod/near=-6 village nmod/of=-1 advance attempt behalf book court
    custody duke earl enemy favor flame footage heart household knowledge leadership mother
    nature one place remains rescue return rival role service shot sight spirit that trust
    version vision wrath nmod/of=-3 all border charge corner district editor event founder
    gate government governor group gulf head hero history inhabitant louis man manager mayor
    middle minister month mountain much neighborhood north officer outskirt part princess
    province representative republic rest secretary section side slum start territory top
    nmod/of=-4 bank battle bombing center citizen day destruction end fall fourth hometown
    island king outbreak owner people port president queen region ruin ruler shore south state
    suburb tour tower university veteran nmod/of=-5 area city coast invasion leader member
    street town nmod/of=0 absence advice affection aid apartment appearance arm arrest arrival
    assistance associate care case chagrin child command commissioner company corpse cousin
    dismay effort engagement exception eye family favour form ghost girlfriend glimpse grave
    hand henchman hold home house identity image influence interest killing love lover mate
    memory mind name parent portrait presence pursuit relative release search shock sister
    soul spell support suspicion team testimony uncle video whereabouts work nmod/of=1
    attention body brother character daughter father front life marriage murder photo
    photograph son story wedding wife nmod/of=2 death friend help picture nmod/on=-1 hit
    nmod/on=-4 life nmod/on=0 influence nmod/on=1 crush nmod/such=-4 city nmod/to=-1 call
    letter loyalty promise nmod/to=-3 home reference train visit nmod/to=-4 drive expedition
    journey mission passage portal ride vacation voyage nmod/to=-5 return route ticket way
    nmod/to=-6 flight trip nmod/to=0 assistant engagement liking love marriage relationship
    resemblance thanks nmod/to=1 attraction nmod/toward=0 feeling nmod/towards=1 love
    nmod/with=-1 alliance contract job nmod/with=-2 communication nmod/with=-3 war nmod/with=0
    battle conflict contact deal dealing nmod/with=2 altercation bet bond confrontation
    connection dinner encounter engagement fight friendship league mission mother obsession
    plan relationship showdown talk time touch wedding nmod/with=3 affair argument
    conversation date interview love marriage partnership nmod:desc=2 * nmod:poss=-1 agent day
    end force hotel island program will nmod:poss=-2 core list system water nmod:poss=-3
    destruction district orbit nmod:poss=-4 atmosphere nmod:poss=-5 eve nmod:poss=0 academy
    agency attorney bank bar belonging blessing building campaign cell church class control
    dance defense diary dream enforcer fight film firm forgiveness funeral gift goal guard
    honor hope invitation lair line location network night organization part plane position
    producer promise record restaurant safety sake school secret ship side state station
    support trick weapon woman wrath nmod:poss=1 * nmod:poss=2 accomplice admirer aid antic
    approach article assistant attempt attention beau behavior bike birth boy bravery bungalow
    camp car challenge charm clinic coach collection comment connection contract conviction
    costume daughter deal demeanor demise deputy description distress doorstep double
    education employee ex-husband failure faith family fault flight game gang granddaughter
    grandson gun help hitman honesty infidelity intent intention jacket key kindness lap
    lighter love luggage man manner mate medication money nemesis newspaper nose offer office
    partner people permission place pregnancy professor question reception relief replacement
    research romance sacrifice search second share shirt shock shoulder sidekick stepmother
    story study suit surgery surprise target teammate threat transformation turn voice wallet
    watch nmod:poss=3 absence accident account action address advance advice affair affection
    age aide ambition annoyance apartment approval arm arrest attack attitude attraction aunt
    baby back background band beauty bed bedroom behalf behaviour betrayal boat body bodyguard
    boss boyfriend brain brother brother-in-law cabin call card care career case cat ceremony
    chagrin chest childhood choice claim classmate client clothes co-worker coat command
    companion company concern condition confession confidence contact conversation corpse
    crime dad date death debt decision delight demand departure desire desk disappearance
    disappointment doctor door dress driver ear employer enemy engagement escape estate
    ex-boyfriend ex-girlfriend experience experiment explanation face factory farm fate father
    favor fear feeling fiance fiancee file finger foot fortune friend friendship garage ghost
    girl girlfriend grandfather grandmother guardian guilt hair hand happiness hatred head
    health heart henchman hideout home hometown horror horse house housekeeper husband idea
    image influence injury innocence insistence instruction invention investigation
    involvement jealousy kidnapping killer lab lack land leg letter lie life lifestyle lover
    machine maid mansion marriage meeting memory message mind mistress mom mother
    mother-in-law motive murder murderer music name necklace neighbor nephew niece novel
    objection operation palace parent passion patient performance personality phone photo
    picture pistol play pocket policy possession presence property proposal protest ranch
    recovery refusal reign rejection relationship relative report request rescue residence
    ring rival role room roommate rule scream secretary servant service shop signature sister
    situation skill son song speech spirit stepfather store student style success suggestion
    suspicion sweetheart talent tape teacher testimony throat thug trap treatment trial
    trouble truck trust uncle urging van victim vision wagon warehouse way wealth wedding
    widow wife window wish word nmod:unmarked=-6 * nmod=-1 * against as behind than toward
    under nmod=-2 above after from of off on over such to nmod=-3 around into out through
    within nmod=-4 across before outside nmod=-5 at during in near nmod=0 about alias along
    between by for including like towards nmod=1 love one with nmod=2 except nsubj:outer=0 *
    nsubj:pass=-1 devastate interview nsubj:pass=-2 destroy nsubj:pass=-3 title nsubj:pass=0
    base blackmail cast charge condemn declare defeat demot dismiss disqualify establish
    expose follow hail inspire lead lose name pull ruin shock strand strike task threaten turn
    use with nsubj:pass=1 accuse adopt attack bear blame bury consider drag hit intrigue
    kidnap know make move order pay place pursue return save set show subject tear trap unite
    warn nsubj:pass=2 * nsubj:pass=3 abduct accept accompany accost acquit admit advise alert
    allow ambush appoint apprehend approach arrest ask assault attract awaken award bail beat
    believe betray bite blind capture carry challenge chase choose commit compel confine
    confront contact convict convince corner crown crush detain devastated diagnose discover
    distract disturb draw drive drop dump elect employ encourage escort execute expect expel
    face fascinate feed fire fool frame free grant greet gun harass haunt help hire hold
    hospitalize humiliate hurt implicate impress imprison injure instruct invite involve jail
    join keep kick knock lock lure married marry meet mistake mix murder overcome parole
    permit persuade pick pressure promote punish push put question raise rape recapture
    recognize reconcile recruit reject release replace reveal run rush schedule sedate sell
    sentence separate shatter shoot spot stab startle station stop summon suppose surprise
    suspect suspend tell throw tie tip torment torture touch transfer transport treat trick
    trouble try wake want wed welcome worried wound nsubj=-1 aid bomb evacuate exist good in
    issue launch pour punish rule safe surrender nsubj=-2 bless erupt invade nsubj=0 achieve
    advance amused appoint arm assign at battle be build capture cause coerce conceal conduct
    construct counter cure debate declare desert destroy execute favorite feed focus for
    friendly from grant great hijack home hustler influence initiate inspire interrupt last
    lay lodge lunge mission near need occupy of on outside perish permit pin process publish
    raid represent resort revert round side sink smuggle stake surprise test thwart time
    transport uncomfortable vanish verge vote way where nsubj=1 abduct about acknowledge
    acquire actor admire after ambush angry annoyed answer apologise appear approach approve
    arrest as assemble attack aware begin belong blow break celebrate certain choose clash
    clean close collapse commandeer consider cover crash create danger deal defeat defend
    depart descend determine devise dig disapprove disarm disobey dispatch display distract
    drag draw dress eager embark engage enjoy enter establish evade exchange expose face fail
    feign fight first form free freeze guilty handle hatch he house improvise intend interfere
    involved journey land late locate lose miss missing mount mourn name narrate neighbor
    oblivious operate order persist place possess prepare produce protect prove provide
    purchase put reach ready recount release remark remove repair report reporter respond
    retaliate retire retreat rise ruin score secure seek seize send serve settle shock sign
    smile snatch spare speak split stand state strike struggle suffer summon taunt tend they
    threaten to torture tow town train transfer transform trap win wish with withdraw witness
    worried nsubj=2 * nsubj=3 able abuse accuse activate actress adamant add address adjust
    admit adopt afford afraid age aghast agree aim alarmed alcoholic alert alone anger angered
    annoy anxious apologize appeal apply appreciate apprehend architect argue around artist
    ask asleep aspire assassin assert assist assistant assume assure attach attend attendance
    attorney attract avenge avoid await awake awaken away bachelor back bail bar barge
    barricade bear beat beg behave believe berate bet bid blame blind blurt boat bond bored
    borrow boss brat bribe broadcast broke brother brush bump burn bury businessman bust buy
    calm can cancel captain car care cash cast chairman challenge champion chance change
    character charge charm chase chastise cheat check child class classmate clear clerk
    collect comedian comfort command comment commit compete complain complete comply concede
    conceive concerned concoct confess confident confront confused congratulate consent
    console conspire consult contemplate content control convict convince cook cop corner
    correct court cousin crawl crazy criminal criticize crook cross cry culprit curse cut
    dance dancer date daughter decapitate deceive dedicate deduce defy delay delighted demand
    demonstrate denounce depressed design designer desire desperate despise detective
    determined devastated devote dine direct director disable disagree disappointed discard
    disclose discover disgusted dislike dismiss disown dispose disregard distance distraught
    distrust dive divide divorce do doctor don double drift driver drown drug drunk due dump
    earn eat editor elect eliminate elope embarrassed employ employee encourage engineer
    enraged enroll entertain enthusiastic escort examine excited exclaim excuse executive exit
    expect explain explode explore express faint fake fall family fan fancy farmer father fear
    feel fend figure file fill film find fire fit fix flag foil fond fool forbid forge forget
    forgive frame fraud freak friend fulfill furious gambler gangster gather get girlfriend go
    gone goon grab graduate grateful greet grieve guess guest guide gun guy hack hail hand
    hang happen harbor hate heartbroken heir hero hesitant hesitate hide hint hitch hook hope
    horrified hospital host hostile housewife hug humiliate hunt hurry hurt husband hypnotize
    identify ignite ill imagine impersonate implore imply impress impressed incite include
    indicate infatuated infiltrate inform inherit inject injure innocent inquire inside insist
    inspector instigate instruct insult intent intercept interrogate interview invent
    investigate invite involve it jail jealous joke journalist jump keen keep kid kidnap kill
    killer kind lament lash laugh lawyer leader lean leap leave lend lift light livid lock
    loner long love lover lower lure maid mail maintain man manage manager manipulate married
    marry mastermind mate mean meet member mention misinterpret mistake misunderstand mix mock
    more mother murder murderer muse neglect negotiate nervous none note notice notify nurse
    object observe obsessed off offended officer old one oppose opposite opt organise organize
    orphan outraged overcome overjoyed overpower owe owner pack paint painter pair panic
    parachute parent participate partner passenger patch patient pawn persuade phone
    photographer pick piece pilot pine player plead pleased pledge plot point poison pose post
    practice praise pray predict prefer prepared press pressure pretend prevent proclaim
    profess professor promise promote pronounce propose prostitute proud provoke pull pursuit
    quarrel queen question quit radio react read realize reappear reason reassure rebel rebuff
    receive reciprocate recognise recognize recommend reconcile reconnect reconsider record
    recuperate redeem refer reflect refuse register regret regroup rehearse reject rejoin
    rekindle relate related relationship relative relax relay relent relieved relocate rely
    remain remarry remember remind reminisce renew rent replace reply reprimand rescue
    research resent reside resign resist resume retort return reunite reveal review revive
    rich ride rig right rip risk rival rob romance room roommate run rush sabotage sacrifice
    sad sail salesman say scared scene school scientist scoff scold scream seal secretary
    seduce see seem select senior sense separate shake shave shocked show shut sibling sick
    signal singer sister sit skeptical skip slap sleep slip smash smell smitten snap soldier
    solve songwriter speculate speed spend spoil spy stage stalk stall star stare stash stay
    steer stick storm stow strangle student study stunned subdue subject submit succeed
    successful succumb suggest support sure surgeon surprised survive survivor swear swim
    switch sympathetic tackle tail talk target teach teacher team tear tease teenager
    telephone tell term terrified testify thank theorize thief this thrash thrilled tie tip
    together toss touch trace track trade trail treat trick trip trouble trust try type unable
    unaware uncover undergo understand unemployed unhappy unite unleash unwilling up upset
    urge venture veteran victim vie view violate visit volunteer vomit vow walk wander warm
    waste wave wealthy wear wed weep welcome whisper who widow widower wife willing won wonder
    woo worker worry worth wound wreck wrestle write writer yell young youth obj=-1 address
    battle blow burn cross deliver depict execute grant inform join launch leave offend
    perform rejoin render resemble rob say seal sell serve shut signal steal surround teach
    transport understand visit obj=-2 build buy command cover enter establish go liberate own
    play receive represent restore run search start study win write obj=-3 bomb conquer depart
    destroy escape flee infiltrate learn near open reach rule sing spend tour wish obj=-4
    attend celebrate invade obj=-5 speak obj=0 * obj=1 abandon accept adopt appoint apprehend
    assassinate attract avoid beat believe betray blame break bring call catch challenge
    choose consult convince corner demand denounce despise direct discover drive encounter
    enrage face forget give hand hate have hold hunt identify include infuriate injure keep
    locate lure make manipulate mock notice order overpower phone place present promote
    provide punch punish push put replace return reunite save seek show spare summon take talk
    target tease threaten tie transform treat witness obj=2 abuse accompany accost acquit
    admire arrest assist bail belittle blackmail bother bully bury calm carry cause change
    charge charm chastise cheat choke clear coax coerce compel compliment confront consider
    console convict cure curse decapitate disarm disown dissuade distract draw drug dump
    educate embarrass employ encourage enlist enroll entertain examine expect expel expose
    feature fetch find follow forbid force free frighten frustrate get goad greet gun handcuff
    harm haul haunt hear help hide hire hug hurt hypnotize ignore impale implore imprison
    incriminate inspire intercept intimidate introduce invite irritate kill knock let mention
    mistake misunderstand molest motivate nab neglect pass permit persuade pick pin please
    point possess prefer press prevent promise prove pull pursue recognise recommend recruit
    report reprimand require rescue respect reveal revive romance ruin sacrifice scare scold
    seduce see select send sentence separate shock shoot sign spot stab stalk star strand
    subdue tail telephone tempt thrash throw torment toss track trail transfer trust unite
    untie upset urge wake want wed wound obj=3 abduct accuse ambush anger assault assign
    befriend berate bribe chase comfort court date dislike divorce drag drop eliminate embrace
    escort finish fire fool forgive frame grab harass humiliate implicate impress instruct
    interrogate interview kick kidnap kiss like lock love marry meet murder overhear pay
    pressure prompt question rape recognize reject release remember request slap stop strangle
    surprise suspect taunt torture trap trick welcome woo obl/about=1 talk tell obl/about=2
    find forget worried obl/across=-4 drive travel obl/across=0 come obl/after=1 come look
    lust run send obl/after=2 chase go obl/against=-1 fight obl/against=-2 lead obl/against=1
    seek obl/against=2 testify obl/along=-1 recover travel obl/along=2 go obl/around=2 revolve
    obl/as=-2 dress know obl/as=0 act identify pose obl/as=1 introduce masquerade reveal
    obl/at=-1 aim fire make shout obl/at=-3 find perform stay obl/at=-4 arrive begin enroll
    join kill land live meet study work obl/at=0 angry lash look mad point scream shoot stare
    throw yell obl/before=0 get obl/between=-1 erupt obl/between=-2 break obl/between=1 arise
    blossom develop grow happen tear obl/between=2 choose obl/between=3 ensue obl/by=1 leave
    obl/for=-2 fight make run stand take obl/for=-3 sail set obl/for=-4 bind depart head leave
    obl/for=0 ask buy call do go good hunt much send sorry unfortunately write obl/for=1 care
    come intend mistake perform provide search wait obl/for=2 look obl/for=3 fall obl/from=-1
    away borrow flee keep purchase remove rescue save steal take obl/from=-3 bring call drive
    exile sail obl/from=-4 come discharge fly graduate home move retire send visit obl/from=-5
    arrive return travel obl/from=0 buy extort find get hear protect receive seek separate
    obl/from=1 hide learn obl/in=-2 believe obl/in=-3 call find lose move see obl/in=-4 appear
    cause discover go murder show turn obl/in=-6 arrest arrive ask attack attend away back
    base bear become begin break catch come compete die drive encounter end enlist enroll
    enter fall fight film follow get grow happen hide hold imprison join keep know land leave
    live locate marry meet occur open operate own perform play prepare publish raise reach
    receive release remain reside return reunite run sell serve set settle sing somewhere
    spend start stay steal stop strand study survive take tell track travel try vacation visit
    wait want win work write obl/in=0 confide interested obl/into=-1 transform obl/into=-3
    back break crash drive get obl/into=-4 cross draft head move parachute smuggle sneak
    obl/into=1 bump run obl/like=1 look obl/of=-1 tell obl/of=1 consist dispose fond make
    obl/of=2 compose jealous rid take think obl/of=3 suspicious obl/on=-1 find fire give have
    make perform play set sneak spend walk work obl/on=-3 base crash go hold land live meet
    visit obl/on=-4 arrive back obl/on=0 blame call center cheat draw exact focus force get
    pin place pull put seek take turn use obl/on=1 check fall keep spy obl/out=-1 make
    obl/out=-2 get obl/over=-1 run win obl/over=-4 fly obl/than=2 good obl/than=3 other
    obl/through=-5 pass travel obl/to=-1 appeal ask betray call catch connect dedicate deliver
    direct donate draw expose know look loyal mail promise prove put refer related relay
    report sell sign similar sing stand obl/to=-3 bring carry come get lure proceed send
    sentence set shift swim take trace transfer obl/to=-4 arrive ascend away back board
    continue deport drive elope emigrate escort exile go home invite journey migrate off pray
    return ride ship summon track obl/to=-5 accompany escape flee follow head move relocate
    sail transport obl/to=-6 fly travel obl/to=0 announce apologise appear arrange attach bear
    bid break cause claim close complain describe disclose express grateful hand inform lend
    lose mention open owe pass pay point reach relate say shout show teach tend throw turn up
    write obl/to=1 admit belong confide do engage give happen introduce lie married marry
    offer present speak suggest talk tell unknown obl/to=2 apologize attract confess explain
    propose reveal obl/towards=-3 head obl/upon=1 call obl/with=-1 associate lose obl/with=-2
    serve obl/with=0 angry arrange arrive collide come communicate connect cut do end pair
    perform remain rendezvous replace return set start obl/with=2 attend catch clash consult
    cross dance exchange fall flirt go have head involved join meet plead reconcile reunite
    speak work wrong obl/with=3 acquainted alone argue bond celebrate conspire depart discuss
    drive elope enamored escape flee friendly furious get happen infatuated leave live make
    marry move negotiate obsessed play reason reconnect ride run see send settle side sit
    sleep spend stay struggle talk team together upset walk obl/without=3 leave
    obl:agent/by=-1 capture cause control recruit reject release use obl:agent/by=0 accost aid
    ambush apprehend arrest call chase cheat commit conduct corner create drive employ hold
    occupy perform pick provide pursue put question rape run send steal support take
    obl:agent/by=2 adopt approach arrange ask befriend betray comfort concoct contact distract
    do fire force free give humiliate intercept interrupt lead leave make manage notice nurse
    offer overhear own pay plan prepare pull raise replace reveal rule seduce shoot stab
    subdue surround throw trick warn watch obl:agent/by=3 abduct accompany carry catch command
    convince court encourage follow greet head help host invite join kidnap meet order see
    spot stop tell thwart treat witness write obl:agent=1 * obl:unmarked=-4 * obl:unmarked=-6
    base obl=-1 alongside around as by come due for onto past run under unlike obl=-2 * across
    at before down from into off on over to toward towards obl=-3 aboard following inside near
    out prior through within obl=-4 outside throughout until via obl=-5 in obl=-6 during obl=0
    about according after against along between including instead like of upon obl=1 behind
    except than with obl=2 unbeknownst without`);

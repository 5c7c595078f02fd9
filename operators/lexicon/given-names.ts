// Written by models/characters/given-names.ts from the cast table of the CMU Movie Summary Corpus
// (Bamman, O'Connor and Smith 2013; Freebase data; CC BY-SA).
import { byGender } from "./word-lists.js";

export const givenNames = byGender({
  F: `aamna aarti abby abigail achint ada adelaide adele aditi adriana adrienne afshan agatha
    agnes ahney aileen aimee aisha aishwarya aki alaina alakina alana alanna aleisha alek
    aleksa alexa alexandra alexia alexie alfre alia alice alicia alisa alisan alisha alison
    allie allison alma aloma alona alycia alyson alyssa amanda amara amardeep amber amelia
    amentha america amisha amrita amruta amy ana anaitha analeigh andie andrea angela angelica
    angelina angell angie anika anita anjala anjali anjana anjelica ann anna annabel annabella
    annabelle anndi anne annette annie anny anouk anu anupama anuradha anushka anya aoi april
    archana aree aretha ariadna ariana ariel arielle arija arly arnetia arsinee aruna aryana
    asami asha ashalata ashley ashlyn asia asin audra audrey audrina aunjanue ava avril aya
    ayaka ayda ayesha ayumi bahar bai bailee barbara barbra bea beah beatie beatrice bebe
    becky beena belinda bella bess beth bethany betsy bette betty beulah beverly bhagyashree
    bharathi bhavna bhumika bianca bijou billie bindiya binnie bipasha birgit blaire blanche
    blythe bojana bonita bonnie brandy brenda briana brianna bridget bridgette bridgit brie
    brigitte brina briony brit britney britta brittania brittany brooke brooklyn caitlin
    calista callie camille camryn candace candice cara caren carla carly carmen carol carole
    caroline carolyn carrie cassandra cassi cate caterina catherine cathy cecilia cecily
    celeste celia celina chandra chanel charlayne charlene charlize charlotte chasey chaya
    chelsea cheryl chhaya chiaki chiara chika chisato chita chitrashi chloe christiane
    christie christina christine chuluuny chyler cicely cindy cissy claire clara claudette
    claudia claudie clea clemence cloris colette colleen condoleezza connie constance cornelia
    courteney cree crista cristine crystal cybill cyd cynthia dagmara daisy dania daniela
    danielle danitra danneel daphne daphnee darcy darlanne darlene daveigh dawn dawnn debbi
    debbie debi deborah debra dee deepa deepika deepti delaney delia demi denise dhanya dia
    diahann diana diane dianna dianne dilshad dimple dina dinah dionne diora dody dolores
    donna donzaleigh dora doris dorothy dottie dyan eartha eden edie edith effie eihi eiko
    eileen elaine eleanor elena elie elinor elisabeth elise eliza elizabeth ella elle ellen
    ellie elsa elspet embeth emilia emily emma emmanuelle emmy enid erica erika erin erykah
    esha essie estella estelle esther esti ethel etti eugenie eva eve evelyn everlyn fairuza
    famke fanny farha farrah faten fatima faye felicity fenella finola fiona flora florence
    frances francesca franka freida gabourey gabrielle gaby gail gal garcelle gayatri gaylen
    geena geeta geetu gemma gena genelia geneva genevieve georgia geraldine gertrude gesine
    gia gilda gillian gina ginnifer ginny gisele giselli gladys glenda glenne gloria goldie
    golshifteh grace gracie gracy greer greta gretchen grey gugu guinevere gul gwen gwyneth
    hailee halle hallee hallie hanae hanna hannah hansika harriet haruko hattie hayley haylie
    hazel heather hedy heidi heike helen helena helene hema hester hilarie himani holly honey
    hrishitaa hristina iben ida idina ileana illeana iman imelda imogen imogene india indira
    indrani inger ingrid inna ione irene irie iris irma isabel isabella isabelle ishaa ivana
    izabella jacinda jacqueline jada jakki jami jana jane janeane janel janet janette janice
    janine janna jasmine jaya jayashree jayma jeanne jemima jena jenette jenica jenifer jenn
    jenna jennifer jenny jeon jeri jessalyn jessica jessie jhumpa jiah jill joan joanna joanne
    jodelle jodi jodie jody joelle joely johanna joie jordana jordin jordy josephine josie
    jowharah joyce juanita judi judith judy juhi julia julianna julianne julie juliet juliette
    june juno jurnee justina jyothika jyoti kaitlin kajal kalki kallie kamini kamna kanan
    kangana kara kareena karen kari karin karina karisma karyn kasey kashmira kasia kat kate
    katerina katey katharine katherine katheryn kathie kathleen kathryn kathy katie katina
    katrina katy katya kavya kay kaya kazuko keeley keiko keira keisha keke kellee kellie
    kellita kenya keri kerri keyshia kidada kiele kiely kiera kiernan kierston kimberly kimi
    kiran kirron kirsten kirstie kirti kitty kitu koena konkona kou krishna krista kristanna
    kristen kristin kristy krysten kumari kumiko kuniko kyla kylie kym kyoko kyra laila laine
    lainie lalita lana lara laraine lark laryssa latanya laura laure laurel lauren laurie
    lauryn laxmi lea leah leelee leena leighton leila lela lena leonor lesley leven lexa
    lezlie liana liane libby lila lili lilith lillete lilli lillian lilly lily limara lina
    linda lindsay lindsey lindy linnea linzi lisa lisanne liv liz liza lois lola lolita
    lonette loretta lori lorna lorraine lory louisa louise luana lubna lucia luciana lucille
    lucinda lucy luise lulu lupe lydia lymari lynda lyndsy lysette mabel macy madchen maddie
    madeleine madeline madge madhuri madison mae maeve magali magaly maggie mahek mahima mai
    maia maila maitland mala malaika malese malin malinda mallika mamie mamiko mamta mandira
    manini manisha manjari mara marcia marcy marg marga margaret margarita marge margo margot
    mari maria mariah marian marianna marianne marie marielle marilyn marin marina marisa
    mariska marisol marissa mariya marjean marjorie marla marlee marlene marley marlo marsha
    martha martine mary masako masami masiela mathilda maud maura maureen maxine maya mayim
    mayte meagan meena meenakshi meera meg megalyn megan meghna megumi melanie melba melina
    melissa melody melonie melora mena meredith meryl mia michaela michele michelle mika mila
    mildred miley mili milla millie milly mimi minase mindy minnie minnisha mira miranda
    miriam misaki missy misty mita mizuo moira molly momoko mona monica monique montrose moon
    moran moushumi mridula mugdha mumaith musetta myra myrna nadia nafisa najarra nalini nam
    namrata nan nanako nancy nandana nandini nandita naomi naomie nargis nastassja natalia
    natalie natalya natascha natasha natassia nathalia nathalie nauheed navneet navya nazanin
    neeru neeta neetu neha nell nethra neva neve nia nichelle nicki nicola nicole nicollette
    niecy niki nikkala nikki nina nirupa nisha nishigandha nisreen niveda nobuko nona nora
    norah noriko norma noureen octavia odette ofra olga olive olivia olympia omahyra ona
    ophelia oprah paddi padma padmapriya paige pam pamela pandari pandora paprika parminder
    parvati parveen patricia patsy patti patty paula pauley paulina paz pearl peggie peggy
    peigi penelope penny pepper perizaad perla pernilla peta petra petula phoebe phylicia
    phyllida phyllis piper polly pooja poonam prachi pranoti preeti preity prema priscilla
    priti priya priyanka raadhika raakhee rachael rachel rachelle radha radhika rae raima
    raini rajeshwari ramya rani raquel rashida rati raveena reagan rebecca reema reena regina
    regine rehana rei reiko rekha renee renuka rhiannon rhona rhonda richa riki rimi rinke
    rinko rita ritu rituparna riya rochelle rohini roma romola ronni rooney rosa rosalie
    rosalind rosalyn rosamund rosanna rosario rose roseanne roselyn rosemarie rosemary rosetta
    rosie roxane roxanne rozonda rubina rue rupa rushita ruth rutina ryoko sabrina sadie
    saffron sahila saira sakina sally salma saloni samaire samantha sameera samvrutha
    samyuktha sanaa sandahl sandhya sandra sandrine sanjana santha saoirse sapna sara sarah
    sarita saskia satomi savitri scarlett scottie seema seeta sela selena selma serinda
    shabana shalini shama shamita shanna shannen shannyn shantel shar sharada sharbani shari
    sharmila sharni sharon shauna shawnee shazahn shaznay shefali sheila shelbie shelby
    shelley shenaz sheri sherilyn sherri sherry sheryl shevonne shijia shilpa shiri shirley
    shivani shobha shohreh shondrella shriya shruti shu shweta sian sienna sierra signe
    sigourney silk silvana silvia simi simone simran sindhu sinead sissy siti skye slavitza
    smita sneha sofia soha solange somy sonakshi sonal sonali sonam sondra soni sonia sonja
    sonya sophia sophie soraya sowcar sprague sreelekha stacey stana stella steph stephanie
    stockard suchitra sue suhasini suman sumita susan susannah susanne sushma sushmita susie
    suzanna suzanne suzie suzy suzzanne svetlana swaroop sweety swini sybil sylvestra sylvia
    sylvie tabitha tabrett takako takayo talia talisa tallulah talulah tamala tamanna tamara
    tamela tamera tamiyo tamlyn tammy tamsin tamzin tania tanisha tantoo tanuja tanushree
    tanvi tanya tara taraji tasha tathoi tatiana tatum tawny tedde teresa teri terri tess
    tessa thandie thekla theresa thora tia tiana tichina tiffani tiffany tila tilda tina
    tionne tippi tisca tomoko tonea toni tori toshiko tovah tracee traci tracie tracy traylor
    tricia trish trisha troian trudy tuesday tulip tura twinkle tyra udita uma urmila ursula
    uschi usha valarie valentina valeria valerie vanessa veena vega velma vendela vera verna
    vernee veronica vicki victoria vidya vimala vinessa viola violet virginia viveca vivica
    vivien waheeda wanda wei wenda wendy whittni whoopi willa willow wilma winona yaani yancy
    yasmin yasmine yaya yeardley yenny yoko yolanda yoshiko yukie yuko yukta yuliya yumi
    yuriko yuvika yvette yvonne zarina zarine zelda zena zineb ziyah zoe zohra zooey zsa zulay`,
  M: `aamir aaron aashif aashish aasif aayan abe abhay abhishek abraham ace adam adewale aditya
    adolfo adolph adrien aedin affion aftab ahmed aidan ajay ajit ajith akhilendra akihiko
    akim akio akira akkineni aksel akshay akshaye al alain alan albert aldis alec alejandro
    aleksei aleksey alessandro alexander alexei alfie alfred alistair allan allari allen allu
    alok alonzo alun alvin aman amar amaury ameet amit amitabh amjad amos amrish anand anant
    andras andre andreas andrei andrew aneurin angelo angus anil annu anoop anson anthony
    antoine anton antonio antony antwon anuj anupam aravind arbaaz arben archie aries arif
    arjan arjun arlen arliss armand armando armie armin arnie arnold arsenio arshad arthur
    artie arun arvind aryan aryeman asa asher ashish ashmit ashok ashton ashutosh ashwin asif
    asit atticus attin atul audie augustus austin austyn ayub aziz babu balakrishna balraj
    balthazar barney barry bashar basil ben bence benedict benjamin bennett benny benson
    bernard bernie bert bhagwan bhanu bharat biff bill billy bing bipin biplab bir blackie bo
    bob bobby bobcat bokeem bolo boman boothe boris brad bradley brady brandon brawley breckin
    brendan brent bret brian brion brock broderick bruce bryan bubba buck bud burgess burke
    burt busta buster byron cal caleb callan callum calvin cam canada carel carl carleton
    carlos carmine carson carter cary casper cayden cec cedric cesar chace chad chaim chan
    chandan chandler chandrachur channing channon charles charley charlie charlton chazz
    cheech chelcie chen chengwu chester chet chevy cheyenne chhabi chi chia chick chiwetel
    chow chris christien christoph christopher chuck ciaran cillian clancy clarence clark
    clarke claude claudio clay clayne clayton cleavon clifford clifton clint clive clyde
    cochin cody cole coleton colin colm columbus conleth conner connor conrad corbin corky
    cornel cornelius cory costas craig crispin cuba curtis cyril cyrus dabney daeg daggubati
    daisuke dalip dallas damaine damian damien damon dan dane daniel danny dante dara darius
    darrel darrell darren darrin darris darryl darshan dave david davy daws dax declan deepak
    deion deke delhi delroy demetri deng denis dennis denzel derek derk dermot derrick desmond
    dev dewey dexter dharmavarapu dharmendra dhritiman dick dickie didier diego dieter dileep
    dilip dino dirk diwan djimon dmitri dolph dom domhnall dominic dominick don donal donald
    dondre donnie donny donovan dorian doug douglas dougray doyle drake duane dudley dustin
    dwight dwyane dylan eamonn earle easter ed eddie edgar edi edison edmond edmund edric
    eduard eduardo edward edwin efrem efren ehsan eiji eijiro eli elias elijah eliot elisha
    elliot elliott ellis elmer elmo elroy elvis elya eman emeril emil emile emilio emmett
    emraan emrhys enrique enver ephraim eric erick erik eriq erland ernest ernie eros errol
    esai ethan eugene evan evander everett ewan ewen eyal ezra fabio faizon fardeen farhan
    farid farley farooq fats fayard felix felton ferdy fernando feroz floyd forrest franchot
    francis franco francois frank franklin franklyn fred freddie freddy frederick fredric
    fredro french fritz fumihiko fumiyo gaamon gabe gabriel gad gael gage gaius garret garrett
    garry garth garwin gary gattlin gaurav gavin gbenga geddy geoffrey georg george georges
    gerald gerard gerrit gerry ghassan giancarlo gianni gideon gilbert giles giovanni girish
    githan glen glenn glynn godfrey goran gordon gosha gottfried govind graham grant greg
    gregory groucho grover gulliver gulshan gulzar gummadi gunter guru gustav haing hakan
    hakeem hal hamilton hamish hampton han hank hannibal hanns hans hardie hardy hari harlan
    harman harold harris harrison harry hart haruo harvey heath heathcote hector heinrich
    hemant henri henry herb herbert herman hideo hill himesh hiroki hiroya hiroyuki hobart
    holden holt homer horace horatio horst howard howie howland hristo hrithik huang hugh hulk
    humphrey huntz iain ian ichiro idris iggy ike imran ioan irrfan isaac isaiah isiah issei
    ivan ivano ivor izzy jaaved jack jackson jacob jacques jaden jagapati jai jake jaleel
    jalen jamal jamel james jameson jang jareb jared jarred jason jaspal javed javier jay
    jayam jayceon jaye jaz jeb jed jeff jeffrey jemaine jensen jeong jeremiah jeremy jeroen
    jerome jerry jerzy jesper jesse jesus jim jimbo jimi jimmi jimmy jinpachi joaquin joe joel
    joey joginder johan johann johannes john johnathon johnny johnson jon jonah jonathan jonny
    jordi jorge jorma jose joseph josh joshua juan juano judah judd jugal jules julian julio
    julius junius jurgen justin kabir kadeem kader kal kalabhavan kalamandalam kalyan kamal
    kamlesh kane kaneto kang kanji kanwaljit karan kareem karel karl karthik kasinadhuni
    katsuhiko katsumi katt kayvan kazuhiro kazuki kazunari keanu keenan keenen keir keith kel
    kellan kelsey ken kenan kenichi kenji kenneth kenny kenpachiro kent kenton kett kevin
    khalid khalil khleo kiefer kieran kikuchi kimito kirk kishore kjell kodi koichi koji
    kojiro kolya kongara konstantin kostas kosuke kris krishnam kristian kulbhushan kunal kurt
    kurtwood kurush kushaal kwon lachy ladislav lahmard lalu lam lamar lambert lance langley
    larenz larry lars laurence lawrence laxmikant layke laz leagh leif len lennie lenny leo
    leon leonard leonardo les lester leung levi lew lewis liam liev lillo linus lionel lloyd
    lochlyn lon lorenzo lorne louie louis luc luca lucas lucien lucius lucky ludwig luis lukas
    luke luther lyle lyriq lyubomir macaulay mackenzie mackintosh mads mahesh makarand makrand
    malachi malachy malcolm malik manianpilla manmeet manny manoj mantan manu marc marcel
    marcus mario mark marko marlon marques martin marton marty marvin masahiro masanobu masaru
    masato masaya masi mason mathew mathieu matt matthew matthias maulik maurice maury max
    maximilian maxwell mazhar mehcad meka mekhi melkar melvil melvin melvyn merritt michael
    micheal mick micky mido mike mikey miko miles milind milo milos milton mimoh minori minoru
    misha mitch mitchel mitchell mithun mitsuki miyu mizuho moe mohan mohnish moises monroe
    monte montel montgomery monty morey morgan morris mort mos moses mukesh mukul murli murray
    mykelti naga nagesh nao naoki naomasa naoto napoleon naseeruddin nat nate nathan nathaniel
    naveen navin nawazuddin nazir neal ned nedumudi neil nelsan nestor neville niall nicholas
    nick nicol nicolas niels nigel nikola nikolaj nilu nino nirmal noah noam noel noman
    norbert norm norman obba oded okada oleg olek oliver olivier om omar omi omid omri onslow
    orestes orlando orson oscar ossie otto owen pablo paddy padraic pahadi pankaj paolo pappu
    paresh parikshat parry parvin pascal pasquale paterson patrick patton paul paulie paulo
    pauly pavan pawan paxton pedro penn pepe perry pete peter petr phil philip phill phillip
    pierce pierre pinchoo piyush pooch prabhas prabhu pradeep pradhuman prakash pran prasenjit
    prateek prem premgi prithviraj pruitt puneet quincy quinn quinton raaj rade raf rafe raghu
    raghuvir rahul rainn raj raja rajan rajanala rajat rajendra rajendranath rajesh rajiv
    rajon rajpal raju rakesh ralf ralph ram ramesh ramon ranbir randall randhir randolph randy
    ranjit rannvijay ranveer ranvir rao raoul raphael rashard raul ravi ravil ray raymond redd
    reed reginald regis rehaan reine reiner relangi reni renji reno reuben rex rhys ricardo
    richard richie rick ricky rider ridge rik riley rion rip rishi ritchie riyaz rob robbie
    robert roberto roberts rockmond rocky rod roddy rodney rodrigo roger rohit roland rollo
    roman romany romeo ron ronald rondo ronnie ronny rory roschdy roscoe rosey roshan ross
    rossano rosyam roy royce ruben rudolf rudolph rudy rufus rupert rupinder rusdi ruslaan
    russ russell rusty rutger ryan ryo ryouta ryu ryuji ryunosuke sabu sabyasachi sacha
    sadashiv saeed sahil sai saif sajid sakichi sal salim salman sam sami samir sammo sammy
    samrat samuel samy sandeep sanjay sanjeev santosh sarath saravanan saswata satish satya
    satyendra saul saurabh savion sayaji scatman scott scotty seamus sean seann sebastian
    seishiro seizo sendhil seth severn seymour shafi shahid shahrukh shakti shammi shane
    shankar shanmugha shaquille sharad sharat shashi shatrughan shawn shea shekhar sheldon
    shemar sherman sherveer shia shichinosuke shido shih shilajeet shinya shiro shishir sho
    shosuke showtaro shreeram shreyas shun shyam shyamal sid siddharth silambarasan simon
    sinqua sivaji skandar skeet skip snoop sohail sonny sotiris soumitra soupy sousuke spencer
    spike srinivasa staffan stan stanislav stanley stathis stefan stefano stellan stephen
    stepin sterling steve steven stevie stewart stipe stu stuart sudhanshu sudhir sujit
    sullivan sumeet sundar suniel sunil suraj surendra suresh sushant susumu syamsul sylvester
    tadashi tahj takahiro takao takashi takayuki takeshi takuya tamio tanay tang tanikella
    tanner taro tarun tate tatsuya taye tcheky ted teddy temuera tequan terence terrence teru
    tetsuro tetsuya texas thakur thalmus thengai theo theodore thomas tige til tim timothy
    tobe tobey tobias tobin toby todd tom tomas tomisaburo tommy tomokazu tony topher toru
    toshiaki toshio toshiro tota travis trent trevor trey tristan troye truman tsutomu
    tsuyoshi tully tung tupac tusshar ty tyler tyrell tyrese tyrin tyron tyrone tyson tzi uday
    udo ulrich umeji upen upendra utpal vaibhav vas vatsal veer venniradai verne vernon vic
    victor viggo vijay vijayendra vikas vikram viktor vin vinay vince vincent vincenzo vineet
    ving vinod vir virendra virgil vishal vishnu vittorio vivek vladimir vondie vrajesh vyto
    wade waldemar wallace wally walt walter walton wang waris warner warren warwick wayne
    wendell wentworth werner wes wesley whitby whitman wil wilbur wilford wilfrid wilhelm will
    willard willem william willie willy wilson wilt winston wolf wolfgang wood woody wyatt
    wyndham xander xavier yani yaphet yashpal yisui yoichi yoji yoshiaki yoshifumi yoshitaka
    yosuke yudhveer yuen yuji yukihiro yul yunus yuri yusaku yusuf yusuke yutaka yuuto yuya
    yvan yves zac zach zachary zachery zack zanjoe zayed zeljko zero zhenwei ziggy zlatko
    zohren zulfi`,
  either: `abbie adrian ah alex alexis ali american andy angel ari arya ashwini aubrey august avery
    bart beau bela bernadette blair blake bobbie britt bryce bunny cameron camilla candy carey
    carroll casey cecil cherry china choi christian christy clare collin corey courtney dakota
    dale dana darby daryl desi devin devon didi divya dolly dominique drew durga edna finn
    fran frankie gale gene georgie gigi gil ginger gong graeme grand gus haley harley hayden
    hilary hugo ira jackie jade jaime jamie jan january jayne jean jess jimmie jin jo jordan
    joss joy jude jun junior kelly kerry kim kit kyle lacey lakshmi lane lee leigh leslie lex
    li lin lincoln liu logan loren lou lynn mace madhu mahi mandy marion mattie matty mel
    mickey mischa nelson nicky paris parker pat patrice percy peyton quentin rafi reese reg
    reggie remy rene ricki robby roberta robin rowan ruby russian sakshi sandy sasha schuyler
    shannon shanti shaun shelly sidney slim sonu stacy stephane sugar sunny sydney taylor
    telly terry tory tracey trini troy val vicky vinnie vivian wen whitney wong yoon yu yuki
    zhang zhou`,
});

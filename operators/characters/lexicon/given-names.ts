// Written by models/characters/given-names.ts from the cast table of the CMU Movie Summary Corpus
// (Bamman, O'Connor and Smith 2013; Freebase data; CC BY-SA).
import { byGender } from "./word-lists.js";

export const givenNames = byGender({
  F: `aarti abby abigail ada adele aditi adrienne agatha agnes aileen aisha alberta alexa
    alexandra alexia alice alicia alisha alison allegra allie allison alma alyson alyssa
    amanda amber amelia amrita amy ana andie andrea angela angelica angelina angie anita
    anjali anjana ann anna annabel annabelle anne annette annie anu anuradha anushka anya
    aparna april arabella archana ariel arielle arlene aruna asami asha ashley ashlyn audra
    audrey aurelia ava ayesha babe barbara beatrice beatrix bebe becca becky belinda bella
    belle bertie bess bessie beth bethany betsy bette betty beverly bianca billie binnie
    blaire blanche bonnie brandi bree brenda bridget brie brigitte brittany brooke buffy
    caitlin call callie camille candace candice carla carly carmen carol carole caroline
    carolyn carrie cassandra cassie cate catherine cathy cecilia cecily celeste celia celine
    chandra chantal charisse charlotte chelsea cheri cherie cheryl chloe christie christina
    christine cindy claire clara clarice claudette claudia colleen collette connie constance
    cora cordelia corinne cornelia corrine cristina crystal cynthia daisy dani danielle danika
    daphne darcy darian darlene dawn deanna debbie debi deborah debra dede dee deepa deepti
    delia delilah denise desiree dia diana diane dianne dina dinah dinky dody dolores domino
    donna dora doris dorothy dot dottie eden edie edith effie eileen elain elaine eleanor
    elena elinor elisabeth elise eliza elizabeth ella elle ellen ellie eloise elsa emily emma
    emmanuelle emmy enid erica erika erin esha estelle esther ethel etta eva eve evelyn evie
    faith fanny fatima fay faye federation felicity fiona flora florence foxy frances
    francesca francine francoise franny fritzi gabby gabrielle gail geeta gemma geneva
    genevieve georgia georgina geraldine gertie gertrude gilda gillian gina ginny gisele
    gladys glenda gloria grace gracie greta gretchen grey gwen halley hallie hanna hannah
    harriet hattie hayley hazel heather hedy heidi helen helena helene hester holly honey
    hortense ida imogen india indrani indu ingrid irena irene iris irma isabel isabella
    isabelle isha isobel item ivana ivy izabella jacqueline jana jane janeane janet janey
    janice janine jasmine jaya jeanne jen jenna jennie jennifer jenny jessica jessie jewel
    jhumpa jill joan joanna joanne jodi jodie jody jordana josephine josie joyce juanita
    judith judy julia julianne julie juliet juliette june juno jyoti kamini kara karen kari
    karin karina karla karyn kat kate katerina katey katharine katherine kathie kathleen
    kathryn kathy katie katina katrina katy katya kavita kavya kay kazuko keeley kellie kenya
    keri khushi kimberly kira kiran kirsten kitty kristen kristin kristy kuljeet kusum kylie
    kym kyoko kyra laila lana lara laura laurel lauren laurie lavinia laxmi lea leah leila
    lena leona leonora lesley letty liana libby lila lili lilith lilli lillian lilly lily lina
    linda lindsay lindsey lindy linnea lisa liv liz liza lizzie lois lola loretta lori lorna
    lorraine lory louisa louise lucia lucille lucinda lucretia lucy luisa lulu luna lupe lux
    lydia lyla lynda lynne mabel maddy madeleine madeline madge madhuri madison mae maeve
    maggie mai mala mallory mamta manisha manju mara marcia marcie marcy margaret marge margo
    margot marguerite mari maria marian marianne marie marilla marilyn marina marisa marissa
    marjorie marla marlene marley marlo marsha martha marti martine mary masako matilda maud
    maureen maxine may maya meena meenakshi meera meg megan meghna megumi melanie melina
    melissa melody mercedes meredith meryl mia michaela michele michelle mika mila mildred
    millie milly mimi mindy minerva mink mira miranda miriam missy misty mita moira molly mona
    monica monique moon myra myrna myrtle nadine nafisa namrata nan nancy nandini nandita
    naomi natalia natalie natalya natasha nathalie nazneen neetu neha nell nettie nia nicki
    nicola nicole nikki nina nisha nora norah noriko norma obnoxious olga olive olivia ophelia
    our padma paige pallavi pam pamela parvati patience patricia patsy patti patty paula
    paulina pauline pearl peggy penelope penny penthouse pepper petra phoebe phyllis pinky
    piper pippa polly pooja poppy preeti priscilla priti priya rachael rachel radha rae rain
    rajeshwari ramona ramya rani raquel rebecca reema reena regina rei reiko rekha renata
    renee reva rhoda rhonda ria rita ritu robyn rohini roma rosa rosalie rosalind rosanna rose
    rosemary rosie rowena roxanne roz ruth saamiya sabrina sadie saffron sahila sally salma
    samantha samara sandhya sandra sanjana sapna sara sarah sarita savannah scarlett scottie
    seema seeta selena serena shalini shanna shari sharmila sharon sheila shelby shelley sheri
    sherry sheryl shilpa shirley shivani shobha shonali shreya shriya shruti shweta sienna
    silk silvia simone simran sissy skye smita sofia solange sonal sonali sondra sonia sonja
    sophia sophie stacey stella stephanie suchitra sue suman summer sunita susan susanna
    susanne susie suzanne suzie suzy sweety sybil sylvia sylvie takako tall tamanna tamara
    tammy tamsin tania tanya tara tatiana tatum teresa teri terri tess tessa theresa thora tia
    tiffany tillie tina tomoko toni traci tracy tricia trish trisha trixie trudy tuesday
    twinkle uma urmila ursula valerie vanessa velma vera verna veronica vi vicki victoria
    vidya viola violet virginia vivien wanda wendy willa willow wilma xu yasmin yoko yolanda
    yoshiko yuko yvette yvonne zoe zooey zulay`,
  M: `aaron abe abhay abraham ace adam aditya adolfo adolph agustin aidan ajay ajit akio akira
    akkineni akshay al alain alan albert alec alessandro alexander alexei alfie alfonso alfred
    alfredo alistair allan allen alonzo alvin amal aman amar ames amit amjad amos anand anant
    andre andreas andrei andrew angelo angus anil animal anthony antoine anton antonio antony
    anupam arab archie arjun arlen arliss arlo armand arnie arnold aron arthur artie arturo
    arun aryan ash asher ashish ashok ashutosh atticus atul auguste austin axel babu bad
    balraj balthazar baltus bar barney barry barty basil basketball batuk beach beat bee ben
    benedict benjamin bennett benny bernard bernie bert bhanu bharat bharathchandran bhaskar
    biff bill billy blaine bo bob bobby boris boyd brad bradley brady brandon brendan brent
    bret brian brick brock bruce bruno bryan bubba buck bucky bud bull burke burt buster butch
    buzz byron cal caleb calvin cam car carl carlo carlos carmine carson carter cary casper
    cedric cesar chad chan chance chandan chandler charles charley charlie chas chazz chen
    chester chet cheyenne chi chick chicken chinese chip chong chow chris christopher chu
    chuck chuckie chulbul clancy clarence clark clarke claude clay clayton cliff clifford
    clifton clint clive club clyde cobra cody cole colin colm colton con connor conrad cooper
    corky cornelius cosmo craig creepy curtis cyril cyrus dabney dallas damian damien damon
    dan dane danger daniel danny dante darius darren darrin darryl darwin dave david davy
    declan deepak deke demetrius denis dennis denny department derek dermot derrick desmond
    dev dewey dex dexter dhirendra dick dickie diego dieter dimitri dino dirk diwan dmitri
    dodge dom dominic dominick don donal donald donnie donny dorian doug douglas doyle drake
    duane dudley dustin dutch dwight dylan easter ed eddie edgar edmond edmund eduard eduardo
    edward edwin eiji eldon eli elias elijah eliot elliot elliott ellis elmer elwood emil
    emile emilio emmett english enrique eric erik ernest ernie ernst errol ethan eugene evan
    everett ewan ezra farley fast felix film finis flash fletcher floyd ford forrest francis
    francois frank franklin franklyn franz fred freddie freddy frederick french fritz fuller
    gabe gabriel gage gang garret garrett garry garth gary gator gaurav gavin gay gaylord
    geoffrey george georges gerald gerard gerry giancarlo gianni gideon gilbert giles giovanni
    girish glen glenn gordie gordon gordy govind graham grant gray greg gregory griffin group
    grover guido gulshan gunnar gunther guru gustav hal hamilton hampton han handsome hank
    hannibal hans happy hari harlan harold harrison harry harvey havaldar hector heinrich
    heinz henri henry herb herbert herbie herman high hippie hiram hiroki hiroyuki holden
    homer horace horatio hotel howard howie hrithik hubert hugh iain ian ike imran iron irving
    irwin isaac ishmael ivan ivor izzy jack jackson jacob jacques jaguar jai jake jamal james
    jang jared jason jasper jaswant javier jay jeb jed jeep jeff jeffrey jeremiah jeremy
    jerome jerry jesse jesus jim jimbo jimmy joaquin joe joel joey joginder johannes john
    johnny jon jonah jonathan jose joseph josh joshua juan judah judd jules julian julio
    julius jurgen justin kabir kamal kamen kannan karan kareem karel karl karthik kazuo keenan
    keir keith ken kenneth kenny kent kevin khalil khan kieran kingsley kirk kishan kishore
    klaus ko koji kris kunal kurt lalit lamar lance larry lars latrell laurence lawrence
    laxman left len lennie lenny leo leon leonard leonardo les lester lew lewis liam link
    linus lionel lloyd lon london lonnie lorenzo lorne louie louis luc lucas lucien lucius
    lucky ludwig luis lukas luke luther lyle macaulay mack mahesh mal malcolm malhar malik
    mangal manny manoj marc marcus mario mark marko marlon mars martin marty martyn marvin
    masaru mason mathew mathieu matt matthew matthias maurice maury max maximilian maxwell
    maynard melville melvin melvyn met michael mick miguel mike mikey mikhail miles milo milos
    milton mirza misha mitch mitchell moe mohammad mohan monroe monte montel montgomery monty
    morgan morris mort mortimer moses mukesh murli murray myron naoki napoleon nat nate nathan
    nathaniel neal ned neil nestor neville newton nicholas nick nico nigel nikhil nikita
    nikolai nikolaj nils nino nirmal noah noel norman ogden older oleg oliver ollie om omar
    orin orlando orson oscar oskar otis otto owen pablo paddy palmer paolo pappu pascal
    pasquale patrick patton paul paulie paulo pedro pepe perry pete peter petr petty phantom
    phil philip phillip pierce pierre pizza prabhu pradeep prakash pratap prateek prem press
    preston prithviraj prosecuting public puneet quincy quinn raghu rahul raj raja rajan rajat
    rajesh rajiv rajkumar raju rakesh ralph ram rama ramakant ramesh ramon ranbir randall
    randolph randy ranjit ranvir raoul ravi ray raymond reed reginald reuben rex rhys ricardo
    rich richard richie rick ricky riff riley ringo rip rishi ritchie rob robbie robert
    roberto rock rocky rod roddy rodney rodrigo roger rohit roland rollo roman romeo ron
    ronald ronnie ronny rory roshan ross roy royce ruben rudolf rudy rufus rupert russ russell
    rusty ryan sacha sahil said sal salim salman salvador sam samar sameer samir sammy samuel
    sanford sanjay santosh sarath sardar satish saul saurabh scott scotty seamus sean
    sebastian security seth seymour shakti shane shankar sharad shashi shawn shekhar sheldon
    sherman sherrif shun shyam sid siddharth simon skip solomon sonny spencer spider spike
    spock squadron stan stanley state steamer stellan stephen sterling steve steven stevie
    stewart stone street stu stuart sullivan sumeet sunder sunil suraj suresh susumu sy syd
    sylvester tad takashi takuya tang taro tarun taxi ted teddy tee telephone terence terrance
    terrell terrence thakur theo theodore thomas tiger tim timmy timothy tiny titus tobin toby
    todd tom tomas tommy tony travis trent trevor trey trip tristan truman tsutomu tully turk
    turner ty tyler tyrone tyson uday ulrich vadim veer vern vernon vic victor video vijay
    vikas vikram vikrant viktor village vinay vinayak vince vincent vincenzo vinny vinod
    virendra virgil vishal vishnu vittorio vivek vlad vladimir wade waldo wallace wally walt
    walter warren warwick wayne wendell werner wes wesley whitman wil wilbur wilhelm will
    willard willem william willie willis willy wilson winslow winston wolf wolfgang wood
    woodrow woody wyatt xander xavier yale yuen yul yuri yves zach zachary zack zak zander
    zebulon zeke zoo`,
  either: `abbie additional adrian advocate ah alex alexi alexis ali ally american andy angel ari art
    arya ashwini aubrey august aurora avery bart beau bela bernadette blair blake blind bobbie
    bonny british britt bryce bunny bus cale cameron camilla campbell candy carey carroll
    casey cat cecil chase cherry childless china chinni choi christian christy clare college
    collin corey council courtney crazy dakota dale dana darby daryl deep delivery desi devin
    devlin devon didi divya dixie dolly dominique drew durga dusty edna einar fan finn flight
    flying fran frankie franky gale gene georgie gigi gil ginger gong graeme grand great gus
    haley harley harmony harper hayden hilary hope hospital hugo ice indian insane invisible
    ira jackie jade jaime jamie jan january jayne jean jess jet jimmie jin jo jordan josey
    joss joy jude jun junior kelly kerry kim kirby kit kyle lacey lakshmi lala lane lead lee
    leigh leslie lex li lin lincoln liu logan lone loren lou lynn mace madhu magazine mahi
    mandy marion mattie matty mel mickey mischa nelson news nicky other paris parker party pat
    patrice percy perfume peyton player pretty quentin rafi reese reg reggie remy rene ricki
    ring robby roberta robin rowan ruby russian sakshi sandy sasha school schuyler shannon
    shanti shaun shelly sidney simple sky slim soap soccer sonu sri stacy stephane studio su
    sugar sunny sweet sydney taylor telly terry tory tracey trini troy truck val vance vicky
    vinnie vivian wan wedding weird wen whitney wong wu yoon yu yuan yuki zhang zhou`,
});

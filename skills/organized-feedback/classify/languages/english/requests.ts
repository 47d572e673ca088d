/** English statements that ask for a change, from the most outright to the most oblique. */

import type { Act, Cue } from "../../language.ts";
import { DEFECT } from "./defects.ts";
import { DOUBTS_OF_PURPOSE } from "./purpose.ts";
import { cue } from "./words.ts";

// An edit verb may be the noun at the head of a statement: "Test coverage is low".
const NOT_A_NOUN = "(?! (is|are|was|were|has|of|does|will|looks|seems|fails|passes)>)" +
  "(?! (?!it|this|that|these|CODE)\\w+ (is|are|was|were|has|looks?|seems?|fails?|pass(es)?)>)";

/** The first match decides. */
export const REQUEST_CUES: readonly Cue<Act>[] = [
  cue(
    "directive",
    "^(nit|nits|nitpick|minor|style|typo|suggestion|optional|todo|spelling|grammar|naming)>(?! fix)",
    "<(nit|nitpick|micronit)>",
    "(^|\\s)s/[^/]+/",
    "<just say>",
    "<(please|pls|plz|kindly)>(?! (see|note|let|ignore|feel|refer|take a|have a))",
    "^(do not|never|always|no need|let us|consider|make sure|be sure|remember to|feel free to)>" +
      "(?! (know|think|see|worry|have|mind|wait|like|remember|understand|forget that))",
    "^(re-?|de-?|un)?{edit}>" + NOT_A_NOUN,
    "^(suggest|recommend|needs?|must|should|better|rather|may as well|might as well)>(?! be (fine|ok))",
    "<(i|we) (would |do |strongly |still |also |really )*(suggest|recommend|propose|advise)>",
    '<you (probably )?(mean|meant) (CODE|"|to )',
    "(?<!<(then|because|so) )<you {softs}(should|need to|must|have to|will {softs}(want|need|have)|(may|might|probably) want)>",
    "<i (am going to|will|would) ask (that|you)>",
    "<you (forgot|missed|do not need)>",
    "<(can|could) (you|we) {softs}{edit}>",
    "^[^.]{1,40}→[^.]{1,40}\\W*$",
    "<here,? (and|too and|&) (below|above|elsewhere|everywhere|throughout|in other)>",
    "^(potential issue|refactor suggestion|p[0-3] badge)>",
  ),
  cue("complaint", ...DOUBTS_OF_PURPOSE),
  cue(
    "explanation",
    "<(should|would|will) (now |still |all |just )?(be (fine|ok|okay|safe|harmless)|work( now| fine|\\W*$))",
    "<i (need|have|had|needed) to>",
    "<we (need|have|had|needed) to …<(because|since|otherwise|so that)>",
    "(?<!(think|sure|why|if) )<(this|that|it) (is|was) (needed|necessary|required|intended|intentional|deliberate|on purpose|by design)>",
    "<(intentionally|deliberately|worth noting|need to wait)>",
    "<(could|can|did) not (find|reproduce|figure|get|think|see)>",
    "<(i should|should (fix|preserve|have been|not matter)|have to worry|need to worry)>",
  ),
  cue(
    "proposal",
    "<(should|ought to|must (not )?be(?! missing))>",
    "<i (still )?think (we|you) (need|want)>",
    "<(must|needs? to|has to|have to) {softs}(be ({edited}|\\w+ed|CODE)|go)>",
    "<(this|it|that|these|CODE|also|still|probably) needs? (a|an|some|more|\\w+ing|\\w+s)>",
    "(?<!<(if|so|where|that) )<(we|you) {softs}(could|can|may|might) {softs}(?!{observe}>)\\w",
    "<one (could|can) {softs}{edit}>",
    "<(could|can|may|might) {softs}(be ({edited}|simplified|put|written|a single|one|part|{better})|go|fit)>",
    "<(this|it|that|these) {softs}(could|can) {softs}({edit}|be (a|an|just|CODE|:))>",
    "<(could|can) just be>",
    "^(could|can|might|may) {softs}({edit}|be|want|do|have)>",
    "<(would|might|may|could|will|probably) {softs}(be|look|read) {very}?(a )?({better}|{good})>",
    "<(it|is|seems?|looks?|reads?|sounds?|feels?|be) {very}?{better}>",
    "<(would|might|may|could) {softs}(suffice|make (more )?sense|benefit|not (be a bad|hurt))",
    "<i would {softs}(not )?(like|love|prefer|rather|expect|tend|go|do|vote|lean|(re-?)?{edit})>",
    "<(i prefer|(a good idea|better|best|best thing to do( here)? is|makes? (more )?sense|nice|good) to {softs}({edit}|have|do))>",
    "<(would|might) (also )?(help|be {very}?helpful)>",
    "<(another|a better|a clearer) name>",
    "<(it is|probably|is|seems) (worth(?! noting)|better to|best to)>",
    "<(let us(?! (see|wait|hope))|no need (to|for)|deserves?|my suggestion|an alternative|(how|what) about)>",
    "([,;:-]|<or) (so |then |and |but |or )?(maybe |perhaps |just )*(consider|{edit}) {object}>",
    '<(maybe|perhaps|just) {softs}{edit} ({object}>|")',
    "^(something like|why not|worth(?! noting)|{better})>",
    "^if [^,]{1,80}, {softs}{edit}>" + NOT_A_NOUN,
    // Any bare word before an object is most likely a verb in the imperative.
    "^(?!({grammar}|{assent}|{thanks}|{observe}|love|like|\\w+(ing|ed|ly|s))>)[a-z-]{3,} (this|these|them|it|the|an?)>",
  ),
  ["complaint", DEFECT],
  cue(
    "complaint",
    "(?<!(seems|appears) to )<(is|are|be) {softs}{very}?{faulty}>(?! without)",
    "^({faulty}|extra|trailing|too (many|much|long|few)|bad|stray|leftover|spurious|empty line|blank line)>" +
      "(?! that>)",
    "<(typos?|whitespaces?|indentation|off.by.one|race condition|memory leak|copy.?past[ea]|erroneously)>",
    "<((sql|command|code) injection|xss|vulnerability|security hole|data loss|null pointer|npe|use.after.free)>",
    "<(not|never|no longer) (really |actually |being |be )?(needed|necessary|required|used|correct|right|" +
      "true|accurate|handled|checked|closed|freed|released|tested|covered|consistent|safe|thread.safe|good|relevant)>",
    "<(this|it|that|which|CODE) (will |would |can |could |may |might |now |also |still |silently )*{fails}>" +
      "(?! without)",
    "^{editing}>…<(will|would) {softs}{fails}>",
    "<(will|would) (never|always|not (work|compile|build|scale|cover))>",
    "<(does|do) not (seems? to )?(work|compile|match|handle|check|align|belong|make sense)>",
    "<(does|do) not (look|seem|sound|feel) (quite )?(right|correct)>",
    "<(i (do not |dis)like|not a (big )?fan|not sure (if )?(we|you) (really )?need)>",
    "<i (do not think|am not (sure|convinced)) …<(right|correct|good|needed|necessary|useful|can assume)>",
    "<(an?|pretty|very) {very}?(confusing|misleading|wrong|bad|poor|unclear|odd|strange|weird) \\w",
    "<(hard|difficult|harder|tough) to (read|follow|understand|maintain|parse)>",
    "<(too (long|short|broad|generic|vague|complex|big|much|specific)|the wrong|missing|no tests?)>",
    "<we (usually|normally|generally|typically|tend to|try to|prefer)>",
    "<(convention|style guide)>",
    "<(it is|is|seems|feels) (\\w+ly )?{very}?(bad|weird|bizarre) (to|that)>",
    "^(same|similar(ly)?|as above|as before|ditto)>",
  ),
  cue(
    "hint",
    "<(seems?|looks?|feels?|sounds?|appears?)( to be| like)? {softs}{very}?{faulty}>",
    "<(must|needs? to|has to|have to|instead|rather than)>",
    "<(we|you) {softs}(need|want)>",
    "<(do|does) not {softs}(need|have to)>",
    "<(could|can|may|might) {softs}be (\\w+ed|set|CODE)>",
    "<(would|might|may|could|can) {softs}(help|make (it|this))>",
    "<(maybe|perhaps) (a|an|something|CODE)>",
    "^(\\S+ ){0,5}(spaces?|newlines?|commas?|period|docstring|indent|alignment|lowercase|uppercase)>",
  ),
];

/** English questions. Most of those in a review are requests, so the cues look for a change. */

import type { Act, Cue } from "../../language.ts";
import { DOUBTS_OF_PURPOSE } from "./purpose.ts";
import { cue } from "./words.ts";

/** The first match decides. */
export const QUESTION_CUES: readonly Cue<Act>[] = [
  // Housekeeping and tags, which ask for neither a change nor a fact.
  cue(
    "courtesy",
    "<(take|have) (a|another) (quick )?look>",
    "<(can|could) (you|someone|anyone) (please )?(re-?)?(review|approve)>",
  ),
  cue(
    "doubt",
    "^(wdyt|thoughts|any thoughts|what do you think|ok|okay|right|no|makes? sense|agreed?)\\W*$",
    "^does (that|this) (make sense|help|sound|seem (better|ok))\\W*",
    "^(or )?am i missing something",
  ),
  cue("leading-question", ...DOUBTS_OF_PURPOSE),
  // A request for an explanation is a question, unless the explanation is to go in the code.
  cue(
    "directive",
    "<(can|could|would) (you|we) …<(in|as|with|add) (a |the )?(code )?(comment|doc)",
  ),
  cue(
    "question",
    "^(should|do|does|is|are)>…, or (do|does|is|are|should)>",
    "^(or )?((should|shall|do|can|must) i|would you like me|do you want me)>",
    "^(is|does) (this|that) (look )?(better|ok|okay|right|correct|what you)>",
    "<(can|could|would) (you|someone|anyone) {softs}(explain|elaborate|clarify|tell|confirm|remind)>",
    "<(can|could|would) (it|this|you|someone) {softs}(be explained|try|check (if|whether)|help me|point me|link me|share|expand on|say more|show me)>",
    "<(do|did) you mean (by|that|the)>",
    "<what (do|did) (you|we) mean>",
    "<mind (sharing|explaining|elaborating|clarifying)>",
    "<(can|could|would) you {softs}give (me )?(some |an? |any )?(advi[cs]e|hint|pointer|example)",
  ),
  cue(
    "directive",
    "<nit>|^(minor|suggestion|optional|typo)>|(^|\\s)s/[^/]+/",
    "(?<!(how|why|when|where|what) )<(can|could|would|will) (you|u)>(?! (ever|see|think|know|expect))",
    "(?<!(how|why|when|where|what) )<(can|could|shall) we>(?! (ever|be sure|assume|guarantee|get here))",
    "<(do you mind|fancy \\w+ing|mind \\w+ing|any chance|please|pls)>",
  ),
  cue(
    "leading-question",
    "<why not>",
    "<why (do|did|can|would) not (we|you)>",
    "<why (do|did|can|would) (we|you) not>",
    "<how about>",
    "^do you think …<(should|could) (be|we|{edit})>",
    "^(?!{wh}|{aux})…<(we|you) {softs}(need|have|want) to {edit}>",
    "^(is|are) not (this|that|it|these|those|CODE)( \\w+)? {softs}{very}?{faulty}>",
    "^(?!{wh}|{aux})…<should {softs}go>",
    '<what about (\\w+ing|CODE|"|(a|an|something|just|this)>)',
    "<what if (we|you)>",
    "<(wdyt|what do you think|how do you feel|thoughts) (about|of|on) (?!this|that|it)\\S",
    "<(have|did) you (consider|thought)",
    "<(any|a) (\\w+ )?reason (not to|to not|(why )?(we|you) (can|do|are|did) not)>",
    "<(would|will|might|is) (not )?(it|this|that) (not )?{softs}(be )?{very}?({better}|{good})>",
    "<(would|might|will) …<be {very}?({better}|{good})>",
    "<(is|would) (not )?(it|this) (be )?possible to>",
    "<(would|does|might) (not )?it (not )?make (more )?sense to>",
    "<(is there|any) (a |an |any |some )?({better}|way (to|we can)|other (\\w+ )?names?)>",
    "<(probably|would|might) be {very}?{better}>",
    "<(do|would|will) not (we|you) {softs}(want|need)>|<do (we|you) not (want|need)>",
    "<(would|does) (not )?…<(suffice|work (here )?(instead|too|as well))>",
    "<(do|would) (not )?(we|you) {softs}want to {softs}{edit}>",
    "<(do|does) (not )?(we|you|this|it) {softs}need to {softs}{edit}>",
    "<do (we|you) (need|want) (a|an|some) (test|comment|check|changelog|note|doc)",
    "(?<!(why|how|when|what|where|which) )<should (not )?(we|you|this|that|it|these|those|they|the|there)>",
    "<or (can|could|should) (it|this|we|you)>",
    "^(should|ought|needs?|worth|better|consider|prefer|missing|let us|just)>",
    "(?<!(why|how) )<(can|could) (not )?(this|that|it|these|those|they|CODE|the( \\w+){1,3}) {softs}" +
      "({edit}|go|live|be ({edited}|\\w+ed|put|set|a|an|more|private|const|static|final|CODE))>",
    "<can not (we|you)>",
    '<(did|do) you mean (to say |to use |to write )?(CODE|")',
    '<supposed to be (CODE|")',
    "^(?!{wh}|{aux})…<(we|you|this|it) {softs}(should|could|(can|would) {softs}{edit})>",
    "^(?!{wh}|{aux})…<(should|could) (be|{edit})>",
    "^(?!{wh})…<(instead|{better})\\W*$",
    '<(maybe|perhaps) {softs}({edit}|do |it (makes sense|is better)|we (can|could|should)|a |an |something|CODE|"|worth|{better})',
    "^{edit}>(?! (is|are|was|of)>)",
    "<(how|what) about:|<instead of …, ",
    "<something like (this|that)>|^(something like|like this)",
    '^(CODE|"[^"]+")( here| instead| maybe| perhaps)?\\W*$',
    "→",
  ),
  cue("question", "^{wh}>"),
  cue(
    "question",
    "^(leftover|needed|necessary|intentional|intended|unused|really|on purpose|meaning|source)>",
  ),
  // A question without a verb of its own offers its words as the change: "A shorter name?"
  cue(
    "leading-question",
    "^(?!.*<({aux}|{wh}|am|might|any|you|i|not|wdyt|right)>)(?=.*<({grammar}|an?|CODE)>)(\\S+ ){1,9}\\S+$",
  ),
];

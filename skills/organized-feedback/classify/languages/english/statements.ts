/** English sentences other than questions. */

import type { Act, Cue } from "../../language.ts";
import { REQUEST_CUES } from "./requests.ts";
import { anyOf, cue } from "./words.ts";

/** Ways to take a request back. "Makes sense" alone may only grant an argument. */
export const WITHDRAWAL: RegExp = anyOf(
  "<(never ?mind|nvm|scratch that|false alarm|i stand corrected|i take (that|it|this) back)>",
  "(?<!(not|we|to|can|will|should) )<(ignore|disregard|forget) (me|it|this|that|(my|the) (\\w+ )?(comment|suggestion|request|above))\\W*($|[,;(-]|i |then)",
  "<(please|can) (ignore|disregard)( (me|this|that|it|my \\w+( \\w+)?))?\\W*($|[,;(-]|then)|^disregard>",
  "<(withdraw(n|ing)?|retract(ed|ing)?)( (my|this|that|the|it)>|\\W*$)",
  "(?<!(not|if|whether) )<(fine|ok|okay|good|(leave|keep) (it|this|that|them)) (as.is|as (it is|they are)|the way it is)>" +
    "(?!.*<(but|though|however|please|just|if)>)",
  "<no (changes?|action) (is |are )?(needed|required|necessary)>(?!.*<(but|though|however)>)",
);

/** Forms that would be taken for requests if those were tried first. */
const LOOKALIKES: readonly Cue<Act>[] = [
  cue(
    "repeat",
    "^(ditto|idem|likewise|same|similarly|as (above|before)|see (above|previous|earlier|my other))" +
      "( (comment|thing|issue|question|problem|suggestion|remark|nit|note|here|as|above|before|below|" +
      "for|with|to|this|these|one|applies|goes|too|again|previous|earlier|the|in|file|and|r?\\d[\\d.]*))*\\W*$",
    "^(here|this one|these) (too|as well|also|again)\\W*$",
    "^(here|again)\\W*$",
  ),
  cue(
    "directive",
    "<(never ?mind|nvm|scratch|ignore)( that| this)?[,;:-] (just |please |but )*(?!leave|keep){edit} {object}>",
  ),
  ["courtesy", WITHDRAWAL],
  cue(
    "courtesy",
    "^(please )?((take|have) (a|another) look|review|re-?review|ping|cc|ptal)>",
    "<(let me know|lmk|feel free to (merge|ignore|close|resolve)|ready (for|to be) (re-?)?review)",
    "<(ignore (me|this|that|my)|never ?mind|nvm|disregard)>",
    "^keep (it )?up>",
    "^let us (merge|land|ship)>",
  ),
  cue(
    "explanation",
    "^(please )?(see|refer)>(?! if|.*<(should|let us|instead)>)",
    "^note to (self|other|reviewer)",
    "^(fyi|for (context|reference|the record|background)|(context|background|example):|note that)(?!…<should>)",
  ),
  cue(
    "doubt",
    "^(please )?(explain|clarify|elaborate)>(?! that|…<(comment|doc|message))",
    "<i (do|did|can) not (really |quite |fully )?(understand|follow|see (why|how|where|what))>",
    "<i do not (really |quite )?get (it|this|why|what|how)>",
    "<(wonder|wondering|curious)>(?!…<(should|could|can|would|{better}|worth|makes? sense|help|just)>)" +
      "… (why|how|what|where|when|whether|if)>",
    "(^|<i am )not (quite |really |entirely )?(sure|clear) (why|what|i (understand|(am )?follow))(?!.*<(should|could|just)>)",
    "^(i am confused|wdym)>",
  ),
  cue(
    "report",
    "^(all |both |now |just |should (now |really )*be |has (now )?been )?(now )?{edited}>" +
      "(?! (code|lines?|files?|tests?) (is|are|should)>)",
    "^(this|it|that) (is|should be) (now )?(done|fixed|addressed|resolved)( now| in \\S+)?\\W*$",
    "^(will not fix|wontfix)>",
    "^(ack|acknowledged|wip|will do|on it|sure thing)\\W*$",
    "^((sure|ok|okay|yes|yeah)\\W+)?(i )?will {softs}({edit}|do|look|take|address|push|send|follow|open|file|revisit|work|get|give)>",
    "^({editing}|leaving|reverting|fixing|closing|resolving) (it|this|that|as)>(?!…<({aux}|\\w+s)>)",
    "<i (have |just |also |already |now )*({edited}|created|gone with|opted|decided|kept|left)>",
    "<(i will(?! (be|let|leave|defer))|i am going to|let me(?! know)|happy to {edit}|i am {editing})>",
    "<i can {softs}({edit}|do)>",
    "(?<!only )<{edited} (it |this |that )?(in|with) (the )?(latest|last|next|new|follow|[0-9a-f]{7,40}>)",
    "^(\\w+ ){1,3}(added|updated|fixed|removed|uploaded|tweaked)\\W*$(?<!<(be|is|are|not|was) .*)",
  ),
];

/** What is left once a sentence is no request. */
const REMARKS: readonly Cue<Act>[] = [
  cue(
    "courtesy",
    "^(very |really |so |all |this is |that is )?({thanks}|nice|great|cool|neat|awesome|excellent|perfect|" +
      "wow|love|good (job|work|stuff)|well done|brilliant|beautiful|sweet|interesting|til|welcome)>",
    "<(lgtm|sgtm|(ut|t|cr|re-?)?ack|approved?|approving|ship it|ptal)>",
    "(?<!not )<(looks?|sounds?|seems?) {very}?(good|great|fine|ok|okay|reasonable|nice|correct|useful)>",
    "<(is|am|are) {very}?(fine|ok|okay|good|great|nice|reasonable)>",
    "<(i (really )?(like|love)|{thanks})>",
    "^\\+[12]>|^\\+\\+|^(👍|🎉|❤|🚀|💯|🙏|✅|✔|👌|\\W*(\\+1|tada|thumbsup|\\w*check_mark):)",
  ),
  cue("answer", "^{assent}>", "^(because|it is because|that is because|it (is|does|was)\\W*$)"),
  cue(
    "explanation",
    "^(note|fwiw|for what it is worth|as an aside|the reason|my (thinking|reasoning|intent))>",
    "^(i|we) (have |had |also |just |already |originally |initially |only )*" +
      "(\\w+ed|did|was|were|had|ran|saw|found|chose|meant|wrote|put|got)>",
    "<(already (covered|handled|done|checked|tested)|for (backwards? )?compatibility)>",
    "^(verified|tested|confirmed|checked|initially|originally|previously)>",
    "<((is|are) (used|there|here|meant|intended) (to|for)|otherwise|thinking out loud)>",
    "<(because|that is why|this is (why|how|where|what)|the (idea|reason|intent|goal|point) (is|was))>",
    "<(follow.?up|out of scope|(separate|another|later|next|previous) (pr|patch|change|commit))>",
  ),
];

/** The first match decides. */
export const STATEMENT_CUES: readonly Cue<Act>[] = [...LOOKALIKES, ...REQUEST_CUES, ...REMARKS];

/** How far an English request reaches and how much it matters. The first match decides. */

import type { Necessity, Scope } from "../../../types.ts";
import type { Cue } from "../../language.ts";
import { DEFECT } from "./defects.ts";
import { DOUBTS_OF_PURPOSE } from "./purpose.ts";
import { cue } from "./words.ts";

/** A request that matches none is `local`. */
export const SCOPE_CUES: readonly Cue<Scope>[] = [
  cue(
    "requirement-change",
    ...DOUBTS_OF_PURPOSE,
    "<(requirements?|product (decision|owner|team|spec)|acceptance criteria|use.case we)>(?!\\.txt)",
    "<(need|want|build|building|ship|support|drop|remove|reconsider) (this|the) (whole |entire )?feature>",
    "<(this|the) (whole |entire )?feature …<(at all|not needed|should not|belongs?)>",
    "<(wrong problem|be (building|doing|supporting|shipping) this|rethink|reconsider (whether|the))>",
    "<(users?|customers?|the (ticket|spec|issue)) (do not |never |actually )?(asked|asks|wants?)>",
  ),
  cue(
    "api-change",
    "<(breaking change|backwards?.(in)?compat\\w*|public (CODE )?(api|interface|method|function|type))>",
    "<(callers|clients|consumers) …<(depend|rely|expect|will (break|have to|need to)|would break)",
    "<(required|optional|positional|keyword|query) (parameter|param|argument)s?>",
    "<(rename|remove|drop|keep)> …<(response|payload|json) (field|key)|<(field|key) (in|of|from) the (\\w+ )?(response|payload)>",
    "<(api|wire|response|request|file) (contract|format|schema|shape|version)>",
    "<(break|breaks|breaking|affects?|existing|downstream|external) …<(callers|clients|consumers)>",
    "<((function|method|type|public) signature|(chang\\w+|keep|break\\w*) (the|its|this) signature)>",
    "<(return type|microversion|semver|abi|bump the version)>",
    "<(change|rename|remove|add|drop|deprecate|expose)> …<(endpoint|api|(cli|command.line) (flag|option))>",
    "<(endpoint|api|(cli|command.line) (flag|option)) (should|must|needs)>|<for this endpoint>",
    "<(renam|remov|chang)\\w+ (this|the|an?) exported>|<callers (need|have) to>",
  ),
  cue(
    "local",
    "<(typos?|spelling|grammar|whitespaces?|indent\\w*|formatting|blank line|wording|reword|rephrase)>",
    "<(rename|naming|docstring|javadoc|(a|the|this) comment|unused|copyright)>",
  ),
  ["implement", DEFECT],
  cue(
    "implement",
    "<({fails}|race|lock|mutex|concurren\\w+|thread.safe|transaction|retry|retries|timeout|cach(e|ing))>",
    "<(handle[sd]?|handling|validat\\w+|saniti[sz]e|escape|injection|check(s|ing)? (for|that|if|whether))>",
    "<(logic|behaviou?r|algorithm|flow|refactor\\w*|performance|quadratic|loop|query|batch|async)>",
    "<(null|nil|exceptions?|edge case|fall ?back|bug|tests?|never (closed|freed|released))>",
    "<(await|security|permissions?|authori[sz]\\w+|plain.?text|passwords?|off.by.one|roll ?back|paginat\\w+)>|<o\\(n",
    "<(return|respond with|send) (an? )?[1-5]\\d\\d>|<(when|if|unless) …<(is (not found|empty|missing)|fails)>",
    "<(always|never) (be )?(true|false)>|<(return|raise|throw) (an? )?(error|early)>",
  ),
];

/** A request that matches none is `should-fix`. */
export const NECESSITY_CUES: readonly Cue<Necessity>[] = [
  cue(
    "nice-to-have",
    "<(nits?|nitpick\\w*|micronit|optional(ly)?(?=[:,)]|\\W*$))>",
    "^\\W*(minor|tiny|optional)>",
    "<(feel free to|up to you|no big deal|not (a big deal|important|critical|required for))>",
    "<(nice to have|if you (want|like|prefer|have time)|no strong|take it or leave it|in a follow.?up)>",
  ),
  ["must-fix", DEFECT],
  cue(
    "must-fix",
    "<(must|(a|is) blocker|blocking(?=[:.)]|$)|critical|before (we )?(can )?merg\\w+|can not (be )?merge)",
    "<(bug|broken|regression|security|vulnerab\\w+|injection|xss|data loss|corrupt\\w*|deadlocks?)>",
    "(?<!<(not|no|never) )<(crash\\w*|panics?|segfaults?|leak(s|ed|ing)?|(buffer|integer|stack) overflow)>",
    "<(race condition|data race|npe|null pointer|out of bounds|off.by.one|use.after.free)>",
    "<(will|would|this|it|that|which) (also |still |now |silently )?({fails}|not (work|compile|build))>",
    "<(breaks|breaking change|does not (work|compile|build)|wrong results?|will always be|infinite loop)>",
  ),
  cue(
    "nice-to-have",
    "<(maybe|perhaps|might(?! (be )?({faulty}|{fails})>)|consider|possibly|probably|(how|what) about|wonder|if possible|personally)>",
    "<(would be {very}?(nice|good|great|cool)|(we|you|this|it) could|worth|eventually|(in the|for a) future)>",
    "<(if i were|as an aside|could be handy|i would (probably|personally))>",
  ),
];

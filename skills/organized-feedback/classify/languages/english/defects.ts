/** English that states a defect as a fact. Each is a request, and one that must be met. */

import { anyOf } from "./words.ts";

/** Each pattern is under an example. Three tables share the result, which is costly to compile. */
export const DEFECT: RegExp = anyOf(
  // An empty cart leads to a crash.
  "(?<!<(not|never|longer) )<(leads? to|caus(es?|ing)|results? in|ends? (up )?in|triggers?|introduces?|allows?|opens (us|it|this) (up )?to) (an? |the )?(\\w+ )?{harm}>",
  // The second call throws. The old value is overwritten.
  "(?<!<(not|no|never|longer|the|an?|that|which|if|when|unless|it|test) )<(crashes|panics|segfaults|deadlocks|leaks|hangs|overflows|underflows|corrupts|blows up)>",
  "<(is|are|gets?|be) (silently |permanently |then )?(lost|leaked|corrupted|swallowed|overwritten)>",
  "<silently (drop|ignor|swallow|discard|truncat|overwrit|skip|fail|los)",
  // This divides by zero.
  "<divi(des?|ding|sion) by (zero|0)>|<(double.free|loops? forever|never (terminates|ends|returns)|infinite (loop|recursion))>",
  // `user` can be null here. `n` is used uninitialized.
  "<(can|may|could|might|will) (still |also )?be (null|nil|none|undefined|nan|CODE) (here|at this point)>",
  "<dereferenc\\w+ …<(null|nil|freed)>|<(used|read|operates?) (on |while |without |before )?(being )?(un)?initiali[sz]",
  // The file is never closed.
  "<(never|not) (being )?(closed|freed|released|unlocked|awaited|rolled back|escaped|saniti[sz]ed)>",
  // User input goes straight into the query.
  "<({untrusted})>…<(straight|directly|unescaped|unsaniti[sz]ed|unchecked|unvalidated|concatenated|interpolated|without (any )?(escap|saniti|valid|check)\\w+)>",
  "<(concatenat|interpolat|past|join)\\w+ …<into (the |an? )?(\\w+ )?(sql|query|shell|html)>",
  // The token ends up in the log.
  "<{secret}>…<(logged|printed|committed|exposed|(in|into|to) (the )?(logs?|plain.?text|clear.?text|url))>",
  "<(logs|prints|exposes) (the |an? )?(\\S+ )?{secret}>",
  // Any user can delete another's order.
  "<(any(one|body)|any (\\w+ )?(user|member|caller|customer)|an attacker) (who …)?(can|could) (\\w+ )?(read|see|delete|edit|change|modify|access|call|take|bypass|forge)>",
  // The customer is charged twice. It returns the wrong total.
  "<(charged|billed|refunded|paid|counted|sent) twice>|<(returns?|gives?|shows?|yields?|produces?|computes?) (the |an? )?(wrong|incorrect)>",
);

/** A request that its writer says need not hold up the merge. "Non-blocking I/O" says no such thing. */
export const WAIVER: RegExp = anyOf(
  "<(not|nothing|none of (this|these)) ((is|are|really|strictly|necessarily|at all|an?|merge|hard) ){0,3}(block(er|ers|ing)|deal.?breaker|show.?stopper)>" +
    "(?! (the (?!merge|pr)|on|until|an?|other|any\\w*|requests?|calls?)>)",
  "<non.?block(er|ing)>(?! (i/?o|sockets?|calls?|mode|reads?|writes?|sends?|api|queue|way|version|variant)>)",
  "<(not|no need to) (\\w+ ){0,2}(block|hold up) (on )?(this|it|the (pr|merge|change)|merg\\w+|approval)>",
  "<not (really |necessarily |strictly )?(something )?(for|in|part of) this (pr|patch|change|mr)>",
  "<(can|could|fine to) (wait|be (done|fixed|addressed) (later|separately|in (a follow|another|a separate)))",
);

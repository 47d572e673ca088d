/** English that questions what is being built, whether it is put as a question or not. */

/** Patterns for `cue`. "Do we need to support Python 2?" asks for a fact and matches none. */
export const DOUBTS_OF_PURPOSE: readonly string[] = [
  "<(do|should) (we|you) (really|even|actually) ((want|need|have) to |be )?{provide}>",
  "<(do|should|are) (we|you) …<{provide}> …<(at all|in the first place)>",
  "<(do|should) (we|you|users|customers) (really |even |actually )?(want|need|have) {feature}>",
  "<why (do|are|would|should) we (even )?((want|need) to |be )?({provide}|adding|need) {feature}>",
  "<(is|should) {feature} (really |even |actually )?(be )?(needed|necessary|wanted|worth|exist|in scope)>",
  "<should …<be (part of|in) (this|the) (pr|release|product|milestone) at all>",
  "<(do not think|not sure|not convinced|doubt) …<(should|want to|need to) (be )?{provide}>",
  "<(do not think|not sure|not convinced|doubt) …<(want|need) {feature}>",
  "<why (are|would) we (even )?(be )?build(ing)?>",
  "<are (we|you) sure {stakeholder} (need|want)s?>",
  "<we should not (be )?{provide}>",
  "<{stakeholder} (never|(has|have|did|do|does) not( even| actually| really)?) (ask(ed)? for|request(ed)?|want)>",
  "<(nobody|no one) (has )?(asked for|requested|wants)>",
  "<(not (what|in|part of)|contradicts|goes against) (the )?({stakeholder}|requirements?|roadmap|acceptance criteria)>",
  "<(solv\\w+|is) the wrong problem>|<(scope|feature) creep>",
];

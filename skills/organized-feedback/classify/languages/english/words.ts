/** The word classes that the English cues are written in. */

import { patternWriter } from "../../language.ts";

const EDIT_VERBS = `
  add, adjust, align, annotate, append, apply, assert, assign, avoid, break, bring, bump, cache, call,
  capitali[sz]e, cast, catch, change, check, clarify, clean, cleanup, close, collapse, combine, comment,
  consolidate, convert, copy, correct, cover, create, declare, dedup(licat)?e?, default, defer, define,
  delete, deprecate, describe, disable, document, drop, eliminate, emit, enable, enforce, ensure, escape,
  exclude, expand, export, expose, extend, extract, factor, fail, filter, fix, flip, fold, follow, format,
  get rid, group, guard, handle, hide, hoist, implement, import, improve, include, increase, indent,
  initiali[sz]e, inject, inline, insert, introduce, invert, keep, kill, leave, leverage, lift, limit, link,
  list, log, lowercase, make, mark, mention, merge, migrate, mock, modify, move, name, normali[sz]e, omit,
  pass, paste, pick, pin, place, prefer, prefix, preserve, print, provide, pull, put, quote, raise, rebase,
  reduce, refactor, reference, reformat, reject, rely, remove, rename, reorder, rephrase, replace, reset,
  restore, restrict, retain, retry, return, reuse, re-use, revert, reword, rework, rewrite, sanitize, save,
  say, separate, set, share, shorten, simplify, skip, sort, specify, spell, split, squash, stick, stop,
  store, strip, swap, switch, test, throw, treat, trim, try, turn, tweak, uncomment, undo, unify, update,
  upgrade, use, validate, verify, warn, wrap, write`;

const EDITED = `
  added, addressed, adjusted, adopted, amended, applied, changed, clarified, cleaned, converted, corrected,
  deleted, documented, done, dropped, extracted, filed, fixed, handled, implemented, improved, included,
  incorporated, inlined, made, merged, modified, moved, opened, pushed, rebased, refactored, removed,
  renamed, reordered, rephrased, replaced, resolved, restored, reverted, reworded, reworked, rewritten,
  rewrote, simplified, split, squashed, swapped, switched, taken, took, tweaked, updated, uploaded, went`;

/** `anyOf` and `cue` with the English word classes. Contractions are spelled out beforehand. */
export const { anyOf, cue } = patternWriter({
  edit: EDIT_VERBS,
  edited: EDITED,
  editing: `
    adding, calling, changing, checking, combining, defining, deleting, documenting, doing, dropping,
    extracting, having, including, inlining, keeping, making, mentioning, merging, moving, naming, passing,
    putting, refactoring, removing, renaming, replacing, returning, reusing, splitting, switching,
    throwing, updating, using, wrapping`,
  soft: `
    just, also, maybe, perhaps, probably, possibly, really, simply, still, please, then, now, even, rather,
    instead, actually, definitely, likely, always, at least, only, further, better, directly, easily`,
  softs: "({soft} ){0,3}",
  aux:
    "is, are, was, were, do, does, did, has, have, had, will, would, can, could, should, shall, may",
  wh: "why, what, when, where, which, who, whose, how",
  object: "it, this, that, these, them, a, an, the, CODE",
  observe:
    "not, see, tell, hit, assume, imagine, reproduce, find, know, end up, get here, be sure, notice",
  grammar: `
    {aux}, {wh}, i, we, you, it, this, that, these, those, they, there, here, the, of, to, for, with, without,
    not, and, or, but, be, if, in, on, at, as, by, from, about, after, before, since, because, once, while,
    until, unless, although, though, given, whether, otherwise, all, both, only, now, then, even, via,
    above, below, might, must, whenever, despite, beyond, under, over, note, hope, guess, think`,
  better: `
    better, best, nicer, cleaner, clearer, simpler, safer, easier, faster, shorter, neater, tidier, cheaper,
    preferable, preferred, saner, more (\\w+ )?(readable|appropriate|consistent|idiomatic|efficient|clear|explicit|
    robust|natural|useful|accurate|descriptive|sense|elegant|concise|reliable|suitable|intuitive|helpful|
    maintainable|obvious|correct|precise|meaningful), less (confusing|verbose|error.prone|noisy)`
    .replace(/\|\s+/g, "|"),
  good:
    "good, nice, great, useful, helpful, worth, worthwhile, welcome, appreciated, handy, cool, ideal, wise, enough, sufficient",
  very:
    "(a bit|a little|a lot|slightly|much|even|far|very|really|quite|pretty|too|somewhat|kind of|way)\\s",
  faulty: `
    wrong, incorrect, broken, buggy, invalid, redundant, unnecessary, unneeded, unused, useless, pointless,
    superfluous, extraneous, misleading, confusing, unclear, ambiguous, inconsistent, outdated, stale,
    obsolete, out of date, out of place, missing, incomplete, duplicated?, a duplicate, dead code, unreachable,
    unsafe, insecure, racy, dangerous, fragile, brittle, flaky, hacky, a hack, overkill, ugly, awkward,
    inefficient, wasteful, expensive, unrelated, misspelled, misplaced, backwards, inverted, deprecated,
    hard.?coded, vulnerable, problematic, error.prone, a bug, a mistake, a typo, a leftover, off, odd, strange,
    weird, verbose, repetitive, inaccurate, undefined behaviou?r, a breaking change, a regression`,
  fails: `
    breaks?, crash(es)?, fails?, leaks?, panics?, throws?, overflows?, deadlocks?, hangs?, segfaults?,
    corrupts?, swallows?, loses?, races?, blows? up`,
  harm: `
    crash(es)?, panics?, segfaults?, deadlocks?, hangs?, leaks?, overflows?, races?, exceptions?,
    errors?, failures?, 500s?, corruption, data loss, injection, undefined behaviou?r`,
  untrusted: `
    (user|client|caller|attacker|external|untrusted|raw).(\\w+ )?(input|data|content|supplied|provided|controlled),
    (query|request|url|form) (param\\w*|body|string|fields?|values?)`,
  secret: "passwords?, (api|private|secret) keys?, secrets?, tokens?, credentials, card numbers?",
  provide: "(support|build|ship|offer)(p?ing)?",
  feature: "(this|that|the|such an?) (\\w+ ){0,2}(feature|functionality|capability)",
  stakeholder: "product, pm, business, users, customers?, stakeholders, ticket, prd",
  thanks: "thanks?, thank you, thx, ty, cheers, many thanks, much appreciated",
  assent: `
    yes, yeah, yea, yep, yup, ya, no(?! need| longer| \\w+ (is|are|for|here)>), nope, nah, sure, ok, okay,
    alright, right, true, indeed, agreed?, exactly, correct(?=[,.!]|$), fair( enough| point)?, oops, whoops, ah+,
    oh+, aha, argh, ugh, doh, haha, lol, gotcha, got it, understood, noted, my (bad|mistake), apologies,
    sorry(?! for the (\\w+ )?question| if), you are (totally |absolutely |quite )?(right|correct),
    (good|great|nice) (point|catch|call|idea|question|clarification|suggestion|spot|find|eye), (that |it |this )?makes sense, i (dunno|do not know)(?=[,.!]),
    i (totally |fully )?agree, i see(?=[,.!]|$| what| now| your), i know(?=[,.!]|$), not really, of course`,
});

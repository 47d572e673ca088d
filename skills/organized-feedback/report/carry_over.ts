/** A second round keeps the first: its ticks and notes move to the entries that they were on. */

import { escapeLine } from "../../../lib/markdown/write.ts";
import { type EarlierEntry, type EarlierVoice, readEarlier } from "./earlier.ts";
import { type Entry, shownWords, type Voice } from "./entry.ts";

/** What voices are told by, since their numbers shift when a comment is deleted. */
interface Traits {
  identity?: string;
  author?: string;
  location?: string;
  /** Without spaces and marks, which a formatter may change. */
  letters: string;
}

/**
 * Marks what is new in `entries` and gives them the ticks and notes of the `previous` file. It
 * returns what belongs to none of them: the text above the first entry, and the entries that the
 * user worked on and whose comments are gone.
 */
export function carryOver(
  entries: readonly Entry[],
  previous: string | undefined,
): { preamble: string; gone: string[] } {
  const earlier = previous === undefined ? undefined : readEarlier(previous);
  if (!earlier) return { preamble: "", gone: [] };
  const pairs = pairVoices(
    entries.flatMap(({ voices }) => voices),
    earlier.entries.flatMap(({ voices }) => voices),
  );
  const unclaimed = new Set(earlier.entries);
  for (const entry of entries) {
    const sources = new Set<EarlierEntry>();
    const notes: string[] = [];
    for (const voice of entry.voices) {
      const twin = pairs.get(voice);
      voice.isNew = !twin;
      if (twin) notes.push(...addedToQuote(voice, twin));
      if (twin && !twin.isAside) sources.add(twin.entry);
    }
    const boxed = [...sources].filter(({ box }) => box !== undefined);
    if (entry.box !== undefined && boxed.length > 0) entry.box = boxOf(entry.box, boxed);
    const claimed = [...sources].filter((source) => unclaimed.delete(source));
    const trailer = claimed.map((source) => source.trailer).join("");
    if (entry.box !== undefined) entry.trailer = trailer;
    else if (trailer) notes.push(` ${trailer}`);
    entry.notes = [...notes, ...claimed.flatMap((source) => trimmed(source.notes))];
  }
  return {
    preamble: trimmed(earlier.preamble).join("\n"),
    gone: [...unclaimed].filter(isWorkedOn).map(({ lines }) => trimmed(lines).join("\n")),
  };
}

/** The user's own tick, or their taking one away, stands. Otherwise the forge's state counts. */
function boxOf(fresh: string, sources: readonly EarlierEntry[]): string {
  const boxes = sources.map((source) => isUsersBox(source) ? source.box! : fresh);
  return boxes.includes(" ") ? " " : boxes[0];
}

function isUsersBox({ box, voices }: EarlierEntry): boolean {
  const wasClosed = voices.every(({ isAside, wasClosed }) => isAside || wasClosed);
  return box !== undefined && box !== (wasClosed ? "x" : " ");
}

function isWorkedOn(entry: EarlierEntry): boolean {
  return isUsersBox(entry) || entry.trailer !== "" || trimmed(entry.notes).length > 0;
}

/** What the user wrote into a quotation that is otherwise as it was. */
function addedToQuote(voice: Voice, { quote }: EarlierVoice): string[] {
  const own = shownWords(voice).split("\n").map((line) => line.trim()).filter(Boolean);
  const added: string[] = [];
  let next = 0;
  for (const line of quote.map((line) => line.trim())) {
    added.push(
      next < own.length && line.startsWith(own[next]) ? line.slice(own[next++].length) : line,
    );
  }
  return next < own.length ? [] : added.filter(Boolean).map((note) => `  ${note.trim()}`);
}

/** The surest signs first. Each voice is paired at most once. */
function pairVoices(
  voices: readonly Voice[],
  earlier: readonly EarlierVoice[],
): Map<Voice, EarlierVoice> {
  const fresh = new Map(voices.map((voice): [Voice, Traits] => [voice, {
    identity: voice.url ?? voice.id,
    author: voice.author && escapeLine(voice.author),
    location: voice.location,
    letters: lettersOf(shownWords(voice)),
  }]));
  const old = new Map(earlier.map((voice): [EarlierVoice, Traits] => [
    voice,
    {
      identity: voice.identity,
      author: voice.author,
      location: voice.location,
      letters: lettersOf(voice.quote.join("")),
    },
  ]));
  const pairs = new Map<Voice, EarlierVoice>();
  const pairBy = (
    keyOf: (traits: Traits) => string | undefined,
    { isSole = false, fits = (_now: string, _before: string): boolean => true } = {},
  ): void => {
    const groups = Map.groupBy(fresh, ([, traits]) => keyOf(traits));
    groups.delete(undefined);
    if (groups.size === 0) return;
    const waiting = Map.groupBy(old, ([, traits]) => keyOf(traits));
    for (const [key, group] of groups) {
      const candidates = waiting.get(key) ?? [];
      if (isSole && (group.length > 1 || candidates.length > 1)) continue;
      group.slice(0, candidates.length).forEach(([voice, { identity, letters }], index) => {
        const [twin, known] = candidates[index];
        if (identity && known.identity && identity !== known.identity) return;
        if (!fits(letters, known.letters)) return;
        pairs.set(voice, twin);
        fresh.delete(voice);
        old.delete(twin);
      });
    }
  };
  pairBy(({ identity, location, letters }) => identity && [identity, location, letters].join());
  pairBy(({ identity, letters }) => identity && [identity, letters].join());
  pairBy(({ identity, letters }) => identity && [identity, letters.slice(0, 40)].join());
  // The comment was edited. In a bot's report, another place is another finding.
  pairBy(({ identity, location }) => identity && [identity, fileOf(location)].join(), {
    isSole: true,
  });
  pairBy(({ author, location, letters }) => [author, location, letters].join());
  pairBy(({ author, location, letters }) => [author, fileOf(location), letters].join());
  pairBy(({ author, letters }) => [author, letters].join(), { isSole: true });
  // Without an id, an edit is trusted only if it leaves the start or the whole as it was.
  pairBy(({ author, location }) => [author, location].join(), {
    isSole: true,
    fits: (now, before) => now !== "" && before.includes(now.slice(0, 20)),
  });
  return pairs;
}

function fileOf(location = ""): string {
  return location.replace(/:[\d-]+$/, "");
}

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, "");
}

function trimmed(lines: readonly string[]): string[] {
  const says = (line: string): boolean => line.trim() !== "";
  return lines.slice(lines.findIndex(says), lines.findLastIndex(says) + 1);
}

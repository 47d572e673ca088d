/** The lower-case words of an identifier or path, whatever its style. */
export function wordsOf(name: string): string[] {
  return (name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+|\p{Lo}+/gu) ?? [])
    .map((word) => word.toLowerCase());
}

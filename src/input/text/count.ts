/** How often a character occurs. Counting stops at `most`, so that a huge text is refused at once. */
export function countUpTo(text: string, character: string, most: number): number {
  let found = 0
  for (let i = text.indexOf(character); i >= 0 && found < most; i = text.indexOf(character, i + 1)) found++
  return found
}

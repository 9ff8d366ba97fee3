const COMMENT_OR_ROOT = /<!--[^]*?(?:-->|$)|(<(?:\w+:)?svg)[\s/>]/g

export function isSvg(text: string): boolean {
  if (!/^\s*<(?!(!doctype )?html)/i.test(text)) return false
  for (const [, root] of text.matchAll(COMMENT_OR_ROOT)) if (root) return true
  return false
}

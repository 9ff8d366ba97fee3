/** Solid icons for the starter library's labels. */
export const silhouettes: Record<string, string[]> = {
  apple: ['mdi:food-apple'],
}

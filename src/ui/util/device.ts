/** In GiB. Only Chromium says. */
const { deviceMemory = Infinity } = navigator as { deviceMemory?: number }

/** A phone or tablet, whose browser ends a tab that takes a few hundred megabytes. */
const isSmall = deviceMemory <= 2 || matchMedia('(pointer: coarse)').matches

/** Enough to keep the workers busy, and few enough for photos to fit in memory. */
export const FILES_AT_ONCE = isSmall ? 2 : 8

/** For `createMatcher`. Each helper thread keeps a copy of the library, and the room that its last photo took. */
export const THREADS = isSmall ? 2 : undefined

/** Whether the file is a PNG of 16 bits a channel. */
export const isDeepPng = (bytes: Uint8Array): boolean => bytes[1] === 0x50 && bytes[24] === 16

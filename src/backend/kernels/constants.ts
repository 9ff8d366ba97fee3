// Integers shared by TypeScript, the kernels in this folder and every shader.

/** Invocations a workgroup; compatibility mode allows no more than 128. */
export const WORKGROUP_SIZE = 64

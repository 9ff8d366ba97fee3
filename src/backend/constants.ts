// Integers that TypeScript, AssemblyScript and WGSL share. The GPU back end declares each at the top of every shader.

/** Invocations a workgroup; compatibility mode allows no more than 128. */
export const WORKGROUP_SIZE = 64

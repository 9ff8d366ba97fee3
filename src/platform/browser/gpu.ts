/** Undefined in a browser without WebGPU, and on a page served over plain HTTP. */
export const findGpu = async (): Promise<GPU | undefined> => navigator.gpu

export const mayHaveGpu = (): boolean => 'gpu' in navigator

import type { Trace, TraceInput } from './trace-types.ts'

/** Where each added passage came from, and which of them should not have been written. */
export declare function trace(input: TraceInput, signal: AbortSignal): Promise<Trace>

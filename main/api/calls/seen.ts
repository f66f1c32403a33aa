/** What real sessions add to the Prompt, Skills and Hooks views. */
export const seenCalls = {}

export interface SeenOutputs {}

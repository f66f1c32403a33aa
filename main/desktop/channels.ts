/** The IPC channels between the preload script and the main process. */
export const channels = { connect: 'connect', call: 'call', announce: 'announce' } as const

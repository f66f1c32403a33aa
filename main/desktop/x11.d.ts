/** The little that we use of a package that ships no types. */
declare module 'x11' {
  type Done = (error: Error | null, value: number) => void

  interface Client extends NodeJS.EventEmitter {
    readonly screenNum: string | number
    InternAtom(onlyIfItExists: boolean, name: string, done: Done): void
    GetSelectionOwner(atom: number, done: Done): void
    terminate(): void
  }

  const x11: {
    createClient(
      options: { shm: false; disableBigRequests: true },
      done: (error?: Error) => void,
    ): Client
  }
  export default x11
}

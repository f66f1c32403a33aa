import type { CallName, Connection, Input, Outputs, Reply } from '../api/types.ts'

export type Call = <Name extends CallName>(
  name: Name,
  input: Input<Name>,
) => Promise<Reply<Outputs[Name]>>

/** The contract's types, over a connection that takes anything. */
export function typedCall(connection: Connection): Call {
  return (name, input) => connection.call(name, input) as Promise<Reply<Outputs[typeof name]>>
}

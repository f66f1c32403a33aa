import type { Check, Draft } from '../../main/api/types.ts'
import type { Workspace } from '../state/workspace.ts'

const PAUSE_MS = 200

/** Checks a text once typing pauses. Create it while a component is being set up. */
export class Checker {
  /** The newest answer for this key, which may be for an earlier state of the text. */
  check = $state.raw<(Check & { readonly body: string }) | null>(null)
  failure = $state<string | null>(null)

  constructor({ api, stack }: Workspace, read: () => Pick<Draft, 'kind' | 'key' | 'body'>) {
    const { kind, key, body } = $derived(read())
    let checkedKey: string | undefined

    $effect(() => {
      const input = { target: stack.target, kind, body }
      const isNewPage = key !== checkedKey
      let isCurrent = true
      checkedKey = key
      if (isNewPage) this.check = null

      const ask = async () => {
        const reply = await api.call('text.check', input)
        if (!isCurrent) return
        this.check = reply.ok ? { ...reply.value, body: input.body } : null
        this.failure = reply.ok ? null : reply.error.message
      }
      const timer = setTimeout(() => void ask(), isNewPage ? 0 : PAUSE_MS)
      return () => {
        isCurrent = false
        clearTimeout(timer)
      }
    })
  }
}

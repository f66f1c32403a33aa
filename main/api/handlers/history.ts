import type { Handlers } from '../client.ts'
import { reportEntry } from '../workflows/writing.ts'

type Calls = 'history.list' | 'history.entry' | 'history.undo' | 'journal.read' | 'journal.recover'

export const handlers: Handlers<Calls> = {
  'history.list': async (page, { services }) => (await services.writer()).history.list(page),

  'history.entry': async ({ id }, { services }) => (await services.writer()).entry(id),

  'history.undo': async ({ id, dryRun }, client) => {
    const writer = await client.services.writer()
    if (!dryRun) return reportEntry((await writer.undo(id)).id, client)
    const { summary, diff } = await writer.previewUndo(id)
    return { changeId: null, summary, diff }
  },

  'journal.read': async (_input, { services }) => (await services.writer()).pendingJournal(),

  'journal.recover': async (_input, client) => {
    await (await client.services.writer()).recover()
    client.announceToAll({ changed: 'history' })
    return null
  },
}

import { download } from '../shared/download.ts'
import { textOfPicked } from '../shared/picked-text.ts'
import type { Workspace } from '../state/workspace.ts'

/** Far past what can be saved, so that the wrong file is refused before it is read. */
const MAX_IMPORT_BYTES = 1024 * 1024

export async function exportLayer(workspace: Workspace, id: string): Promise<void> {
  const file = (await asFiles(workspace)).find((layer) => layer.id === id)
  if (file) await download(file.name, file.text)
}

/** One archive, because each download would open a save dialog of its own. */
export async function exportAllLayers(workspace: Workspace): Promise<void> {
  const [files, { strToU8, zipSync }] = await Promise.all([asFiles(workspace), import('fflate')])
  if (files.length === 0) return
  const zip = zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)])))
  await download('custom-layers.zip', zip)
}

async function asFiles({ api, toasts }: Workspace) {
  const reply = await api.call('layers.toMarkdown', {})
  if (!reply.ok) toasts.fail('Nothing was exported', reply.error)
  return reply.ok ? reply.value : []
}

export async function importLayers(
  { api, instructions, toasts }: Workspace,
  picked: readonly File[],
): Promise<void> {
  const refuse = (message: string) => toasts.fail('Nothing was imported', { message })
  if (picked.reduce((sum, { size }) => sum + size, 0) > MAX_IMPORT_BYTES)
    return refuse('That is more than 1 MiB, and one layer holds 64 KiB. Choose smaller files.')

  const files = []
  // Exported files are numbered, so this restores their order.
  for (const file of picked.toSorted((a, b) => a.name.localeCompare(b.name))) {
    try {
      files.push({ name: file.name, text: await textOfPicked(file) })
    } catch (error) {
      return refuse((error as Error).message)
    }
  }
  const reply = await api.call('layers.fromMarkdown', { files })
  if (reply.ok) await instructions.change('layers.add', { layers: [...reply.value] })
  else refuse(reply.error.message)
}

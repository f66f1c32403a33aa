import type { Input } from '../../main/api/types.ts'
import type { Workspace } from '../state/workspace.ts'

/** Opens a place in the user's editor, or says where it is when there is none. */
export async function openFile({ api, toasts }: Workspace, place: Input<'audit.open'>) {
  const reply = await api.call('audit.open', place)
  if (!reply.ok) return toasts.fail('Could not open the file', reply.error)
  const { opened, editor, path } = reply.value
  const titles = {
    editor: `Opened in ${editor}`,
    'file-manager': 'Shown in the file manager',
    nowhere: 'No editor was found. The place is:',
  }
  toasts.show({
    tone: opened === 'nowhere' ? 'danger' : 'good',
    title: titles[opened],
    detail: [path, place.line, place.column].filter(Boolean).join(':'),
  })
}

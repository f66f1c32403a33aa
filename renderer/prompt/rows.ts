import type { Row, Sent, Tool } from '../../main/api/types.ts'

export type SentRow = Row & { readonly content: Sent }
export type Order = 'request' | 'cost'

/** Something that can be selected: a layer, or one of its tools. */
export interface Entry {
  readonly key: string
  readonly row: Row
  readonly tool: Tool | null
  /** 0 for a layer, 1 for a tool, more for a tool described inside another. */
  readonly depth: number
  readonly children: readonly Entry[]
}

export interface Group {
  readonly title: string
  readonly aside: string
  readonly entries: readonly Entry[]
}

export function isSent(row: Row): row is SentRow {
  return row.content.state === 'sent'
}

export function isBase(row: Row): boolean {
  return row.id === 'model.base_instructions'
}

export function toolName({ namespace, name }: Tool): string {
  return namespace === null ? name : `${namespace}.${name}`
}

export function contentOf({ row, tool }: Entry): Tool | Sent | null {
  return tool ?? (isSent(row) ? row.content : null)
}

export function flatten(entries: readonly Entry[], isOpen: (entry: Entry) => boolean): Entry[] {
  return entries.flatMap((entry) => [
    entry,
    ...(isOpen(entry) ? flatten(entry.children, isOpen) : []),
  ])
}

export function groupRows(
  rows: readonly Row[],
  onlySeen: readonly Row[],
  order: Order,
  isMeasured: boolean,
): Group[] {
  const headings = {
    sent: { title: 'Sent', aside: order === 'cost' ? 'largest first' : 'in request order' },
    unsent: { title: isMeasured ? 'Not sent' : 'Not measured', aside: '' },
    notices: { title: 'Transition notices', aside: 'sent only when something changes' },
    unseen: { title: 'Unobserved', aside: 'may be sent, but a measurement cannot see them' },
    seen: { title: 'Seen in sessions', aside: 'under labels that the measurement lacks' },
  }
  const groupOf = ({ content, control }: Row): keyof typeof headings => {
    if (content.state === 'sent') return 'sent'
    if (control.kind === 'on-change') return 'notices'
    if (control.kind === 'account' || control.kind === 'extension') return 'unseen'
    if (content.reason === 'only-on-change') return 'unsent'
    return isMeasured && content.source === 'unobserved' ? 'unseen' : 'unsent'
  }
  const isSwitch = (row: Row) => Number(row.control.kind === 'switch')

  return Object.entries(headings)
    .map(([id, heading]) => {
      const members = id === 'seen' ? [...onlySeen] : rows.filter((row) => groupOf(row) === id)
      // A layer that was just switched off stays close to where it was.
      if (id !== 'sent') members.sort((a, b) => isSwitch(b) - isSwitch(a))
      return {
        ...heading,
        entries: inOrder(
          members.map((row) => layerEntry(row, order)),
          order,
        ),
      }
    })
    .filter((group) => group.entries.length > 0)
}

function layerEntry(row: Row, order: Order): Entry {
  const toolEntries = (tools: readonly Tool[], parent: string, depth: number): Entry[] => {
    const namesakes = new Map<string, number>()
    const entries = tools.map((tool) => {
      const name = toolName(tool)
      namesakes.set(name, (namesakes.get(name) ?? 0) + 1)
      const key = `${parent}/${name}#${namesakes.get(name)}`
      return { key, row, tool, depth, children: toolEntries(tool.nested, key, depth + 1) }
    })
    return inOrder(entries, order)
  }
  const children = toolEntries(isSent(row) ? row.content.tools : [], row.rowId, 1)
  return { key: row.rowId, row, tool: null, depth: 0, children }
}

function inOrder(entries: Entry[], order: Order): Entry[] {
  const tokens = (entry: Entry) => contentOf(entry)?.tokens ?? 0
  return order === 'cost' ? entries.toSorted((a, b) => tokens(b) - tokens(a)) : entries
}

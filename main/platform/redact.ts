import { findSecrets } from './secrets.ts'

/** The text with each credential that we can recognise left out. Its lines stay lines. */
export function redact(text: string): string {
  let shown = ''
  let end = 0
  for (const { from, to } of findSecrets(text).toSorted((a, b) => a.from - b.from)) {
    if (to <= end) continue
    shown +=
      text.slice(end, Math.max(from, end)) +
      text.slice(Math.max(from, end), to).replace(/.+/g, '[hidden]')
    end = to
  }
  return shown + text.slice(end)
}

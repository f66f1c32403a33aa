import type { Size } from '../../main/api/types.ts'

const DAY_MS = 86_400_000

/** Groups digits by hand: the first use of Intl costs more than the rest of the first paint. */
export function formatNumber(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',')
}

export function formatCount(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`
}

export function formatShare(part: number, whole: number): string {
  const percent = whole === 0 ? 0 : (part / whole) * 100
  if (percent > 0 && percent < 0.1) return '<0.1%'
  return `${percent.toFixed(percent < 10 ? 1 : 0)}%`
}

export function formatDelta(value: number): string {
  return signOf(value) + formatNumber(Math.abs(value))
}

export function formatSigned(value: number, noun: string): string {
  return signOf(value) + formatCount(Math.abs(value), noun)
}

function signOf(value: number): string {
  return value < 0 ? '−' : value > 0 ? '+' : ''
}

export function formatDifference({ tokens, bytes }: Size): string {
  if (tokens === 0 && bytes === 0) return 'No change in size'
  return `${formatSigned(tokens, 'token')}, ${formatSigned(bytes, 'byte')}`
}

/** Making a format takes a hundred times as long as using one, so each is made once, when needed. */
function dateFormat(options: Intl.DateTimeFormatOptions): (when: number | string) => string {
  let format: Intl.DateTimeFormat | undefined
  return (when) => {
    format ??= new Intl.DateTimeFormat(undefined, options)
    const date = new Date(when)
    // The format throws where a file's time is no date.
    return Number.isNaN(date.getTime()) ? String(date) : format.format(date)
  }
}

export const formatMoment = dateFormat({ dateStyle: 'medium', timeStyle: 'short' })
export const formatTime = dateFormat({ timeStyle: 'short' })
/** For a calendar day, given as YYYY-MM-DD. */
export const formatDay = dateFormat({ dateStyle: 'medium', timeZone: 'UTC' })

export function formatDaysAgo(epochMs: number): string {
  const days = Math.floor((Date.now() - epochMs) / DAY_MS)
  return days < 1 ? 'within a day' : `${formatCount(days, 'day')} ago`
}

export function onOff(isOn: boolean): 'on' | 'off' {
  return isOn ? 'on' : 'off'
}

export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path
}

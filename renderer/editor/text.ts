import type { Writing } from '../../main/api/types.ts'

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length
}

export function titleOf({ title }: Writing): string {
  return title.trim() || 'Untitled'
}

export function quoteTitles(writings: readonly Writing[]): string {
  return new Intl.ListFormat('en').format(writings.map((writing) => `“${titleOf(writing)}”`))
}

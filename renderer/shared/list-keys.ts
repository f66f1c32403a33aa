import type { Attachment } from 'svelte/attachments'
import { on } from 'svelte/events'
import { moveFocus } from './keyboard.ts'

/** Arrow keys select among a list's `data-item` buttons, from anywhere in their rows. */
export const listKeys: Attachment<HTMLElement> = (list) =>
  on(list, 'keydown', (event) => {
    const from = (event.target as Element).closest('li')?.querySelector('[data-item]') ?? null
    moveFocus(event, list.querySelectorAll<HTMLElement>('[data-item]'), from)?.click()
  })

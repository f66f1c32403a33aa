/** The window's size and place, from one run to the next. */
import { app, screen, type BrowserWindow, type Rectangle } from 'electron'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { errorMessage } from '../platform/failure.ts'

const Placement = z.object({
  bounds: z.object({ x: z.int32(), y: z.int32(), width: z.int32(), height: z.int32() }),
  isMaximized: z.boolean(),
})

const placementPath = () => join(app.getPath('userData'), 'window.json')

export function lastPlacement(): z.infer<typeof Placement> | undefined {
  try {
    const { bounds, isMaximized } = Placement.parse(
      JSON.parse(readFileSync(placementPath(), 'utf8')),
    )
    return { bounds: fitInto(screen.getDisplayMatching(bounds).workArea, bounds), isMaximized }
  } catch {
    // A first run, or a damaged file: the default place does as well.
    return undefined
  }
}

export function savePlacement(window: BrowserWindow): void {
  const placement = { bounds: window.getNormalBounds(), isMaximized: window.isMaximized() }
  try {
    writeFileSync(placementPath(), JSON.stringify(placement))
  } catch (error) {
    console.error(`The window's place will not be remembered: ${errorMessage(error)}`)
  }
}

/** The screen that the window was on may be gone, or smaller. */
function fitInto(area: Rectangle, bounds: Rectangle): Rectangle {
  const width = Math.min(bounds.width, area.width)
  const height = Math.min(bounds.height, area.height)
  return {
    x: Math.max(area.x, Math.min(bounds.x, area.x + area.width - width)),
    y: Math.max(area.y, Math.min(bounds.y, area.y + area.height - height)),
    width,
    height,
  }
}

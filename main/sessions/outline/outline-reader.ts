/** Outlines a session. Of one that has grown, it reads only what is new. */
import { deserialize, serialize } from 'node:v8'
import { isInPlace } from '../lines.ts'
import { addToSketch, newSketch, outlineOf, type Outline, type Sketch } from './outline.ts'
import { lastEntries, newBookmark, readOn, type Bookmark } from '../transcript/transcript.ts'

export interface Outlined {
  readonly outline: Outline
  /** What the next reading goes on from. As bytes, it costs the main thread nothing to keep. */
  readonly progress: Uint8Array
}

interface Progress {
  readonly bookmark: Bookmark
  readonly sketch: Sketch
}

export async function readOutline(
  path: string,
  codexHome: string,
  earlier?: Uint8Array,
): Promise<Outlined> {
  const { bookmark, sketch } = (earlier && (await resume(path, earlier))) ?? {
    bookmark: await newBookmark(path),
    sketch: newSketch(),
  }
  for await (const entries of readOn(path, codexHome, bookmark))
    for (const entry of entries) addToSketch(sketch, entry)
  const progress = serialize({ bookmark, sketch } satisfies Progress)
  for (const entry of lastEntries(bookmark)) addToSketch(sketch, entry)
  return { outline: outlineOf(sketch), progress }
}

async function resume(path: string, earlier: Uint8Array): Promise<Progress | null> {
  const progress = deserialize(earlier) as Progress
  const { lastLine } = progress.bookmark
  return lastLine && (await isInPlace(path, lastLine)) ? progress : null
}

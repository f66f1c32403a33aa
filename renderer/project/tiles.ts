import { hierarchy, treemap, treemapSquarify } from 'd3-hierarchy'
import type { AuditFolder } from '../../main/api/types.ts'
import { losesText, lostBytesOf, ownFile } from './folders.ts'

/** What a tile needs, on average, to be seen and hit. */
const PIXELS_A_TILE = 7000
/** A short file can matter as much as a long one, so no tile falls below this share of the mean. */
const MIN_SHARE_OF_MEAN = 0.5
/** Thousands of merged folders would squeeze out the ones that are named. */
const MAX_MERGED_SHARE = 0.3
const LABEL_ASPECT = 2.4

interface Group {
  /** Several when they are too many to draw one by one. They then share a status. */
  readonly folders: readonly [AuditFolder, ...AuditFolder[]]
  readonly bytes: number
  readonly lostBytes: number
}

export interface Tile extends Group {
  readonly left: number
  readonly top: number
  readonly width: number
  readonly height: number
}

/** Folders that lose text get their own tiles first, then the largest. */
function groupFolders(folders: readonly AuditFolder[], room: number): Group[] {
  const ranked = folders
    .map((folder) => {
      const file = ownFile(folder)
      const loses = Number(losesText(folder))
      return { folder, loses, bytes: file?.diskBytes ?? 0, lost: lostBytesOf(file) }
    })
    .sort((a, b) => b.loses - a.loses || b.bytes - a.bytes)
  const rest = Map.groupBy(ranked.slice(room), ({ folder }) => folder.status)
  return [...ranked.slice(0, room).map((one) => [one]), ...rest.values()].map((members) => ({
    folders: members.map(({ folder }) => folder) as [AuditFolder, ...AuditFolder[]],
    bytes: members.reduce((sum, { bytes }) => sum + bytes, 0),
    lostBytes: members.reduce((sum, { lost }) => sum + lost, 0),
  }))
}

export function layOutTiles(folders: readonly AuditFolder[], width: number, height: number) {
  const groups = groupFolders(folders, Math.floor((width * height) / PIXELS_A_TILE))
  const singles = groups.filter((group) => group.folders.length === 1)
  const singleBytes = singles.reduce((sum, { bytes }) => sum + bytes, 1)
  const least = (singleBytes / Math.max(singles.length, 1)) * MIN_SHARE_OF_MEAN
  const weigh = ({ folders, bytes }: Group) =>
    Math.max(least, folders.length > 1 ? Math.min(bytes, singleBytes * MAX_MERGED_SHARE) : bytes)

  type Node = { readonly group?: Group; readonly children?: Node[] }
  const root = hierarchy<Node>({ children: groups.map((group) => ({ group })) })
    .sum(({ group }) => (group ? weigh(group) : 0))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0))
  // Squares in a narrowed frame become wide tiles in the real one, which suits their labels.
  const layOut = treemap<Node>()
    .tile(treemapSquarify.ratio(1))
    .size([width / LABEL_ASPECT, height])
  return layOut(root)
    .leaves()
    .flatMap(({ data: { group }, x0, x1, y0, y1 }): Tile[] => {
      const [left, right] = [Math.round(x0 * LABEL_ASPECT), Math.round(x1 * LABEL_ASPECT)]
      const [top, bottom] = [Math.round(y0), Math.round(y1)]
      return group ? [{ ...group, left, top, width: right - left, height: bottom - top }] : []
    })
}

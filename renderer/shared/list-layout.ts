interface Heading {
  readonly title: string
  readonly aside?: string
}

/** Where a virtual list's rows and groups lie, in pixels from its top. */
export function layOut<Item>(
  items: readonly Item[],
  rowHeight: number,
  headingHeight: number,
  groupOf?: (item: Item) => Heading,
) {
  const groups: (Heading & { top: number; bottom: number })[] = []
  let height = 0
  const tops = items.map((item) => {
    const heading = groupOf?.(item)
    if (heading && heading.title !== groups.at(-1)?.title) {
      groups.push({ ...heading, top: height, bottom: height })
      height += headingHeight
    }
    height += rowHeight
    const group = groups.at(-1)
    if (group) group.bottom = height
    return height - rowHeight
  })
  return { tops, groups, height }
}

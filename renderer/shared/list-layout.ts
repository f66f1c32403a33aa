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
  const tops = new Float64Array(items.length)
  let group: (typeof groups)[number] | undefined
  let height = 0
  items.forEach((item, index) => {
    const heading = groupOf?.(item)
    if (heading && heading.title !== group?.title) {
      group = { title: heading.title, aside: heading.aside, top: height, bottom: height }
      groups.push(group)
      height += headingHeight
    }
    tops[index] = height
    height += rowHeight
    if (group) group.bottom = height
  })
  return { tops, groups, height }
}

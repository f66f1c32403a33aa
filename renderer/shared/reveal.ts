const SETTLING_FRAMES = 4

/** Scrolls for a few frames, in which the blocks around trade estimated heights for real ones. */
export function reveal(element: Element, block: ScrollLogicalPosition): () => void {
  let frame: number
  const scroll = (framesLeft: number) => {
    element.scrollIntoView({ block })
    if (framesLeft > 0) frame = requestAnimationFrame(() => scroll(framesLeft - 1))
  }
  frame = requestAnimationFrame(() => scroll(SETTLING_FRAMES))
  return () => cancelAnimationFrame(frame)
}

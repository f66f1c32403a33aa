/** A custom layer's key in the Prompt view's selection, apart from every label of Codex's. */
export function layerKey(id: string): string {
  return `custom:${id}`
}

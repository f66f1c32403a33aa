<script lang="ts">
  import type { Skill } from '../../main/api/types.ts'
  import { formatCount } from '../shared/format.ts'

  const { skill, line }: { skill: Skill; line: string } = $props()

  // The lost end goes where it was cut off: after what is left of the description.
  const cut = $derived.by(() => {
    const kept = skill.description.slice(0, skill.description.length - skill.lost.length)
    const head = kept === '' ? `- ${skill.name}:` : `- ${skill.name}: ${kept}`
    return line.startsWith(head) ? head.length : line.length
  })
  const lost = $derived((skill.lost === skill.description ? ' ' : '') + skill.lost)
</script>

<figure>
  <!-- prettier-ignore -->
  <code class="quoted verbatim" data-line>{line.slice(0, cut)}{#if skill.lost}<del>{lost}</del>{/if}{line.slice(cut)}</code>
  {#if skill.lost}
    <figcaption class="muted">
      Struck out: {formatCount([...skill.lost].length, 'character')} that the model never sees.
    </figcaption>
  {/if}
</figure>

<style>
  del {
    color: var(--text-muted);
    text-decoration-color: color-mix(in srgb, var(--text-muted) 45%, transparent);
    /* Copying the line gives what the model gets. */
    user-select: none;
  }
  figcaption {
    margin-top: 5px;
    font-size: var(--size-note);
  }
</style>

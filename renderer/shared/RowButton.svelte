<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements'

  /** Selects its `ListRow`. Of a list's rows, only the selected one is a stop for Tab. */
  const { isSelected, children, ...rest }: HTMLButtonAttributes & { isSelected: boolean } = $props()
</script>

<button type="button" data-item tabindex={isSelected ? 0 : -1} aria-current={isSelected} {...rest}>
  {@render children?.()}
</button>

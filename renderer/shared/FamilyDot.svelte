<script lang="ts">
  import type { Family } from '../../main/api/types.ts'

  const { family, isHollow = false }: { family: Family; isHollow?: boolean } = $props()
</script>

<span data-family={family} class={{ hollow: isHollow }}></span>

<style>
  span {
    display: block;
    flex: none;
    width: 9px;
    height: 9px;
    border: 1.5px solid var(--family);
    border-radius: 50%;
    background: var(--family);
  }
  .hollow {
    background: none;
  }
</style>

<script lang="ts">
  import Progress from '../shared/Progress.svelte'

  const { done, total }: { done: number; total: number | null } = $props()
  const text = $derived(total ? `${done} of ${total} measured` : 'Measuring…')
</script>

<Progress label="Measuring the levers" {text} {done} total={total ?? 1} isBusy />

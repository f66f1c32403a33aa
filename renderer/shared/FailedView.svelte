<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte'
  import type { Problem } from '../../main/api/types.ts'
  import Button from './Button.svelte'
  import EmptyState from './EmptyState.svelte'
  import ProblemBanner from './ProblemBanner.svelte'
  import ViewHeader from './ViewHeader.svelte'

  /** A whole view, when a problem leaves it with nothing to list. */
  interface Props {
    icon: LucideIcon
    title: string
    problem: Problem
    onretry: () => unknown
  }

  const { icon, title, problem, onretry }: Props = $props()
</script>

<ViewHeader>
  {#snippet headline()}{title}{/snippet}
  <ProblemBanner {problem} />
</ViewHeader>
<EmptyState {icon} title="Nothing to show yet">
  This view fills in once the problem above is solved.
  {#snippet actions()}<Button onclick={() => onretry()}>Try again</Button>{/snippet}
</EmptyState>

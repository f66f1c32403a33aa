<script lang="ts">
  import Frame from '../editor/Frame.svelte'
  import Scroller from '../editor/Scroller.svelte'
  import TextPane from '../shared/TextPane.svelte'

  const { label, text }: { label: string; text: string } = $props()
</script>

<Frame><Scroller {label}><TextPane {text} /></Scroller></Frame>

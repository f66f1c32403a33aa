<script lang="ts">
  import Switch from '../shared/Switch.svelte'
  import Option from '../shared/Option.svelte'

  interface Props {
    /** Null where it cannot be managed. */
    isOn: boolean | null
    onchange: (isOn: boolean) => void
  }

  const { isOn, onchange }: Props = $props()
</script>

<Option title="Start at login">
  {#if isOn === null}
    Not available here: it needs the installed desktop app, and a demo never uses it.
  {:else}
    With no window, and with the proxy on.
  {/if}
  {#snippet control()}
    {#if isOn !== null}<Switch label="Start at login" {isOn} {onchange} />{/if}
  {/snippet}
</Option>

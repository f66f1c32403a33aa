<script lang="ts" generics="Format extends { label: string; extension: string }">
  import Download from '@lucide/svelte/icons/download'
  import FileText from '@lucide/svelte/icons/file-text'
  import Button from './Button.svelte'
  import MenuItem from './MenuItem.svelte'
  import Popover from './Popover.svelte'

  interface Props {
    label: string
    formats: readonly Format[]
    onsave: (format: Format) => unknown
  }

  const { label, formats, onsave }: Props = $props()
</script>

<Popover {label} align="end">
  {#snippet trigger(opens)}<Button {...opens} icon={Download} label="Export" />{/snippet}
  {#snippet children(close)}
    {#each formats as format (format)}
      <MenuItem
        icon={FileText}
        label={format.label}
        hint={format.extension}
        onclick={() => {
          close()
          onsave(format)
        }}
      />
    {/each}
  {/snippet}
</Popover>

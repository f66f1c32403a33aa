<script lang="ts">
  import Palette from '../palette/Palette.svelte'
  import Select from '../shared/Select.svelte'
  import { getWorkspace } from '../state/workspace.ts'
  import ProjectPicker from './ProjectPicker.svelte'
  import SetupSwitch from './SetupSwitch.svelte'

  const workspace = getWorkspace()
  const { stack } = workspace
</script>

<header>
  <ProjectPicker />
  <span class="divider"></span>
  <Select
    label="Model"
    none="As configured"
    options={stack.value?.models.map((model) => model.slug) ?? []}
    value={stack.target.model}
    onchange={(model) => workspace.retarget({ model })}
  />
  <Select
    label="Profile"
    none="None"
    options={stack.value?.profiles ?? []}
    value={stack.target.profile}
    onchange={(profile) => workspace.retarget({ profile })}
  />
  <SetupSwitch />
  <div class="end">
    {#if stack.isLoading}<span class="busy muted truncate">Measuring…</span>{/if}
    <Palette />
  </div>
</header>

<style>
  header {
    --select-width: 15vw;
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 0 calc(var(--gutter) - 11px);
    border-bottom: var(--hairline);
  }
  .divider {
    height: 16px;
    border-left: 1px solid var(--line-strong);
  }
  .end {
    display: flex;
    flex: 1;
    align-items: center;
    justify-content: end;
    gap: 12px;
  }
  .busy {
    flex: 1;
    width: 0;
    text-align: end;
    font-size: var(--size-note);
    /* A cached answer arrives before this shows. */
    animation: wait 200ms;
  }
  @keyframes wait {
    from,
    to {
      visibility: hidden;
    }
  }
</style>

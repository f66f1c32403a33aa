<script lang="ts">
  import type { SkillStatus } from '../../main/api/types.ts'

  /** A status's colour as a dot, or filling its parent as part of a bar. */
  const { status, fills = false }: { status: SkillStatus; fills?: boolean } = $props()
</script>

<span data-family="skills" class={[status, { fills }]}></span>

<style>
  span {
    display: block;
    flex: none;
    width: 9px;
    height: 9px;
    border-radius: 50%;
    background: var(--mark);
    forced-color-adjust: none;
  }
  .fills {
    width: 100%;
    height: 100%;
    border-radius: inherit;
  }
  .full {
    --mark: light-dark(#4ba86b, #5cbd7e);
  }
  .shortened {
    --mark: light-dark(#b2cb62, #a9c45c);
  }
  .name-only {
    --mark: var(--family);
  }
  .omitted {
    --mark: light-dark(#ee8468, #f0876e);
  }
  .explicit-only {
    --mark: light-dark(#7fa3d9, #6d8fc4);
  }
  .disabled {
    --mark: light-dark(#c3c8d2, #4c535f);
  }
  .invalid {
    --mark: light-dark(#c7372f, #e2554c);
  }
</style>

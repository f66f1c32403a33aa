<script lang="ts">
  import type { Audit } from '../../main/api/types.ts'
  import { formatCount, formatNumber } from '../shared/format.ts'
  import { losesText, lostBytes } from './folders.ts'

  const { audit }: { audit: Audit } = $props()

  function answer({ folders, findings, trust }: Audit): [string, string] {
    const losing = folders.filter(losesText)
    if (folders.every(({ status }) => status === 'empty'))
      return ['No instructions', 'reach Codex from this project']
    if (trust === 'untrusted' && losing.length === folders.length)
      return ['No instructions', 'reach Codex, because this project is untrusted']
    if (losing.length > 0) {
      const lost = lostBytes(losing)
      const share = `${formatNumber(losing.length)} of ${formatCount(folders.length, 'folder')}`
      const verb = losing.length === 1 ? 'loses' : 'lose'
      const amount = lost > 0 ? `${formatCount(lost, 'byte')} of ` : ''
      return [folders.length === 1 ? 'This project' : share, `${verb} ${amount}instructions`]
    }
    const errors = findings.filter(({ severity }) => severity === 'error').length
    if (errors > 0) {
      const verb = errors === 1 ? 'keeps' : 'keep'
      return [formatCount(errors, 'problem'), `${verb} instructions from Codex`]
    }
    const spare = folders.reduce((least, folder) => Math.min(least, folder.headroomBytes), Infinity)
    return ['Every folder', `fits under the cap, with ${formatCount(spare, 'byte')} to spare`]
  }

  const [lead, rest] = $derived(answer(audit))
</script>

{lead} <span>{rest}</span>

import type { Audit, AuditFinding, Target } from '../../main/api/types.ts'
import type { Api } from '../state/api.svelte.ts'
import { Resource } from '../state/resource.svelte.ts'
import { findingKey, losesText } from './folders.ts'

/** One target's audit, kept current, and what is chosen in it. */
export class AuditStore extends Resource<Audit> {
  readonly target: Target
  scannedFolders = $state(0)
  list = $state<'folders' | 'findings'>('folders')
  folder = $state('')
  #findingKey = $state('')
  readonly #api: Api

  /** Once the chosen finding is fixed, the first that is left. */
  readonly finding = $derived(
    this.value?.findings.find((finding) => findingKey(finding) === this.#findingKey) ??
      this.value?.findings[0],
  )

  constructor(api: Api, target: Target) {
    super()
    this.#api = api
    this.target = target
  }

  /** Returns the function that stops it. */
  start(): () => void {
    const subscriptions = [
      this.#api.on('audit', () => this.read()),
      this.#api.on('progress', ({ progress }) => {
        if (progress?.call === 'audit.read') this.scannedFolders = progress.done
      }),
    ]
    void this.read()
    return () => {
      for (const end of subscriptions) end()
      void this.#api.call('audit.cancel', {})
    }
  }

  async read(): Promise<void> {
    this.scannedFolders = 0
    await this.load(this.#api.call('audit.read', { target: this.target, watch: true }))
    if (this.value && this.folder === '') this.#chooseFirst(this.value)
  }

  showFolder(path: string): void {
    this.list = 'folders'
    this.folder = path
  }

  showFinding(finding: AuditFinding): void {
    this.list = 'findings'
    this.#findingKey = findingKey(finding)
  }

  #chooseFirst({ folders, findings, start }: Audit): void {
    const losing = folders.find(({ status }) => status === 'cut') ?? folders.find(losesText)
    this.folder = losing?.path ?? folders[0]?.path ?? start
    if (!losing && findings.some(({ severity }) => severity !== 'note')) this.list = 'findings'
  }
}

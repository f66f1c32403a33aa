import { serveJob } from '../../platform/worker.ts'
import { compareSides, type Side } from './compare.ts'
import { readItemText } from './item-text.ts'
import { readOutline } from './outline-reader.ts'

export type ReaderJob =
  | {
      readonly kind: 'outline'
      readonly path: string
      readonly codexHome: string
      readonly earlier?: Uint8Array
    }
  | {
      readonly kind: 'text'
      readonly path: string
      readonly codexHome: string
      readonly ref: string
    }
  | { readonly kind: 'compare'; readonly before: Side; readonly after: Side }

void serveJob((job: ReaderJob) => {
  if (job.kind === 'compare') return compareSides(job.before, job.after)
  if (job.kind === 'text') return readItemText(job.path, job.codexHome, job.ref)
  return readOutline(job.path, job.codexHome, job.earlier)
})

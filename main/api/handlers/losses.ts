import { chainFileOf } from '../../audit/folders.ts'
import { openProject } from '../../audit/project.ts'
import type { Handlers } from '../client.ts'
import { requestOf } from '../workflows/audit-request.ts'

/** Apart from the audit's calls, so that the first screen and `stack` do not load its scanner. */
export const handlers: Handlers<'losses.read'> = {
  async 'losses.read'({ target }, client) {
    if (target.project === null) return null
    const project = await openProject(await requestOf(target, client))
    const [first, ...others] = (await project.chainAt(project.start)).links
      .map((link) => chainFileOf(link, project.root))
      .filter(({ status }) => status === 'cut' || status === 'never')
    if (!first) return null
    const fate = first.status === 'cut' ? 'is cut short' : 'is left out'
    const later = others.length === 1 ? 'the file' : `the ${others.length} files`
    return `${first.path} ${fate}${others.length > 0 ? `, and ${later} after it left out` : ''}.`
  },
}

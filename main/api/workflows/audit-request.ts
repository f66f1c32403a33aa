import type { ProjectRequest } from '../../audit/project.ts'
import { Failure } from '../../platform/failure.ts'
import type { Target } from '../../stack/types.ts'
import type { Client } from '../client.ts'

export async function requestOf(
  { project, profile }: Target,
  { services, closed }: Client,
): Promise<ProjectRequest> {
  if (project === null)
    throw new Failure('no-project', 'An audit needs a project. Choose a folder.')
  const { env, homes, codex } = services
  const codexVersion = await codex
    .find()
    .then((found) => codex.version(found, closed))
    // The prediction stands without Codex.
    .catch(() => null)
  return { env: { ProgramData: env.ProgramData }, homes, project, profile, codexVersion }
}

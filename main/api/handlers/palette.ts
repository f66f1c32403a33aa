import { userConfigPath } from '../../codex/config-files.ts'
import { formatKey } from '../../platform/toml.ts'
import { candidatesOf } from '../../trim/candidates.ts'
import { EarlierConfig } from '../../trim/earlier.ts'
import { keyIn } from '../../trim/levers.ts'
import type { Handlers } from '../client.ts'

export const handlers: Handlers<'palette.levers'> = {
  async 'palette.levers'({ target }, { services, closed }) {
    const [baseline, { history }] = await Promise.all([
      services.measurer.measure(target, closed),
      services.writer(),
    ])
    const earlier = new EarlierConfig(history, userConfigPath(services.homes))
    return candidatesOf(baseline, [], earlier).map(({ spec, isApplied, whyNot }) => {
      const { id, name, family, value, loses, changesSafety } = spec
      const key = formatKey(keyIn(spec, baseline.survey.user.table))
      return { id, name, family, key, value, loses, changesSafety, isApplied, isOffered: !whyNot }
    })
  },
}

import { createScratch } from '../support/scratch.ts'

function skills(count) {
  const text = (index) =>
    `---\nname: skill-${index}\ndescription: Does task ${index} when asked to.\n---\nSteps.\n`
  return Object.fromEntries(
    Array.from({ length: count }, (_item, index) => [
      `home/.codex/skills/skill-${index}/SKILL.md`,
      text(index),
    ]),
  )
}

/** With the mock as its base URL, opencodex's probe is spared a five-second wait for DNS. */
export function usualUser(upstreamUrl) {
  return createScratch({
    'home/.codex/config.toml': `openai_base_url = "${upstreamUrl}"\nmodel_reasoning_effort = "high"\n`,
    'home/.codex/AGENTS.md': '# Rules\n\nRun the tests before you finish.\n',
    'project/AGENTS.md': '# Project\n\nKeep functions short.\n',
    ...skills(3),
  })
}

export function heavyUser(upstreamUrl) {
  const projects = Array.from(
    { length: 1000 },
    (_item, index) => `[projects."/src/${index}"]\ntrust_level = "trusted"\n`,
  )
  return createScratch({
    'home/.codex/config.toml': `openai_base_url = "${upstreamUrl}"\n\n${projects.join('\n')}`,
    'project/AGENTS.md': 'A line of advice about this repository and its habits.\n'.repeat(600),
    ...skills(500),
  })
}

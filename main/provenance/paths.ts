/** What a file is for, as far as its path tells. */

const AGENT_FILE =
  /(?:^|\/)(?:(?:AGENTS?|CLAUDE|GEMINI|SKILL)(?:\.\w+)?\.md|\.\w+rules|copilot-instructions\.md|[^/]+\.(?:mdc|(?:instructions|prompt|agent)\.md))$|(?:^|\/)\.(?:agents?|codex|claude|cursor|gemini|windsurf|clinerules|[\w-]+\/(?:rules|skills))\//i
const TEST = /(?:^|[/_.-])(?:tests?|specs?|e2e)[/_.-]|(?:^|\/)conftest\.py$/i
const TEST_CLASS = /Tests?\.\w+$/
const FIXTURE =
  /(?:^|[/_])(?:fixtures?|test-?data|snapshots?|cassettes|golden|mocks?)_*\/|\.(?:snap|jsonl|patch|diff|log)$/i
const PROSE = /\.(?:mdx?|mdc|markdown|rst|txt|adoc|org|tex)$|(?:^|\/)(?:README|NOTES|TODO)$/i
const HISTORY = /(?:^|\/)(?:\.changeset\/|change(?:log|s)\b|history\.|news\b|release[-_]?notes?\b)/i
const FOR_CONTRIBUTORS = /(?:^|\/)(?:readme|contributing|develop(?:ment|ing|ers)|hacking)[^/]*$/i
const LOCKFILE = /[.-]lock(?:\.(?:json|ya?ml)|b|file)?$|(?:^|\/)(?:go\.sum|npm-shrinkwrap\.json)$/
const MANIFEST =
  /(?:^|\/)(?:[^/]*[.-]lock(?:\.\w+|b|file)?|package\.json|go\.(?:mod|sum)|pom\.xml|Gemfile|Dockerfile[^/]*|requirements[^/]*\.txt|\.nvmrc|\.[\w-]+-versions?|[^/]+\.(?:toml|gradle(?:\.kts)?|csproj|props|gemspec))$/

/** Written for an agent to follow. */
export const isAgentFile = (path: string): boolean => AGENT_FILE.test(path)

export const isTest = (path: string): boolean => TEST.test(path) || TEST_CLASS.test(path)

export const isProse = (path: string): boolean => PROSE.test(path) && !isManifest(path)

/** Recorded or sample text: whatever it says is its content. */
export const isFixture = (path: string): boolean =>
  FIXTURE.test(path) || (isProse(path) && /(?:^|\/)(?:tests?|__tests__)\//.test(path))

/** It speaks of versions that the project has left behind. */
export const isHistory = (path: string): boolean => HISTORY.test(path)

export const isForContributors = (path: string): boolean => FOR_CONTRIBUTORS.test(path)

export const isLockfile = (path: string): boolean => LOCKFILE.test(path)

export const isManifest = (path: string): boolean => MANIFEST.test(path)

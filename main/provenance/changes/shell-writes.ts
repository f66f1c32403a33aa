/** What a command's own text shows of the files that it writes. Nothing is run or expanded. */

const WORD = String.raw`"([^"\n]{1,1024})"|'([^'\n]{1,1024})'|([^\s"'<>|&;(),]{1,1024})`
const REDIRECT = new RegExp(
  String.raw`(?:(?<![=>2-])>>?\|?|\btee(?: {1,4}-[\w-]{1,16}){0,4} ) {0,4}(?:${WORD})`,
  'g',
)
const CHANGE_OF_FOLDER = new RegExp(String.raw`\bcd {1,4}(?:${WORD})`)
/** These name their file somewhere among their arguments. */
const OTHER_WRITER =
  /\b(?:sed|perl)\b[^\n|;]{0,80} -\w{0,3}i|\.write(?:_text)?\(|(?:write|append)File|\b(?:Set|Add)-Content\b|\bOut-File\b/
const IN_PATH = String.raw`[\p{L}\d_./${process.platform === 'win32' ? ':\\\\' : ''}-]`
const FILE_NAME = new RegExp(String.raw`(?<!${IN_PATH})${IN_PATH}{1,256}\.[A-Za-z]\w{0,9}\b`, 'gu')

const wordOf = (match: RegExpMatchArray): string => match[1] ?? match[2] ?? match[3] ?? ''

/** As they are spelt, so mostly relative. Some are no files at all. */
export function targetsOf(command: string): string[] {
  const named = [
    ...[...command.matchAll(REDIRECT)].map(wordOf),
    ...(OTHER_WRITER.test(command) ? (command.match(FILE_NAME) ?? []) : []),
  ]
  return [...new Set(named)].filter((target) => !target.startsWith('/dev/'))
}

export function folderOf(command: string): string {
  const match = CHANGE_OF_FOLDER.exec(command)
  return match ? wordOf(match) : '.'
}

/** Text without what a shell's quoting adds or takes away. */
export function unquoted(text: string): string {
  return text.replace(/\\n/g, '\n').replace(/["'\\]/g, '')
}

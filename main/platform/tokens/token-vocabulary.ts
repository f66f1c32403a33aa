/** The build runs this file and keeps only its value: one string loads faster than 200,000. */
import ranks from 'gpt-tokenizer/bpeRanks/o200k_base'

const words = ranks.map((token) => (typeof token === 'string' ? token : ''))

export default {
  /** The tokens in order of rank, with nothing between them. */
  characters: words.join(''),
  /** In base64, a byte for each token: its length, or 0 for the next of `fragments`. */
  lengths: Buffer.from(words.map(({ length }) => length)).toString('base64'),
  /** The tokens whose bytes are not whole characters. */
  fragments: ranks.filter((token) => typeof token !== 'string'),
}

/** Keeps the last few values that were asked for, so that they need not be worked out again. */
export class Recent<Value> {
  readonly #values = new Map<string, Value>()
  readonly #capacity: number

  constructor(capacity: number) {
    this.#capacity = capacity
  }

  get(key: string, workOut: () => Value): Value {
    const value = this.#values.get(key) ?? workOut()
    this.#values.delete(key)
    this.#values.set(key, value)
    for (const old of [...this.#values.keys()].slice(0, -this.#capacity)) this.#values.delete(old)
    return value
  }
}

// A queue whose operations take constant time on average. The `| 0` shows the linker that an index is no name.

export class Queue<T> {
  #items: (T | undefined)[] = [];
  #head = 0;

  get size(): number {
    return this.#items.length - this.#head;
  }

  get first(): T {
    return this.#items[this.#head | 0] as T;
  }

  push(item: T): void {
    this.#items.push(item);
  }

  unshift(item: T): void {
    if (this.#head > 0) this.#items[--this.#head | 0] = item;
    else this.#items.unshift(item);
  }

  shift(): T {
    const item = this.first;
    this.#items[this.#head++ | 0] = undefined;
    if (this.#head * 2 >= this.#items.length) {
      this.#items = this.#items.slice(this.#head);
      this.#head = 0;
    }
    return item;
  }

  toArray(): T[] {
    return this.#items.slice(this.#head) as T[];
  }

  /** Empties the queue, and gives what it held. */
  drain(): T[] {
    const items = this.toArray();
    this.#items = [];
    this.#head = 0;
    return items;
  }
}

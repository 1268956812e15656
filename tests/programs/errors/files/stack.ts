export type Item<T> = { value: T };

export class Stack<T> {
  private items: Item<T>[] = [];

  pop(): Item<T> {
    const item: Item<T> | undefined = this.items.pop();
    return { value: item!.value };
  }
}

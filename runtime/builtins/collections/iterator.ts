// The iterators of Map and Set. What one yields is decided by its step function.

declare class TableIterator extends NativeIterator {
  $iteratedTable: Cell;
  /** Infinity once it has ended, so that later entries do not revive it. */
  $tableCursor: number;
}

/** @kind MapIterator */
declare class JsMapIterator extends TableIterator {
  constructor(prototype: JsObject, next: JsFunction, step: JsFunction, table: Cell, cursor: number);
}

/** @kind SetIterator */
declare class JsSetIterator extends TableIterator {
  constructor(prototype: JsObject, next: JsFunction, step: JsFunction, table: Cell, cursor: number);
}

/** @inline */
function advanceTableIterator(iterator: TableIterator): number {
  const cursor = table_next(iterator.$iteratedTable, iterator.$tableCursor);
  iterator.$tableCursor = cursor < 0 ? Infinity : cursor + 1;
  return cursor;
}

/** @inline */
const tableKeyStep = $function("", function (this: unknown): unknown {
  const cursor = advanceTableIterator(this as TableIterator);
  return cursor < 0 ? $hole : table_key((this as TableIterator).$iteratedTable, cursor);
});

/** @inline */
const mapValueStep = $function("", function (this: unknown): unknown {
  const cursor = advanceTableIterator(this as TableIterator);
  return cursor < 0 ? $hole : table_value((this as TableIterator).$iteratedTable, cursor);
});

/** @inline */
const mapEntryStep = $function("", function (this: unknown): unknown {
  const table = (this as TableIterator).$iteratedTable;
  const cursor = advanceTableIterator(this as TableIterator);
  return cursor < 0 ? $hole : [table_key(table, cursor), table_value(table, cursor)];
});

/** @inline */
const setEntryStep = $function("", function (this: unknown): unknown {
  const cursor = advanceTableIterator(this as TableIterator);
  if (cursor < 0) return $hole;
  const key = table_key((this as TableIterator).$iteratedTable, cursor);
  return [key, key];
});

/** @inline */
const mapIteratorNext = $function("next", function (this: unknown): JsObject {
  if (!(this instanceof JsMapIterator)) throwIncompatibleReceiver("Map Iterator.prototype.next", this);
  return iterResultOf($call(this.$nativeStep, this));
});

/** @inline */
const setIteratorNext = $function("next", function (this: unknown): JsObject {
  if (!(this instanceof JsSetIterator)) throwIncompatibleReceiver("Set Iterator.prototype.next", this);
  return iterResultOf($call(this.$nativeStep, this));
});

const MapIteratorPrototype = $object(IteratorPrototype);
$define(MapIteratorPrototype, { next: mapIteratorNext, [symbolToStringTag]: $readonly("Map Iterator") });

const SetIteratorPrototype = $object(IteratorPrototype);
$define(SetIteratorPrototype, { next: setIteratorNext, [symbolToStringTag]: $readonly("Set Iterator") });

/** @inline */
function createMapIterator(table: Cell, step: JsFunction): JsObject {
  return new JsMapIterator(MapIteratorPrototype, mapIteratorNext, step, table, 0);
}

/** @inline */
function createSetIterator(table: Cell, step: JsFunction): JsObject {
  return new JsSetIterator(SetIteratorPrototype, setIteratorNext, step, table, 0);
}

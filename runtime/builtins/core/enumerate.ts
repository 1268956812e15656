// Listing and copying own properties. The kernel does it at once unless user code may run on the way.

/** A new list. */
function enumerableOwnKeys(object: JsObject): string[] {
  if (hasOrdinaryProperties(object)) return object_enumerable_keys(object);
  const keys = ownKeys(object);
  const result: string[] = [];
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    if (typeof key === "string" && isOwnEnumerable(object, key)) $push(result, key);
  }
  return result;
}

/** The values, or with `withKeys` the entries. */
function enumerableOwnProperties(object: JsObject, withKeys: boolean): unknown[] {
  if (!isProxy(object)) {
    const list = withKeys ? object_entries(object) : object_values(object);
    if (!$isHole(list)) return list;
  }
  const keys = ownKeys(object);
  const result: unknown[] = [];
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    if (typeof key === "string" && isOwnEnumerable(object, key))
      $push(result, withKeys ? [key, object[key]] : object[key]);
  }
  return result;
}

function copyDataProperties(target: JsObject, source: unknown, excluded: Key[] | undefined): void {
  copyProperties(target, source, excluded, false);
}

/** Defines or, with `assign`, assigns each enumerable own property of `source`. */
function copyProperties(target: JsObject, source: unknown, excluded: Key[] | undefined, assign: boolean): void {
  if (source === undefined || source === null) return;
  const from = toObject(source);
  const done = object_copy(target, from, excluded, assign);
  if (done < 0) return;
  const keys = ownKeys(from);
  for (let index = done; index < keys.length; index++) {
    const key = keys[index];
    if ((excluded !== undefined && includesKey(excluded, key)) || !isOwnEnumerable(from, key)) continue;
    if (assign) target[key] = from[key];
    else createDataProperty(target, key, from[key]);
  }
}

function includesKey(keys: Key[], key: string | symbol): boolean {
  for (let index = 0; index < keys.length; index++) {
    if (keyToValue(keys[index]) === key) return true;
  }
  return false;
}

function forInKeys(value: unknown): string[] {
  if (value === undefined || value === null) return [];
  const object = toObject(value);
  const keys = object_for_in_keys(object);
  return $isHole(keys) ? inheritedForInKeys(object) : keys;
}

function inheritedForInKeys(object: JsObject): string[] {
  const result: string[] = [];
  const nearer: JsObject[] = [];
  let proxies: i32 = 0;
  for (let holder: JsObject | null = object; holder !== null; holder = getPrototypeOf(holder)) {
    proxies = countProxies(holder, proxies);
    const keys = enumerableOwnKeys(holder);
    for (let index = 0; index < keys.length; index++) {
      if (!isShadowed(nearer, keys[index])) $push(result, keys[index]);
    }
    $push(nearer, holder);
  }
  return result;
}

function isShadowed(nearer: JsObject[], key: string): boolean {
  for (let index = 0; index < nearer.length; index++) {
    if (hasOwnProperty(nearer[index], key)) return true;
  }
  return false;
}

/** A key that comes from a proxy is not asked for again. */
function forInHas(value: unknown, key: string): boolean {
  if (!$isObject(value)) return true;
  const answer = object_has(value, key);
  return $isHole(answer) || answer;
}

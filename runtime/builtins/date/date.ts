// `Date` and its prototype. A time value is milliseconds since 1970 in UTC, or NaN.

/**
 * One of the `DATE_…` fields of a time that is not NaN.
 * @pure
 */
declare function date_field(time: number, field: i32): i32;
/**
 * MakeDate of MakeDay and MakeTime.
 * @pure
 */
declare function date_make(
  year: number,
  month: number,
  day: number,
  hours: number,
  minutes: number,
  seconds: number,
  milliseconds: number,
): number;
/**
 * How far local time is ahead of UTC at `time`, in milliseconds.
 * @pure
 */
declare function date_local_offset(time: number, timeIsLocal: boolean): number;
/** @pure */
declare function date_parse(text: string): number;

const DATE_YEAR = 0;
const DATE_MONTH = 1;
const DATE_DAY = 2;
const DATE_HOURS = 3;
const DATE_MINUTES = 4;
const DATE_SECONDS = 5;
const DATE_MILLISECONDS = 6;
const DATE_WEEKDAY = 7;

/** @kind Date */
declare class JsDate extends Slots {
  $dateTime: number;
  constructor(prototype: JsObject | null, time: number);
}

const DatePrototype = $object(ObjectPrototype);

const DateConstructor = $constructor("Date", 7, DatePrototype, function (...values: unknown[]): unknown {
  if (new.target === undefined) return dateToString(dateNow());
  let time: number;
  if (values.length === 0) time = dateNow();
  else if (values.length === 1) time = timeClip(timeFromValue(values[0]));
  else time = timeClip(localToUtc(timeFromFields(values)));
  return new JsDate(getPrototypeFromConstructor(new.target, DatePrototype), time);
});

$define(globalObject, { Date: DateConstructor });

$define(DateConstructor, {
  now(): number {
    return dateNow();
  },
  parse(text: unknown): number {
    return timeClip(date_parse(toString(text)));
  },
  /** @length 7 */
  UTC(...values: unknown[]): number {
    return timeClip(timeFromFields(values));
  },
});

const dateToPrimitiveFunction = $function("[Symbol.toPrimitive]", function (this: unknown, hint: unknown): unknown {
  if (!$isObject(this)) throwTypeError("Date.prototype[Symbol.toPrimitive] called on a value that is no object");
  if (hint === "string" || hint === "default") return ordinaryToPrimitive(this, "string");
  if (hint === "number") return ordinaryToPrimitive(this, "number");
  throwTypeError(typeof hint === "string" ? `Invalid hint: ${hint}` : "Invalid hint");
});

$define(DatePrototype, {
  getTime(): number {
    return thisDate(this).$dateTime;
  },
  valueOf(): number {
    return thisDate(this).$dateTime;
  },
  setTime(time: unknown): number {
    const date = thisDate(this);
    const clipped = timeClip(toNumber(time));
    date.$dateTime = clipped;
    return clipped;
  },
  getTimezoneOffset(): number {
    const time = thisDate(this).$dateTime;
    return $compact((time - utcToLocal(time)) / 60000);
  },
  getFullYear(): number {
    return getDateField(this, DATE_YEAR, true);
  },
  getMonth(): number {
    return getDateField(this, DATE_MONTH, true);
  },
  getDate(): number {
    return getDateField(this, DATE_DAY, true);
  },
  getHours(): number {
    return getDateField(this, DATE_HOURS, true);
  },
  getMinutes(): number {
    return getDateField(this, DATE_MINUTES, true);
  },
  getSeconds(): number {
    return getDateField(this, DATE_SECONDS, true);
  },
  getMilliseconds(): number {
    return getDateField(this, DATE_MILLISECONDS, true);
  },
  getDay(): number {
    return getDateField(this, DATE_WEEKDAY, true);
  },
  getUTCFullYear(): number {
    return getDateField(this, DATE_YEAR, false);
  },
  getUTCMonth(): number {
    return getDateField(this, DATE_MONTH, false);
  },
  getUTCDate(): number {
    return getDateField(this, DATE_DAY, false);
  },
  getUTCHours(): number {
    return getDateField(this, DATE_HOURS, false);
  },
  getUTCMinutes(): number {
    return getDateField(this, DATE_MINUTES, false);
  },
  getUTCSeconds(): number {
    return getDateField(this, DATE_SECONDS, false);
  },
  getUTCMilliseconds(): number {
    return getDateField(this, DATE_MILLISECONDS, false);
  },
  getUTCDay(): number {
    return getDateField(this, DATE_WEEKDAY, false);
  },
  /** @length 3 */
  setFullYear(...values: unknown[]): number {
    return setDateFields(this, DATE_YEAR, values, true);
  },
  /** @length 2 */
  setMonth(...values: unknown[]): number {
    return setDateFields(this, DATE_MONTH, values, true);
  },
  /** @length 1 */
  setDate(...values: unknown[]): number {
    return setDateFields(this, DATE_DAY, values, true);
  },
  /** @length 4 */
  setHours(...values: unknown[]): number {
    return setDateFields(this, DATE_HOURS, values, true);
  },
  /** @length 3 */
  setMinutes(...values: unknown[]): number {
    return setDateFields(this, DATE_MINUTES, values, true);
  },
  /** @length 2 */
  setSeconds(...values: unknown[]): number {
    return setDateFields(this, DATE_SECONDS, values, true);
  },
  /** @length 1 */
  setMilliseconds(...values: unknown[]): number {
    return setDateFields(this, DATE_MILLISECONDS, values, true);
  },
  /** @length 3 */
  setUTCFullYear(...values: unknown[]): number {
    return setDateFields(this, DATE_YEAR, values, false);
  },
  /** @length 2 */
  setUTCMonth(...values: unknown[]): number {
    return setDateFields(this, DATE_MONTH, values, false);
  },
  /** @length 1 */
  setUTCDate(...values: unknown[]): number {
    return setDateFields(this, DATE_DAY, values, false);
  },
  /** @length 4 */
  setUTCHours(...values: unknown[]): number {
    return setDateFields(this, DATE_HOURS, values, false);
  },
  /** @length 3 */
  setUTCMinutes(...values: unknown[]): number {
    return setDateFields(this, DATE_MINUTES, values, false);
  },
  /** @length 2 */
  setUTCSeconds(...values: unknown[]): number {
    return setDateFields(this, DATE_SECONDS, values, false);
  },
  /** @length 1 */
  setUTCMilliseconds(...values: unknown[]): number {
    return setDateFields(this, DATE_MILLISECONDS, values, false);
  },
  getYear(): number {
    return getDateField(this, DATE_YEAR, true) - 1900;
  },
  setYear(year: unknown): number {
    const date = thisDate(this);
    const time = date.$dateTime;
    const fields = dateFields(time === time ? utcToLocal(time) : 0);
    fields[DATE_YEAR] = makeFullYear(toNumber(year));
    return storeDateFields(date, fields, true);
  },
  toJSON(_key: unknown): unknown {
    const object = toObject(this);
    const time = toPrimitive(object, "number");
    if (typeof time === "number" && !numberIsFinite(time)) return null;
    return $call(object.toISOString, object);
  },
  [symbolToPrimitive]: $readonly(dateToPrimitiveFunction),
});

/** @inline */
function thisDate(value: unknown): JsDate {
  if (!(value instanceof JsDate)) throwTypeError("this is not a Date object.");
  return value;
}

function dateNow(): number {
  return $math("floor", host_now());
}

function timeClip(time: number): number {
  return $math("abs", time) <= 8.64e15 ? $math("trunc", time) + 0 : NaN;
}

function utcToLocal(time: number): number {
  return time + date_local_offset(time, false);
}

function localToUtc(time: number): number {
  return time - date_local_offset(time, true);
}

function makeFullYear(year: number): number {
  const whole = $math("trunc", year);
  return whole >= 0 && whole <= 99 ? 1900 + whole : whole;
}

function timeFromValue(value: unknown): number {
  if (value instanceof JsDate) return value.$dateTime;
  const primitive = toPrimitive(value, "default");
  return typeof primitive === "string" ? date_parse(primitive) : toNumber(primitive);
}

/** From the arguments of `Date.UTC`, or of `new Date` when there are several. */
function timeFromFields(values: unknown[]): number {
  const fields: number[] = [NaN, 0, 1, 0, 0, 0, 0];
  for (let i = 0; i < values.length && i <= DATE_MILLISECONDS; i++) fields[i] = toNumber(values[i]);
  fields[DATE_YEAR] = makeFullYear(fields[DATE_YEAR]);
  return makeDate(fields);
}

function makeDate(fields: number[]): number {
  return date_make(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5], fields[6]);
}

function dateFields(time: number): number[] {
  const fields: number[] = [];
  for (let field = DATE_YEAR; field <= DATE_MILLISECONDS; field++) $push(fields, date_field(time, field));
  return fields;
}

/** @inline */
function getDateField(receiver: unknown, field: i32, local: boolean): number {
  const time = thisDate(receiver).$dateTime;
  return time === time ? date_field(local ? utcToLocal(time) : time, field) : NaN;
}

/** A setter takes the fields from `first` on, up to the day or to the milliseconds. */
function setDateFields(receiver: unknown, first: i32, values: unknown[], local: boolean): number {
  const date = thisDate(receiver);
  const time = date.$dateTime;
  const fields = dateFields(time !== time ? 0 : local ? utcToLocal(time) : time);
  const last = first <= DATE_DAY ? DATE_DAY : DATE_MILLISECONDS;
  fields[first] = NaN;
  for (let i = 0; i < values.length && first + i <= last; i++) fields[first + i] = toNumber(values[i]);
  if (time !== time && first !== DATE_YEAR) return NaN;
  return storeDateFields(date, fields, local);
}

function storeDateFields(date: JsDate, fields: number[], local: boolean): number {
  const made = makeDate(fields);
  const time = timeClip(local ? localToUtc(made) : made);
  date.$dateTime = time;
  return time;
}

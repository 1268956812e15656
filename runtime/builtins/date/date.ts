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
 * @reads
 */
declare function date_local_offset(time: number, timeIsLocal: boolean): number;
/** Takes the new value of `TZ`. */
declare function date_change_zone(name: string | undefined): void;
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
  /** The local year, month, day and weekday in 20, 4, 5 and 3 bits. */
  $localCalendar: i32;
  /** The local hours, minutes, seconds and milliseconds in 5, 6, 6 and 10 bits, or -1 until both slots are filled. */
  $localClock: i32;
  constructor(prototype: JsObject | null, time: number, calendar: 0, clock: -1);
}

const DatePrototype = $object(ObjectPrototype);

const DateConstructor = $constructor("Date", 7, DatePrototype, function (...values: unknown[]): unknown {
  if (new.target === undefined) return dateToString(dateNow());
  let time: number;
  if (values.length === 0) time = dateNow();
  else if (values.length === 1) time = timeClip(timeFromValue(values[0]));
  else time = timeClip(localToUtc(timeFromFields(values)));
  return new JsDate(getPrototypeFromConstructor(new.target, DatePrototype), time, 0, -1);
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
  /** @inline */
  getTime(): number {
    return thisDate(this).$dateTime;
  },
  valueOf(): number {
    return thisDate(this).$dateTime;
  },
  setTime(time: unknown): number {
    const date = thisDate(this);
    return storeTime(date, toNumber(time));
  },
  getTimezoneOffset(): number {
    const time = thisDate(this).$dateTime;
    return $compact((time - utcToLocal(time)) / 60000);
  },
  /** @inline */
  getFullYear(): number {
    const date = thisDate(this);
    return hasLocalFields(date) ? date.$localCalendar >> 12 : NaN;
  },
  /** @inline */
  getMonth(): number {
    const date = thisDate(this);
    return hasLocalFields(date) ? (date.$localCalendar >> 8) & 15 : NaN;
  },
  /** @inline */
  getDate(): number {
    const date = thisDate(this);
    return hasLocalFields(date) ? (date.$localCalendar >> 3) & 31 : NaN;
  },
  /** @inline */
  getHours(): number {
    const date = thisDate(this);
    return hasLocalFields(date) ? date.$localClock >> 22 : NaN;
  },
  /** @inline */
  getMinutes(): number {
    const date = thisDate(this);
    return hasLocalFields(date) ? (date.$localClock >> 16) & 63 : NaN;
  },
  /** @inline */
  getSeconds(): number {
    const date = thisDate(this);
    return hasLocalFields(date) ? (date.$localClock >> 10) & 63 : NaN;
  },
  /** @inline */
  getMilliseconds(): number {
    const date = thisDate(this);
    return hasLocalFields(date) ? date.$localClock & 1023 : NaN;
  },
  /** @inline */
  getDay(): number {
    const date = thisDate(this);
    return hasLocalFields(date) ? date.$localCalendar & 7 : NaN;
  },
  getUTCFullYear(): number {
    return getUtcField(this, DATE_YEAR);
  },
  getUTCMonth(): number {
    return getUtcField(this, DATE_MONTH);
  },
  getUTCDate(): number {
    return getUtcField(this, DATE_DAY);
  },
  getUTCHours(): number {
    return getUtcField(this, DATE_HOURS);
  },
  getUTCMinutes(): number {
    return getUtcField(this, DATE_MINUTES);
  },
  getUTCSeconds(): number {
    return getUtcField(this, DATE_SECONDS);
  },
  getUTCMilliseconds(): number {
    return getUtcField(this, DATE_MILLISECONDS);
  },
  getUTCDay(): number {
    return getUtcField(this, DATE_WEEKDAY);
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
    const date = thisDate(this);
    return hasLocalFields(date) ? (date.$localCalendar >> 12) - 1900 : NaN;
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
function getUtcField(receiver: unknown, field: i32): number {
  const time = thisDate(receiver).$dateTime;
  return time === time ? date_field(time, field) : NaN;
}

/**
 * Whether the date is valid. If so, its local slots are filled.
 * @inline
 */
function hasLocalFields(date: JsDate): boolean {
  return date.$localClock >= 0 || fillLocalFields(date);
}

function fillLocalFields(date: JsDate): boolean {
  if (date.$dateTime !== date.$dateTime) return false;
  const time = utcToLocal(date.$dateTime);
  const months = (date_field(time, DATE_YEAR) << 4) | date_field(time, DATE_MONTH);
  date.$localCalendar = (months << 8) | (date_field(time, DATE_DAY) << 3) | date_field(time, DATE_WEEKDAY);
  const minutes = (date_field(time, DATE_HOURS) << 6) | date_field(time, DATE_MINUTES);
  date.$localClock = (minutes << 16) | (date_field(time, DATE_SECONDS) << 10) | date_field(time, DATE_MILLISECONDS);
  return true;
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
  return storeTime(date, local ? localToUtc(made) : made);
}

function storeTime(date: JsDate, unclipped: number): number {
  const time = timeClip(unclipped);
  date.$dateTime = time;
  date.$localClock = -1;
  return time;
}

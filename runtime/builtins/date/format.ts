// Dates as text. The locale is American English.

/** @reads */
declare function date_zone_name(time: number): string;

const dateToUtcStringFunction = $function("toUTCString", function (this: unknown): string {
  const time = thisDate(this).$dateTime;
  if (time !== time) return "Invalid Date";
  return `${weekdayName(time)}, ${twoDigits(time, DATE_DAY)} ${monthName(time)} ${yearText(time)} ${clockText(time)} GMT`;
});

$define(DatePrototype, {
  toString(): string {
    return dateToString(thisDate(this).$dateTime);
  },
  toDateString(): string {
    const time = thisDate(this).$dateTime;
    return time === time ? calendarText(utcToLocal(time)) : "Invalid Date";
  },
  toTimeString(): string {
    const time = thisDate(this).$dateTime;
    return time === time ? zonedClockText(time) : "Invalid Date";
  },
  toISOString(): string {
    const time = thisDate(this).$dateTime;
    if (time !== time) throwRangeError("Invalid time value");
    return dateToIsoString(time);
  },
  toUTCString: dateToUtcStringFunction,
  toGMTString: dateToUtcStringFunction,
  toLocaleString(locale?: unknown, options?: unknown): string {
    const time = utcToLocal(thisDate(this).$dateTime);
    requireDefaultLocale(locale, options, "Date.prototype.toLocaleString");
    return time === time ? `${localeCalendarText(time)}, ${localeClockText(time)}` : "Invalid Date";
  },
  toLocaleDateString(locale?: unknown, options?: unknown): string {
    const time = utcToLocal(thisDate(this).$dateTime);
    requireDefaultLocale(locale, options, "Date.prototype.toLocaleDateString");
    return time === time ? localeCalendarText(time) : "Invalid Date";
  },
  toLocaleTimeString(locale?: unknown, options?: unknown): string {
    const time = utcToLocal(thisDate(this).$dateTime);
    requireDefaultLocale(locale, options, "Date.prototype.toLocaleTimeString");
    return time === time ? localeClockText(time) : "Invalid Date";
  },
});

function dateToString(time: number): string {
  return time === time ? `${calendarText(utcToLocal(time))} ${zonedClockText(time)}` : "Invalid Date";
}

function dateToIsoString(time: number): string {
  const year = date_field(time, DATE_YEAR);
  const head = year < 0 ? `-${zeroPadded(-year, 6)}` : year > 9999 ? `+${zeroPadded(year, 6)}` : zeroPadded(year, 4);
  const month = zeroPadded(date_field(time, DATE_MONTH) + 1, 2);
  const milliseconds = zeroPadded(date_field(time, DATE_MILLISECONDS), 3);
  return `${head}-${month}-${twoDigits(time, DATE_DAY)}T${clockText(time)}.${milliseconds}Z`;
}

function calendarText(time: number): string {
  return `${weekdayName(time)} ${monthName(time)} ${twoDigits(time, DATE_DAY)} ${yearText(time)}`;
}

function clockText(time: number): string {
  return `${twoDigits(time, DATE_HOURS)}:${twoDigits(time, DATE_MINUTES)}:${twoDigits(time, DATE_SECONDS)}`;
}

function zonedClockText(time: number): string {
  const offset = date_local_offset(time, false);
  const distance = $math("abs", offset);
  const zone = `GMT${offset < 0 ? "-" : "+"}${twoDigits(distance, DATE_HOURS)}${twoDigits(distance, DATE_MINUTES)}`;
  return `${clockText(time + offset)} ${zone} (${date_zone_name(time)})`;
}

function localeCalendarText(time: number): string {
  const year = date_field(time, DATE_YEAR);
  return `${date_field(time, DATE_MONTH) + 1}/${date_field(time, DATE_DAY)}/${year > 0 ? year : 1 - year}`;
}

function localeClockText(time: number): string {
  const hours = date_field(time, DATE_HOURS);
  const rest = `${twoDigits(time, DATE_MINUTES)}:${twoDigits(time, DATE_SECONDS)}`;
  return `${((hours + 11) % 12) + 1}:${rest} ${hours < 12 ? "AM" : "PM"}`;
}

function yearText(time: number): string {
  const year = date_field(time, DATE_YEAR);
  return year < 0 ? `-${zeroPadded(-year, 4)}` : zeroPadded(year, 4);
}

function weekdayName(time: number): string {
  const names: string[] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
  return names[date_field(time, DATE_WEEKDAY)];
}

function monthName(time: number): string {
  const names: string[] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
  return names[date_field(time, DATE_MONTH)];
}

function twoDigits(time: number, field: i32): string {
  return zeroPadded(date_field(time, field), 2);
}

function zeroPadded(value: number, width: i32): string {
  let text = numberToString(value);
  while (text.length < width) text = `0${text}`;
  return text;
}

// The calendar, the setters and the ways of writing a date. The time zone is UTC.
const attempt = (action) => {
  try {
    return action();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
};
const fields = ["FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"];
for (const time of [0, -1, 951782400000, 1709251199999, -62198755200000, 253402300800000, 8.64e15, -8.64e15, NaN]) {
  const date = new Date(time);
  console.log([...fields, "Day"].map((name) => date["get" + name]() + "/" + date["getUTC" + name]()).join(" "));
  console.log(
    String(date),
    "|",
    date.toUTCString(),
    "|",
    attempt(() => date.toISOString()),
    date.toJSON(),
  );
  console.log(date.toDateString(), "|", date.toTimeString(), "|", date.toLocaleString(), date.getTimezoneOffset());
}
console.log(
  Date.UTC(),
  Date.UTC(2020),
  Date.UTC(99, 12, 0),
  Date.UTC(2020, -1, 1.9, 25, -1),
  Date.UTC(1e9),
  Date.UTC(0, 0, 1 / 0),
);
console.log(
  new Date(2020, 1, 30),
  new Date(8.64e15 + 1),
  new Date(-0.5).getTime(),
  new Date(new Date(5)),
  new Date(null),
);
for (const name of fields) {
  const set = (time, ...values) => new Date(time)["set" + name](...values);
  console.log(name, set(1e12, 13), set(1e12, 1, 2, 3, 4, 5), set(1e12), set(1e12, 1, undefined), set(NaN, 1));
}
const date = new Date(0);
console.log(
  date.setYear(99),
  date.getYear(),
  date.setTime("5"),
  date.setUTCHours({ valueOf: () => (date.setTime(NaN), 1) }),
);
console.log(
  date + 1,
  date - 1,
  date[Symbol.toPrimitive]("number"),
  attempt(() => date[Symbol.toPrimitive]("x")),
);
console.log(
  attempt(() => Date.prototype.getTime()),
  Date.prototype.toJSON.call({ toISOString: () => "own" }),
);
console.log(typeof Date(), Number.isInteger(Date.now()), Math.abs(new Date() - Date.now()) < 60000, Date.length);
console.log(new (class Later extends Date {})(7).getTime(), date.toGMTString === date.toUTCString);

const moment = require("moment");
require("moment/locale/fr");
moment.locale("en");

const start = moment.utc("2024-02-29T23:59:58+02:00");
for (const locale of ["en", "fr"]) {
  const local = start.clone().locale(locale);
  console.log(local.format("LLLL [week] wo Qo DDDo"), local.from("2023-11-01T00:00Z"), local.calendar(start.clone().add(3, "days")));
}
for (const text of ["2021-W05-3", "20130208T080910,123", "Tue, 01 Nov 2016 01:23:45 GMT", "2023-02-30"]) {
  console.log(text, moment.utc(text).toISOString());
}
console.log(moment.utc("12-25-95 4pm", ["YYYY/MM/DD", "MM-DD-YY ha"]).format(), moment.parseZone("2020-01-01T00:00-07:30").utcOffset());
console.log(moment.duration({ months: 14, hours: 50 }).humanize(), moment.duration(1e10).toJSON(), start.toObject());
console.log(moment.locale("no-such-locale"), start.clone().startOf("isoWeek").subtract(1, "quarter").unix());

const dayjs = require("dayjs");
dayjs.extend(require("dayjs/plugin/utc"));
dayjs.extend(require("dayjs/plugin/duration"));
dayjs.extend(require("dayjs/plugin/relativeTime"));
dayjs.extend(require("dayjs/plugin/customParseFormat"));
dayjs.extend(require("dayjs/plugin/isoWeek"));
require("dayjs/locale/de");

const start = dayjs.utc("2024-01-31T10:20:30.456Z");
for (const unit of ["day", "week", "month", "year"]) {
  const later = start.add(13, unit);
  console.log(later.format("ddd, D MMM YYYY h:mm:ss.SSS A"), later.isoWeek(), later.from(start), later.endOf(unit).toISOString());
}
console.log(start.locale("de").format("dddd, D. MMMM"), start.utcOffset(330).format(), start.diff("2020-02-29T00:00Z", "month", true));
console.log(dayjs.utc("29/02/2023", "DD/MM/YYYY", true).isValid(), dayjs.utc("3 March 99", "D MMMM YY").toJSON());
console.log(dayjs.duration("P1Y2M3DT4H").asHours(), dayjs.duration(98765432).toISOString(), `${start}`);

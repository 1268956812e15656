import { addBusinessDays, differenceInCalendarWeeks, eachMonthOfInterval, format, formatDistance } from "date-fns";
import { formatDuration, intervalToDuration, isValid, parse, parseISO } from "date-fns";
import { ja } from "date-fns/locale/ja";

const start = parseISO("2024-01-31T10:20:30");
const end = parse("March 3rd 2025, 4:05 PM", "MMMM do yyyy, h:mm a", start);
console.log(format(end, "PPPPp"), format(end, "PPPP", { locale: ja }), format(addBusinessDays(start, 23), "RRRR-'W'II-i QQQ"));
console.log(eachMonthOfInterval({ start, end }).map((month) => format(month, "LLL yy")).join());
console.log(formatDistance(start, end, { addSuffix: true }), formatDuration(intervalToDuration({ start, end })));
console.log(differenceInCalendarWeeks(end, start), isValid(parseISO("2023-02-29")));
try {
  format(new Date(NaN), "y");
} catch (error) {
  console.log(`${error}`);
}

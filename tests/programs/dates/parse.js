// The standard format, and the loose ones that Node takes too. The time zone is UTC.
const texts = `2020|2020-03|2020-03-15|2020-03-15T10:20|2020-03-15T10:20:30.5Z|2020-03-15T10:20:30.123456+01:30
2020-03-15T10:20-0530|2020-03-15T24:00|2020-03-15T24:01|2020-02-30|2020-13-01|2020-03-32|2020-03-15T10|2020-03-15T10:20 
+275760-09-13T00:00:00Z|+275760-09-13T00:00:00.001Z|-000001-01-01|-000000-01-01T00:00Z|0001-01-01|2020-03-15 10:20:30
2020-3-5|2020/03/15|3/15/2020|15/3/2020|3/15/49|3/15/50|March 15, 2020|15 Mar 2020 10:20 PM|Mar 15 2020 12:00 am EST
Sun, 15 Mar 2020 10:20:30 GMT|Sun Mar 15 2020 10:20:30 GMT+0100 (Central (European) Time)|15-Mar-2020|Mar 2020|Mar 15
Mar 15 2020 13:00 PM|Mar 15 2020 10:20:30.25 UTC-3|Mar 15 2020 10:20 +05:30|Mar 15 2020 soon|1 2 3 4||soon|5`;
for (const text of texts.split(/[|\n]/)) console.log(text, "=>", Date.parse(text));
for (let time = -2e12; time < 8e15; time = Math.abs(time) * 3 + 1000) {
  const date = new Date(time);
  console.log([date.toString(), date.toUTCString(), date.toISOString()].map((text) => Date.parse(text) - time).join());
}

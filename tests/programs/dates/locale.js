// The en-US forms of numbers, dates and arrays.
const date = new Date(2024, 1, 9, 0, 5, 7);
for (const value of [1234567.8915, -0, 0.0005, 1e21, NaN, -12345678901234567890n, date, [1000, null, [date]]]) {
  console.log(value.toLocaleString(), value.toLocaleString("en-US"));
}
console.log(date.toLocaleDateString(), date.toLocaleTimeString(), Float64Array.of(1e4, 0.5).toLocaleString());

// A program that prints only primitives, and so links no inspector.
console.log("one string, with %d and %%");
console.log();
console.log(-0);
console.log(1, "two", true, null, undefined, 1.5, 10n, Symbol("s"));
console.log("%s|%d|%i|%f|%j|%o|%O|%c|%%|%x|%", "a", "0x10", "12.5px", "1.5e1x", 'q"', "it's", 1, "color: red", "rest");
console.log("%s %s %%", 1);
for (const letter of "sdifjo") console.log(`%${letter} `.repeat(6), -0, null, undefined, true, Symbol("s"), "");
console.log("%s %d %i %f", 5n, 5n, 5n, 5n);
console.error("not on standard output", 1);

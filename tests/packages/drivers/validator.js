import validator from "validator";

const samples = [
  "ada@example.com", "\"a b\"@example.org", "δοκιμή@παράδειγμα.δοκιμή", "https://example.com:8080/a?b=c#d", "2001:db8::1",
  "192.0.2.1", "4111 1111 1111 1111", "DE89370400440532013000", "978-0-306-40615-7", "2024-02-29T12:00:00Z", "#ff00aa",
  "9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d", "+447911123456", "$1,234.50", "aGVsbG8=", '{"a":1}', "-1.5e3", "Str0ng!pass", "",
];
const checks = ["Email", "URL", "IP", "CreditCard", "IBAN", "ISBN", "ISO8601", "HexColor", "UUID", "MobilePhone", "Currency",
  "Base64", "JSON", "Float", "StrongPassword", "Multibyte", "Slug", "FQDN", "Date"];
for (const sample of samples) console.log(sample, checks.filter((check) => validator[`is${check}`](sample)).join());
console.log(validator.normalizeEmail("A.da+x@GoogleMail.com"), validator.escape("<a href='/'>"), validator.blacklist("a-b_c", "\\-_"));
console.log(validator.isAlpha("Größe", "de-DE"), validator.isLength("😀😀", { max: 2 }), validator.isPostalCode("SW1A 1AA", "any"));

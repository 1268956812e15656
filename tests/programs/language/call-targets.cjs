// Sloppy code may assign to a call. The call is made, and then the assignment throws.
const f = (label) => console.log("called", label);
const attempts = [
  () => (f(1) = f("never")),
  () => (f(2) += 1),
  () => f(3)++,
  () => --(f(4)),
  () => { for (f(5) in { key: 1 }); },
  () => { for (f(6) of []); },
];
for (const attempt of attempts) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name, String(attempt));
  }
}
for (const attempt of [() => eval("[f()] = []"), () => eval("f() ||= 1"), () => eval("new f() = 1"), () => eval("f?.() = 1")]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name);
  }
}

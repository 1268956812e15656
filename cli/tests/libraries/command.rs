//! The options for libraries and components, and their errors.

use crate::folder::Folder;

const API: &str = r#"export function greetAll(names: string[], end = "!"): string {
  if (names.length === 0) throw new RangeError("nobody");
  return names.join("+") + end;
}"#;

#[test]
fn invokes_source_modules_and_components() {
    let folder = Folder::with(&[("api.ts", API)]);
    folder.succeeds("build -O0 --lib api.ts");
    folder.succeeds("build -O0 --lib --component api.ts -o component.wasm");
    for file in ["api.ts -O0", "api.wasm", "component.wasm"] {
        assert_eq!(folder.succeeds(&format!(r#"run {file} --invoke greetAll(["a","b"])"#)), "\"a+b!\"\n");
    }
    folder.fails("run -O0 api.ts --invoke greet-all([])", "Uncaught RangeError: nobody\n    at greetAll (api.ts:2:33)");
    let silent = folder.aotc("run api.wasm --invoke greet-all([])");
    assert!(silent.code != Some(0) && silent.stderr.contains("uncaught JavaScript exception"), "{silent:?}");
    folder.fails("run api.wasm --invoke greet()", "no exported function is named `greet`\nnote: choose from greet-all");
    folder.fails("run api.wasm --invoke greet-all(1)", "cannot read the arguments of `greet-all(names, end)`");
    folder.fails("run api.wasm", "this is a library");
    folder.fails("run component.wasm", "this is a library");
    assert!(
        folder.succeeds("build --lib api.ts --emit wit").contains("func(names: list<string>, end: option<string>)")
    );
}

#[test]
fn runs_a_command_as_a_component() {
    // The heap grows after the adapter has taken its memory.
    let source = "console.log(process.argv[2], process.env.A); console.log('x'.repeat(1 << 24).lastIndexOf('x'));
        process.exitCode = process.argv.length - 3;";
    let folder = Folder::with(&[("main.js", source)]);
    folder.succeeds("build -O0 --component main.js");
    assert_eq!(folder.read("main.wasm")[4..8], [0x0D, 0, 1, 0]);
    assert_eq!(folder.succeeds("run main.wasm --env A=b -- first"), "first b\n16777215\n");
    assert_eq!(folder.aotc("run main.wasm -- first second").code, Some(1));
}

#[test]
fn has_named_exports_as_javy_does() {
    let folder = Folder::with(&[
        ("package.json", r#"{"type": "commonjs"}"#),
        ("a.wit", "package a:b; world one { export foo-bar: func(); export default: func(); } world two {}"),
        (
            "a.js",
            "console.log('top'); export function fooBar() { console.log('foo'); return 1; } export default () => {};",
        ),
    ]);
    folder.fails("build a.js --wit a.wit", "choose a world with `--world`: one, two");
    folder.fails("build a.js --wit a.wit --world one -o a.wit", "it is a source file");
    folder.succeeds("build -O0 a.js --wit a.wit --world one");
    assert_eq!(folder.succeeds("run a.wasm"), "top\n");
    assert_eq!(folder.succeeds("run a.wasm --invoke foo-bar()"), "top\nfoo\n");
    let counted = folder.aotc("run a.wasm --stats --invoke default");
    assert!(counted.stdout == "top\n" && counted.stderr.contains("\"fuel\""), "{counted:?}");
}

#[test]
fn refuses_a_signature_that_cannot_cross_at_its_line() {
    let types = "interface Tree { children: Tree[] } class C {} type A = B; type B = A; type G<T> = G<T[]>;";
    for (function, reason) in [
        ("function f(x): void {}", "this parameter has no type"),
        ("function f() { return 1; }", "its result has no type"),
        ("function f(x: any): void {}", "`any` cannot cross"),
        ("function f(x: () => void): void {}", "`() => void` cannot cross"),
        ("function f(x: number | string): void {}", "is a union"),
        ("function f(x: Map<string, number>): void {}", "`Map<string, number>` is neither declared here"),
        ("function f(x: { [key: string]: number }): void {}", "is not a field"),
        ("function f(x: {}): void {}", "has no fields"),
        ("function f(x: Tree): void {}", "`Tree` contains itself"),
        ("function f(x: A): void {}", "contains itself"),
        ("function f(x: G<number>): void {}", "contains itself"),
        ("function f(x: C): void {}", "is a class"),
        ("function f(x: { a_b: number; aB: number }): void {}", "`a_b` and `aB` would both be `a-b`"),
        ("function f(x: { 'a\"); //': number }): void {}", "has no form in WIT"),
        ("function f<T>(x: T): void {}", "type parameters"),
        ("function f(...x: number[]): void {}", "rest parameter"),
        ("function* f(): void {}", "generator"),
        ("function memory(): void {}", "exports its memory"),
    ] {
        let folder = Folder::with(&[("api.ts", &format!("{types}\nexport {function}"))]);
        let errors = folder.fails("build --lib api.ts", reason).stderr;
        assert!(errors.starts_with("error: cannot export `") && errors.contains("--> api.ts:2:"), "{errors}");
    }
    let doubling: String = (1..60).map(|n| format!("type T{n} = [T{0}, T{0}];\n", n - 1)).collect();
    let source = format!("type T0 = number;\n{doubling}export function f(x: T59): void {{}}");
    Folder::with(&[("api.ts", &source)]).fails("build --lib api.ts", "is too large");
    let folder = Folder::with(&[("api.ts", "export const f = make();")]);
    assert!(folder.fails("build --lib api.ts", "must export a function").stderr.contains("leaves out `f`"));
}

#[test]
fn refuses_what_it_cannot_bind() {
    let wit = "package a:b; interface files { resource file; }
        world gives { export files; } world takes { import files; } world plain { export run-it: func(); }";
    let folder =
        Folder::with(&[("a.wit", wit), ("bad.wit", "package a:b;\nworld {"), ("a.js", "\nimport 'a:b/files';")]);
    folder.fails("build a.js --wit a.wit --world gives", "cannot export `a:b/files`: it uses resources");
    assert!(folder.fails("build a.js --wit a.wit --world takes", "it uses resources").stderr.contains("a.js:2:"));
    folder.fails("build a.js --wit a.wit --world plain", "does not export `runIt`");
    folder.fails("build a.js --wit a.wit --world other", "`other`");
    folder.fails("build a.js --wit bad.wit", "bad.wit:2:");
    folder.fails("build a.js --wit missing.wit", "missing.wit");
    for line in ["build --lib", "build --component", "build --wit a.wit", "run --invoke f()"] {
        folder.fails(&format!("{line} a.js --target x86_64"), "is for `--target wasm`");
    }
}

// The exports of `kernel/src/regexp`. Those that search change the kernel's record of the latest match, and so have
// no tag.

/** @pure */
declare function inline_regexp_flags(program: Cell): i32;
/** @reads */
declare function inline_regexp_is_plain(object: JsObject): boolean;
declare function inline_regexp_add_last_index(regexp: JsRegExp): boolean;
declare function regexp_note_layout(regexp: JsRegExp): void;

/** @pure */
declare function regexp_parse_flags(flags: string): i32;
/** @reads */
declare function regexp_compile(source: string, flags: i32, stackRoom: i32): Cell | string | Hole;
/** @pure */
declare function regexp_escape_source(source: string): string | Hole;
/** @pure */
declare function regexp_escape(text: string): string | Hole;

declare function regexp_search(program: Cell, subject: string, start: i32): i32;
declare function regexp_match_all(program: Cell, subject: string): string[] | null | Hole;
declare function regexp_replace(program: Cell, template: string): string | Hole;
declare function regexp_replacer_arguments(program: Cell): unknown[] | Hole;
declare function regexp_split(program: Cell, subject: string, limit: u32): unknown[] | Hole;

/** @reads */
declare function regexp_bound(index: i32): i32;
/** @reads */
declare function regexp_capture_count(): i32;
/** @reads */
declare function regexp_capture(group: i32): string | undefined;
/** @reads */
declare function regexp_result(program: Cell): JsObject;
/** @reads */
declare function regexp_subject(): string;
/** @reads */
declare function regexp_input(): string;
declare function regexp_set_input(input: string): void;

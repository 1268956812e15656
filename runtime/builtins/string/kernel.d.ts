// The exports of `kernel/src/text`. The hole says that the result would be too long.

/** @pure */
declare function text_slice(text: string, start: i32, end: i32): string;
/** @pure */
declare function inline_text_from_unit(unit: i32): string;
/** @reads */
declare function text_from_code_points(points: i32[]): string | Hole;
/** @pure */
declare function text_trim(text: string, atStart: boolean, atEnd: boolean): string;
/** @pure */
declare function text_fill(pattern: string, length: number): string | Hole;
/** @pure */
declare function text_is_well_formed(text: string): boolean;
/** @pure */
declare function text_to_well_formed(text: string): string;
/** @pure */
declare function text_index_of(text: string, part: string, from: i32): i32;
/** @pure */
declare function text_last_index_of(text: string, part: string, from: i32): i32;
/** @pure */
declare function text_has_at(text: string, part: string, at: i32): boolean;
/** @reads */
declare function text_split(text: string, separator: string, limit: u32): string[];
/** @pure */
declare function text_replace(text: string, part: string, template: string, all: boolean): string | Hole;
/** @reads */
declare function text_template_names(template: string): string[];
/** @reads */
declare function text_substitute(
  template: string,
  subject: string,
  position: i32,
  captures: unknown[],
  named: unknown[] | undefined,
): string | Hole;
/** @pure */
declare function text_to_lower_case(text: string): string | Hole;
/** @pure */
declare function text_to_upper_case(text: string): string | Hole;
/** @pure */
declare function text_normalize(text: string, compose: boolean, compatibility: boolean): string | Hole;
/** @pure */
declare function text_collate(left: string, right: string): i32;
/** @pure */
declare function text_encode_uri(text: string, keepReserved: boolean): string | Hole | undefined;
/** @pure */
declare function text_decode_uri(text: string, keepReserved: boolean): string | undefined;
/** @pure */
declare function text_escape(text: string): string | Hole;
/** @pure */
declare function text_unescape(text: string): string;

// The legacy static properties of `RegExp`, which describe the latest successful match of any pattern.

$define(RegExpConstructor, {
  get input(): string {
    return regexp_input();
  },
  set input(value: unknown) {
    regexp_set_input(toString(value));
  },
  get $_(): string {
    return regexp_input();
  },
  set $_(value: unknown) {
    regexp_set_input(toString(value));
  },
  get lastMatch(): string {
    return latestCapture(0);
  },
  get "$&"(): string {
    return latestCapture(0);
  },
  get lastParen(): string {
    return latestLastCapture();
  },
  get "$+"(): string {
    return latestLastCapture();
  },
  get leftContext(): string {
    return latestLeftContext();
  },
  get "$`"(): string {
    return latestLeftContext();
  },
  get rightContext(): string {
    return latestRightContext();
  },
  get "$'"(): string {
    return latestRightContext();
  },
  get $1(): string {
    return latestCapture(1);
  },
  get $2(): string {
    return latestCapture(2);
  },
  get $3(): string {
    return latestCapture(3);
  },
  get $4(): string {
    return latestCapture(4);
  },
  get $5(): string {
    return latestCapture(5);
  },
  get $6(): string {
    return latestCapture(6);
  },
  get $7(): string {
    return latestCapture(7);
  },
  get $8(): string {
    return latestCapture(8);
  },
  get $9(): string {
    return latestCapture(9);
  },
});

function latestCapture(group: i32): string {
  return regexp_capture(group) ?? "";
}

function latestLastCapture(): string {
  const count = regexp_capture_count();
  return count > 1 ? latestCapture((count - 1) | 0) : "";
}

function latestLeftContext(): string {
  return text_slice(regexp_subject(), 0, regexp_bound(0));
}

function latestRightContext(): string {
  const subject = regexp_subject();
  return text_slice(subject, regexp_bound(1), subject.length);
}

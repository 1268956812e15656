//! Comparing output with what is expected of it.

const SHOWN_CHARACTERS: usize = 400;

/// A description of the first line on which they differ, if there is one.
pub fn first_difference(expected: &[u8], actual: &[u8]) -> Option<String> {
    if expected == actual {
        return None;
    }
    let shared = expected.iter().zip(actual).take_while(|(left, right)| left == right).count();
    let start = expected[..shared].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let number = expected[..start].iter().filter(|&&byte| byte == b'\n').count() + 1;
    // A long line is shown from shortly before the difference.
    let start = start.max(shared.saturating_sub(SHOWN_CHARACTERS / 2));
    let show = |text: &[u8]| match text[start..].split_inclusive(|&byte| byte == b'\n').next() {
        Some(line) => format!("{:?}", String::from_utf8_lossy(line).chars().take(SHOWN_CHARACTERS).collect::<String>()),
        None => "the end".to_string(),
    };
    Some(format!("line {number} differs\n  expected: {}\n    actual: {}", show(expected), show(actual)))
}

/// Fails with the [`first_difference`].
pub fn expect_same(expected: &[u8], actual: &[u8]) -> anyhow::Result<()> {
    first_difference(expected, actual).map_or(Ok(()), |difference| Err(anyhow::anyhow!(difference)))
}

/// Holds `output` to the directives in `test`, taking any run of blanks for one space.
///
/// Each `; check: TEXT` must be part of a line after the one that matched the check before. A `; check-not: TEXT`
/// must be part of no line between the matches of the checks around it.
pub fn check_lines(test: &str, output: &str) -> Result<(), String> {
    let squeeze = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: Vec<String> = output.lines().map(squeeze).collect();
    let refuse = |banned: &[String], lines: &[String]| match banned
        .iter()
        .find(|text| lines.iter().any(|line| line.contains(*text)))
    {
        Some(text) => Err(format!("found `{text}`")),
        None => Ok(()),
    };
    let (mut rest, mut banned, mut count) = (&lines[..], Vec::new(), 0);
    for directive in test.lines().filter_map(|line| line.trim().strip_prefix("; check")) {
        match directive.split_once(':').map(|(kind, text)| (kind, squeeze(text))) {
            Some(("-not", text)) if !text.is_empty() => banned.push(text),
            Some(("", text)) if !text.is_empty() => {
                let index =
                    rest.iter().position(|line| line.contains(&text)).ok_or(format!("did not find `{text}`"))?;
                refuse(&std::mem::take(&mut banned), &rest[..index])?;
                rest = &rest[index + 1..];
            }
            _ => return Err(format!("`; check{directive}` is no directive")),
        }
        count += 1;
    }
    if count == 0 { Err("there are no checks".to_string()) } else { refuse(&banned, rest) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_names_its_line() {
        assert_eq!(first_difference(b"a\nb\n", b"a\nb\n"), None);
        let report = first_difference(b"a\nb\n", b"a\n").unwrap();
        assert_eq!(report, "line 2 differs\n  expected: \"b\\n\"\n    actual: the end");
        assert!(first_difference(b"a\n", b"a").is_some());
    }

    #[test]
    fn checks_match_in_order() {
        assert!(check_lines("; check: v1  =\n; check: return", "  v1 = f\n  return v1").is_ok());
        assert!(check_lines("; check: return\n; check: v1 =", "  v1 = f\n  return v1").is_err());
    }

    #[test]
    fn a_ban_holds_between_its_neighbours() {
        let test = "; check: a\n; check-not: x\n; check: b";
        assert!(check_lines(test, "x\na\nb\nx").is_ok());
        assert!(check_lines(test, "a\nx\nb").is_err());
        assert!(check_lines("; check: a\n; check-not: x", "a\nx").is_err());
    }

    #[test]
    fn a_test_must_check_something() {
        assert!(check_lines("; pass: dce", "a").is_err());
        assert!(check_lines("; check-next: a", "a").is_err());
    }
}

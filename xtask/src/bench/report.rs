//! The results, as Markdown tables.

use super::Measurement;
use super::contender::BASELINE;
use super::workload::Workload;

/// A measurement for each contender that was right.
type Row<'a> = (&'a Workload, Vec<Option<Measurement>>);

struct Figure {
    title: &'static str,
    read: fn(&Measurement) -> f64,
    decimals: usize,
    /// Node's size and build time are only those of a bundle, so ratios to them would say nothing.
    relative: bool,
}

const FIGURES: [Figure; 4] = [
    Figure { title: "Time (s)", read: |it| it.best.time.as_secs_f64(), decimals: 3, relative: true },
    Figure { title: "Memory (MB)", read: |it| it.best.peak_bytes as f64 / 1e6, decimals: 1, relative: true },
    Figure { title: "Size (KB)", read: |it| it.built.bytes as f64 / 1e3, decimals: 0, relative: false },
    Figure { title: "Build time (s)", read: |it| it.built.time.as_secs_f64(), decimals: 2, relative: false },
];

pub fn tables(contenders: &[String], rows: &[Row]) -> String {
    FIGURES.iter().map(|figure| table(figure, contenders, rows) + "\n").collect()
}

fn table(figure: &Figure, contenders: &[String], rows: &[Row]) -> String {
    let baseline = contenders.iter().position(|name| name == BASELINE).filter(|_| figure.relative);
    let value = |row: &Row, column: usize| row.1[column].as_ref().map(figure.read);
    let ratio = |row: &Row, column: usize| Some(value(row, column)? / value(row, baseline?)?);
    let line = |label: &str, cell: &dyn Fn(usize) -> String| -> Vec<String> {
        std::iter::once(label.to_string()).chain((0..contenders.len()).map(cell)).collect()
    };
    let mut lines = vec![line(figure.title, &|column| contenders[column].clone())];
    for row in rows {
        lines.push(line(&row.0.name, &|column| match (value(row, column), ratio(row, column)) {
            (None, _) => "failed".to_string(),
            (Some(value), Some(ratio)) if Some(column) != baseline => {
                format!("{value:.*} ({ratio:.2}x)", figure.decimals)
            }
            (Some(value), _) => format!("{value:.*}", figure.decimals),
        }));
    }
    for (label, libraries) in [("kernels, geometric mean", false), ("libraries, geometric mean", true)] {
        let group: Vec<&Row> = rows.iter().filter(|row| row.0.is_library == libraries).collect();
        let read = |row: &Row, column| if baseline.is_some() { ratio(row, column) } else { value(row, column) };
        let format =
            |mean| if baseline.is_some() { format!("{mean:.2}x") } else { format!("{mean:.*}", figure.decimals) };
        if !group.is_empty() {
            let figures = |column| group.iter().filter_map(|row| read(row, column)).collect::<Vec<_>>();
            lines.push(line(label, &|column| geometric_mean(&figures(column), group.len(), &format)));
        }
    }
    markdown(&lines)
}

fn geometric_mean(figures: &[f64], wanted: usize, format: &dyn Fn(f64) -> String) -> String {
    let mean = format((figures.iter().map(|figure| figure.ln()).sum::<f64>() / figures.len() as f64).exp());
    match figures.len() {
        0 => "none".to_string(),
        count if count == wanted => mean,
        count => format!("{mean} ({count} of {wanted})"),
    }
}

/// The first line is the heading. All columns but the first are aligned to the right.
fn markdown(lines: &[Vec<String>]) -> String {
    let width = |column: usize| lines.iter().map(|line| line[column].len()).max().unwrap_or(0);
    let rule: Vec<String> =
        (0..lines[0].len()).map(|column| "-".repeat(width(column) - 1) + if column == 0 { "-" } else { ":" }).collect();
    let pad = |(column, cell): (usize, &String)| match column {
        0 => format!("| {cell:<0$} |", width(column)),
        _ => format!(" {cell:>0$} |", width(column)),
    };
    let all = [&lines[0], &rule].into_iter().chain(&lines[1..]);
    all.map(|line| line.iter().enumerate().map(pad).collect::<String>() + "\n").collect()
}

#[test]
fn a_mean_says_what_it_leaves_out() {
    let format = |mean| format!("{mean:.2}x");
    assert_eq!(geometric_mean(&[0.5, 8.0], 2, &format), "2.00x");
    assert_eq!(geometric_mean(&[3.0], 2, &format), "3.00x (1 of 2)");
    assert_eq!(geometric_mean(&[], 2, &format), "none");
}

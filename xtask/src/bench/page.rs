//! Writes the measured part of the performance page, from the JSON of `sumprod bench`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::Value;

const BEGIN: &str = "<!-- `cargo xtask bench` writes from here -->\n";
const END: &str = "<!-- to here -->";

/// `old` with new figures between its markers.
pub fn rewrite(
    old: &str,
    cargo_version: &str,
    headlines: &[Value],
    growing: &[(&str, Value)],
    in_process: &str,
) -> Result<String> {
    let (before, rest) = old.split_once(BEGIN).context("the page lacks its opening marker")?;
    let (_, after) = rest.split_once(END).context("the page lacks its closing marker")?;
    let machine = &headlines.first().context("nothing was measured")?["machine"];
    let cpu = machine["cpu"].as_str().unwrap_or(text(&machine["arch"]));
    let (cores, os) = (&machine["cores"], text(&machine["os"]));
    let rust = cargo_version.split(' ').nth(1).unwrap_or("?");

    let mut parts =
        vec![format!("Measured on {cores} cores of {cpu}, under {os}, with Rust {rust}.\n")];
    parts.push("## Beside the baselines\n".to_owned());
    parts.extend(headlines.iter().map(|record| markdown(&rows("Input", record, true))));
    parts.push("## Over growing sizes\n".to_owned());
    for (title, record) in growing {
        let mut rows = rows(title, record, false);
        let exponents = items(&record["programs"]).map(|program| program["exponent"].as_f64());
        let exponents = exponents.map(|k| k.map(|k| format!("**{k:.1}**")).unwrap_or_default());
        rows.push(["**Exponent**".to_owned()].into_iter().chain(exponents).collect());
        parts.push(markdown(&rows));
    }
    parts.push("## Whole ranges and puzzles\n".to_owned());
    parts.push(markdown(&criterion_rows(in_process)?));
    Ok(format!("{before}{BEGIN}\n{}\n{END}{after}", parts.join("\n")))
}

/// The items of a JSON array.
pub fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A heading with the programs, and a row for each input. A ratio is to the first program.
fn rows(title: &str, record: &Value, with_ratios: bool) -> Vec<Vec<String>> {
    let programs = Vec::from_iter(items(&record["programs"]));
    let mut by_size = BTreeMap::new();
    for (column, program) in programs.iter().enumerate() {
        for result in items(&program["results"]) {
            let first = programs[0]["results"][0]["seconds"].as_f64();
            let mut blank = vec![String::new(); 1 + programs.len()];
            blank[0] = format!("`{}`", text(&result["input"]));
            let row = by_size.entry(result["size"].as_u64()).or_insert(blank);
            row[1 + column] = cell(result, first.filter(|_| with_ratios && column > 0));
        }
    }
    let names =
        programs.iter().map(|p| format!("`{}`", text(&p["name"]).replace(['|', '`', '\n'], " ")));
    let heading = [title.to_owned()].into_iter().chain(names).collect();
    [heading].into_iter().chain(by_size.into_values()).collect()
}

fn cell(result: &Value, base_seconds: Option<f64>) -> String {
    let Some(seconds) = result["seconds"].as_f64() else { return text(&result["verdict"]).into() };
    let mut cell = time(seconds);
    cell.extend(base_seconds.map(|base| format!(" ({:.0}×)", seconds / base)));
    cell.extend(result["bytes"].as_f64().map(|bytes| format!(", {:.0} MB", bytes / 1e6)));
    cell + if result["verdict"] == "unchecked" { " †" } else { "" }
}

/// Reads lines such as `test name ... bench: 1,234 ns/iter (+/- 56)`.
fn criterion_rows(output: &str) -> Result<Vec<Vec<String>>> {
    let mut rows = vec![vec!["Benchmark".to_owned(), "Time".to_owned()]];
    for line in output.lines().filter_map(|line| line.strip_prefix("test ")) {
        let (name, rest) = line.split_once(" ... bench:").context("criterion gave no time")?;
        let nanoseconds = rest.split_whitespace().next().unwrap_or_default().replace(',', "");
        rows.push(vec![format!("`{name}`"), time(nanoseconds.parse::<f64>()? / 1e9)]);
    }
    Ok(rows)
}

/// The first row is the heading.
fn markdown(rows: &[Vec<String>]) -> String {
    let mut lines = Vec::from_iter(rows.iter().map(|row| format!("| {} |\n", row.join(" | "))));
    lines.insert(1, format!("|{}\n", "---|".repeat(rows[0].len())));
    lines.concat()
}

fn time(seconds: f64) -> String {
    let (value, unit) = if seconds < 0.9995 { (seconds * 1e3, "ms") } else { (seconds, "s") };
    format!("{value:.*} {unit}", usize::from(value < 9.95))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn figures_replace_only_what_lies_between_the_markers() {
        let result = |verdict, seconds: Option<f64>| json!([{"size": 9, "input": "9 2", "verdict": verdict, "seconds": seconds}]);
        let record = json!({"machine": {"cpu": "a chip", "cores": 2, "os": "linux"}, "programs": [
            {"name": "sparse", "exponent": 0.5, "results": result("unchecked", Some(0.002))},
            {"name": "a|b", "results": result("ok", Some(1.0))},
            {"name": "c", "results": result("crash", None)},
        ]});
        let criterion = "test every-input/uva ... bench:  12,000,000 ns/iter (+/- 5)\n";
        let old = format!("top\n{BEGIN}stale\n{END}\nend\n");
        let growing = [("UVa", record.clone())];
        let page = rewrite(&old, "cargo 1.95.0", &[record], &growing, criterion).unwrap();
        assert!(page.starts_with("top\n") && page.ends_with("\nend\n") && !page.contains("stale"));
        for line in [
            "| Input | `sparse` | `a b` | `c` |",
            "| `9 2` | 2.0 ms † | 1.0 s (500×) | crash |",
            "| **Exponent** | **0.5** |  |  |",
            "| `every-input/uva` | 12 ms |",
        ] {
            assert!(page.contains(line), "{line} in {page}");
        }
    }
}

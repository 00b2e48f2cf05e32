//! Writes the measured part of the performance page.

use anyhow::{Context, Result};
use serde_json::Value;

const BEGIN: &str = "<!-- `cargo xtask bench` writes from here -->\n";
const END: &str = "<!-- to here -->";

/// `old` with these headings and tables between its markers.
pub fn rewrite(
    old: &str,
    machine: &Value,
    cargo_version: &str,
    parts: &[String],
) -> Result<String> {
    let (before, rest) = old.split_once(BEGIN).context("the page lacks its opening marker")?;
    let (_, after) = rest.split_once(END).context("the page lacks its closing marker")?;
    let [cpu, arch, os] = ["cpu", "arch", "os"].map(|field| machine[field].as_str());
    let (cores, cpu, os) = (&machine["cores"], cpu.or(arch).unwrap_or("?"), os.unwrap_or("?"));
    let rust = cargo_version.split(' ').nth(1).unwrap_or("?");
    let measured = format!("Measured on {cores} cores of {cpu}, under {os}, with Rust {rust}.");
    Ok(format!("{before}{BEGIN}\n{measured}\n\n{}\n{END}{after}", parts.join("\n")))
}

/// Leaves in `record` only the results at these `sizes`, each of which `bench` may have raised a little.
pub fn keep_sizes(record: &mut Value, sizes: &[u32]) {
    let is_kept = |result: &Value| {
        let mut kept = sizes.iter().flat_map(|&size| sumprod::contest::sizes_near(size));
        kept.any(|size| result["size"] == size)
    };
    let programs = record["programs"].as_array_mut().into_iter().flatten();
    programs
        .filter_map(|program| program["results"].as_array_mut())
        .for_each(|all| all.retain(is_kept));
}

/// Reads lines such as `test name ... bench: 1,234 ns/iter (+/- 56)`.
pub fn criterion_table(output: &str) -> Result<String> {
    let mut table = "| Benchmark | Milliseconds |\n|---|--:|\n".to_owned();
    for line in output.lines().filter_map(|line| line.strip_prefix("test ")) {
        let (name, rest) = line.split_once(" ... bench:").context("criterion gave no time")?;
        let nanoseconds = rest.split_whitespace().next().unwrap_or_default().replace(',', "");
        table += &format!("| `{name}` | {:.1} |\n", nanoseconds.parse::<f64>()? / 1e6);
    }
    Ok(table)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn figures_replace_only_what_lies_between_the_markers() {
        let criterion = "test every-input/uva ... bench:  12,000,000 ns/iter (+/- 5)\n";
        let (old, machine) = (format!("top\n{BEGIN}stale\n{END}\nend\n"), json!({"cores": 2}));
        let page = rewrite(&old, &machine, "cargo 1.95.0", &[criterion_table(criterion).unwrap()])
            .unwrap();
        assert!(page.starts_with("top\n") && page.ends_with("\nend\n") && !page.contains("stale"));
        assert!(page.contains("| `every-input/uva` | 12.0 |"), "{page}");
    }

    #[test]
    fn a_size_is_kept_even_if_it_was_raised() {
        let record = |sizes: &[u32]| json!({"programs": [{"results": Value::from_iter(sizes.iter().map(|n| json!({"size": n})))}]});
        let mut all = record(&[10, 1_001, 1_500]);
        keep_sizes(&mut all, &[1_000]);
        assert_eq!(all, record(&[1_001]));
    }
}

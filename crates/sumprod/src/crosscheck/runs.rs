//! Shortens a failing list of inputs.

/// Removes runs of `items`, from long runs to single items, wherever the rest `still_fails`.
///
/// # Errors
///
/// The first error of `still_fails`.
pub fn drop_runs<T: Clone, E>(
    mut items: Vec<T>,
    mut still_fails: impl FnMut(&[T]) -> Result<bool, E>,
) -> Result<(), E> {
    let mut length = items.len().next_power_of_two();
    while length > 0 {
        let mut start = 0;
        while start < items.len() {
            let end = (start + length).min(items.len());
            let rest = [&items[..start], &items[end..]].concat();
            if still_fails(&rest)? { items = rest } else { start = end }
        }
        length /= 2;
    }
    Ok(())
}

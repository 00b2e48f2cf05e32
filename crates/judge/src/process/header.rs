//! The header `<bits/stdc++.h>`, which judges have and which only GCC's library comes with.

/// Its path, as it is included.
pub(super) const PATH: &str = "bits/stdc++.h";

/// A program that needs nothing but the header.
pub(super) const PROBE: &str = "#include <bits/stdc++.h>\nint main() {}";

/// The standard headers that ours includes. clang's library takes each of them under any standard.
pub(super) const INCLUDED: &str = "algorithm any array atomic bit bitset cassert cctype cerrno cfloat charconv chrono \
    cinttypes climits cmath compare complex concepts cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque \
    exception forward_list fstream functional initializer_list iomanip ios iostream istream iterator limits list \
    locale map memory mutex numbers numeric optional ostream queue random ranges regex set span sstream stack \
    stdexcept string string_view thread tuple type_traits unordered_map unordered_set utility valarray variant vector";

pub(super) fn text() -> String {
    INCLUDED.split(' ').map(|name| format!("#include <{name}>\n")).collect()
}

#pragma once

namespace foregone::kernels {

/// `work(objects...)`. The constant evaluator walks the whole path to an object at every access, and the path
/// into a job's state is long. So there the work gets local copies, which are copied back afterwards.
template <class... Objects>
constexpr bool with_local_copies(const auto& work, Objects&... objects) {
    if (!__builtin_is_constant_evaluated()) return work(objects...);
    const auto run = [&](Objects&&... copies) {
        const bool result = work(copies...);
        ((objects = copies), ...);
        return result;
    };
    return [&] { return run(Objects(objects)...); }(); // The copies are in this lambda's frame.
}

} // namespace foregone::kernels

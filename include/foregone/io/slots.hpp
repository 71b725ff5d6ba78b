#pragma once

/// Keeping a model in storage whose power may fail at any moment.
///
/// There are two slots, and a save only ever touches the one that does not hold the current model. A slot
/// holds a weights file and then, written last and in a block of its own, a generation number and its
/// complement. Programming flash only clears bits and erasing only sets them, so neither can turn one such
/// pair into another by stopping half way. A slot that cannot be read is never the current one, so the next
/// save erases it, which repairs it.

#include <foregone/io/load.hpp>
#include <foregone/io/save.hpp>
#include <foregone/io/slot_storage.hpp>

#include <cstddef>
#include <cstdint>

namespace foregone {

namespace weights_format {

constexpr std::size_t whole_blocks(std::size_t bytes, std::size_t block_size) {
    return (bytes + block_size - 1) / block_size * block_size;
}

} // namespace weights_format

/// The bytes that a slot needs for a model of this type. A slot has the fingerprints of its names, but no
/// text.
template <storable_model Model, std::size_t BlockSize>
inline constexpr std::size_t slot_bytes =
    weights_format::whole_blocks(weights_format::size_without_text<Model>, BlockSize) + BlockSize;

FOREGONE_MISTAKE(slots_too_small, "the model needs more bytes than slot_size; enlarge the slots");

namespace weights_format {

struct slot_content {
    load_status status{load_problem::not_a_weights_file};
    bool committed = false; ///< A save got as far as its generation number.
    std::uint32_t generation = 0;

    [[nodiscard]] constexpr bool empty() const { return status.problem == load_problem::not_a_weights_file; }

    /// The signed difference stays right when the numbers wrap around.
    [[nodiscard]] constexpr bool newer_than(const slot_content& other) const {
        if (committed && other.committed) return static_cast<std::int32_t>(generation - other.generation) > 0;
        return committed || (!other.committed && other.empty());
    }
};

/// The file states its own size, and so where its generation is, whatever model it holds.
template <storable_model Model, slot_storage Storage>
constexpr slot_content inspect(const Model& model, Storage& storage, std::size_t slot) {
    slot_reader bytes{storage, slot};
    slot_content found;
    if (word_at(bytes, magic_at) == magic) {
        const std::uint32_t size = word_at(bytes, size_at);
        constexpr std::size_t room = (Storage::slot_size / Storage::block_size - 1) * Storage::block_size;
        if (size <= room) {
            const std::size_t generation_at = whole_blocks(size, Storage::block_size) / 4;
            found.generation = word_at(bytes, generation_at);
            found.committed =
                word_at(bytes, generation_at + 1) == static_cast<std::uint32_t>(~found.generation);
        }
        found.status = found.committed ? verify(model, bytes, size) : load_status{load_problem::truncated};
    }
    if (bytes.failed()) found.status = {load_problem::unreadable};
    return found;
}

struct slot_pair {
    slot_content slots[2];
    std::size_t newest = slots[1].newer_than(slots[0]) ? 1 : 0;

    /// The newest slot that fits the model or, if neither does, just the newest.
    std::size_t current = !slots[newest].status && slots[1 - newest].status ? 1 - newest : newest;

    /// Only the first save of all leaves the other slot empty. After that it holds the save before.
    [[nodiscard]] constexpr bool fell_back() const {
        const slot_content& other = slots[1 - current];
        return other.committed ? current != newest : !other.empty() || slots[current].generation != 1;
    }
};

template <storable_model Model, slot_storage Storage>
constexpr slot_pair inspect(const Model& model, Storage& storage) {
    return {{inspect(model, storage, 0), inspect(model, storage, 1)}};
}

} // namespace weights_format

/// Loads the model that was last saved in full. Empty slots give `not_a_weights_file`, and as with any
/// refusal the model stays as it was.
template <storable_model Model, slot_storage Storage>
constexpr load_status load_from_slots(Model& model, Storage& storage) {
    refuse(weights_format::unnamed_part<Model>);
    const weights_format::slot_pair found = weights_format::inspect(model, storage);
    if (const load_status status = found.slots[found.current].status; !status) return status;
    slot_reader bytes{storage, found.current};
    weights_format::fill(model, bytes);
    if (bytes.failed()) return {load_problem::unreadable};
    return {.fell_back = found.fell_back()};
}

/// Saves a model through one block of RAM, and checks that it reads back as the current one. Wherever this
/// stops, the slots hold the model that they held before or the new one.
template <storable_model Model, slot_storage Storage>
constexpr save_status save_to_slots(const Model& model, Storage& storage) {
    refuse(weights_format::unnamed_part<Model>);
    constexpr std::size_t needed = slot_bytes<Model, Storage::block_size>;
    if constexpr (needed > Storage::slot_size)
        refuse(error<slots_too_small<expected_count<needed>, given_count<Storage::slot_size>>>);
    if (const save_status status = weights_format::check_finite(model); !status) return status;

    const weights_format::slot_pair before = weights_format::inspect(model, storage);
    const weights_format::slot_content& newest = before.slots[before.newest];
    const std::size_t slot = newest.committed ? 1 - before.current : newest.empty() ? 0 : before.newest;
    const std::uint32_t generation = newest.committed ? newest.generation + 1 : 1;

    constexpr std::size_t block_words = Storage::block_size / 4;
    alignas(8) unsigned char block[Storage::block_size]{};
    std::size_t words = 0;
    bool working = storage.erase(slot);
    const auto append = [&](std::uint32_t next) {
        weights_format::set_word(block, words++ % block_words, next);
        if (words % block_words == 0)
            working = working && storage.write(slot, 4 * (words - block_words), block);
    };
    const auto finish_block = [&] {
        for (std::size_t filled = words; filled % block_words != 0; ++filled) append(0xffffffff);
    };
    weights_format::writer{}.write(model, no_classes{}, weights_format::parameter_words<Model>, append);
    finish_block();
    append(generation);
    append(~generation);
    finish_block();

    const weights_format::slot_content after = weights_format::inspect(model, storage, slot);
    return {working && after.status && after.generation == generation ? save_problem::none
                                                                      : save_problem::storage_failed};
}

} // namespace foregone

#pragma once

/// Keeping a model in storage whose power may fail at any moment.
///
/// There are two slots, and a save only ever touches the one that does not hold the current model. A slot
/// holds a weights file and then, written last and in a block of its own, a generation number and its
/// complement. Programming flash only clears bits and erasing only sets them, so neither can turn one such
/// pair into another by stopping half way.

#include <foregone/io/load.hpp>
#include <foregone/io/save.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace foregone {

/// Slots 0 and 1, each of `slot_size` bytes and erasable without the other. `read` gives a slot's bytes: a
/// pointer, or anything that can be indexed like one. After an `erase`, `write` gets each block at most once,
/// in rising order. Both say whether they succeeded.
template <class S>
concept slot_storage =
    requires(S& storage, std::size_t slot, std::size_t offset, const unsigned char* block) {
        requires S::block_size % 8 == 0 && S::slot_size >= S::block_size;
        static_cast<unsigned char>(storage.read(slot)[offset]);
        { storage.erase(slot) } -> std::same_as<bool>;
        { storage.write(slot, offset, block) } -> std::same_as<bool>;
    };

/// The bytes that a slot needs for a model of this type.
template <float_network Model, std::size_t BlockSize>
inline constexpr std::size_t slot_bytes = ((saved_size<Model> + BlockSize - 1) / BlockSize + 1) * BlockSize;

template <class... Facts>
struct slots_too_small {
    static_assert(never<Facts...>, "foregone: the model needs more bytes than slot_size; enlarge the slots");
};

namespace weights_format {

struct slot_choice {
    load_status status{load_problem::not_a_weights_file};
    std::size_t slot = 1;
    std::uint32_t generation = 0;
};

/// The valid slot of the later generation; or, when neither is valid, what is wrong with one that was
/// written.
template <float_network Model, slot_storage Storage>
constexpr slot_choice current_slot(Storage& storage) {
    constexpr std::size_t needed = slot_bytes<Model, Storage::block_size>;
    if constexpr (needed > Storage::slot_size)
        refuse(error<slots_too_small<expected_count<needed>, given_count<Storage::slot_size>>>);
    constexpr std::size_t generation_at = (needed - Storage::block_size) / 4;

    slot_choice best;
    for (std::size_t slot = 0; slot < 2; ++slot) {
        const auto& bytes = storage.read(slot);
        const std::uint32_t generation = word_at(bytes, generation_at);
        if (word_at(bytes, generation_at + 1) != static_cast<std::uint32_t>(~generation)) continue;
        // The signed difference stays right when the numbers wrap around.
        if (best.status && static_cast<std::int32_t>(generation - best.generation) <= 0) continue;
        if (const load_status status = verify<Model>(bytes, saved_size<Model>))
            best = {status, slot, generation};
        else if (!best.status)
            best.status = status;
    }
    return best;
}

} // namespace weights_format

/// Loads the model that was last saved in full. Empty slots give `not_a_weights_file`, and as with any
/// failure the model stays as it was.
template <float_network Model, slot_storage Storage>
constexpr load_status load_from_slots(Model& model, Storage& storage) {
    const weights_format::slot_choice current = weights_format::current_slot<Model>(storage);
    if (current.status) weights_format::decode(model, storage.read(current.slot));
    return current.status;
}

/// Saves a model through one block of RAM, and says whether it reads back as the current one. Wherever this
/// stops, the slots hold the model that they held before or the new one.
template <float_network Model, slot_storage Storage>
[[nodiscard]] constexpr bool save_to_slots(const Model& model, Storage& storage) {
    const weights_format::slot_choice old = weights_format::current_slot<Model>(storage);
    const std::size_t slot = 1 - old.slot;
    const std::uint32_t generation = old.generation + 1;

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

    weights_format::writer{}.write(model, Model::parameter_count, append);
    finish_block();
    append(generation);
    append(~generation);
    finish_block();

    const weights_format::slot_choice now = weights_format::current_slot<Model>(storage);
    return working && now.status && now.slot == slot && now.generation == generation;
}

} // namespace foregone

#pragma once

/// What the two-slot store needs of a device's flash or EEPROM, and how it reads that.

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace foregone {

/// `read` copies one block, and is false if it cannot be read. On flash with ECC that is what becomes of a
/// word whose programming or erasing was cut off.
template <class S>
concept reads_blocks = requires(S& storage, std::size_t slot, std::size_t offset, unsigned char* block) {
    { storage.read(slot, offset, block) } -> std::same_as<bool>;
};

/// Where reading cannot fail, `read` may give a slot's bytes: a pointer, or anything that is indexed like
/// one.
template <class S>
concept maps_slots = requires(S& storage, std::size_t slot, std::size_t offset) {
    static_cast<unsigned char>(storage.read(slot)[offset]);
};

/// Slots 0 and 1, each of `slot_size` bytes and erasable without the other. After an `erase`, `write` gets
/// each block at most once, in rising order. Both say whether they succeeded.
template <class S>
concept slot_storage =
    (reads_blocks<S> || maps_slots<S>) &&
    requires(S& storage, std::size_t slot, std::size_t offset, const unsigned char* block) {
        requires S::block_size % 8 == 0 && S::slot_size >= S::block_size;
        { storage.erase(slot) } -> std::same_as<bool>;
        { storage.write(slot, offset, block) } -> std::same_as<bool>;
    };

/// A slot's bytes, through a buffer of one block. After a block has failed, the storage is left alone.
template <slot_storage Storage>
class slot_reader {
public:
    constexpr slot_reader(Storage& storage, std::size_t slot) : storage_(storage), slot_(slot) {}

    [[nodiscard]] constexpr bool failed() const { return failed_; }

    constexpr unsigned char operator[](std::size_t at) {
        if constexpr (reads_blocks<Storage>) {
            const std::size_t offset = at - at % Storage::block_size;
            if (offset != offset_ && !failed_) failed_ = !storage_.read(slot_, offset_ = offset, block_);
            return failed_ ? 0 : block_[at - offset];
        } else {
            return static_cast<unsigned char>(storage_.read(slot_)[at]);
        }
    }

private:
    Storage& storage_;
    std::size_t slot_;
    std::size_t offset_ = SIZE_MAX;
    bool failed_ = false;
    alignas(8) unsigned char block_[reads_blocks<Storage> ? Storage::block_size : 1]{};
};

} // namespace foregone

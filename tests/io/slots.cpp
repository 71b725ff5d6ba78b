#include "version1.hpp"

#include <catch.hpp>
#include <foregone/io/slots.hpp>
#include <version1_fgw.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace {

enum class medium {
    flash,        ///< Erases byte by byte; a write only clears bits.
    ragged_flash, ///< An erase that is cut off leaves some bits set all over the slot.
    eeprom,       ///< Needs no erase, so old bytes lie under the new ones.
};

/// Storage whose power fails after `power` bytes, and leaves the byte in progress with some of its bits.
template <std::size_t BlockSize>
struct failing_storage {
    static constexpr std::size_t slot_size = 384;
    static constexpr std::size_t block_size = BlockSize;

    medium kind = medium::flash;
    std::size_t power = SIZE_MAX;
    unsigned char stuck_bits = 0;
    unsigned char slots[2][slot_size]{};
    fg::random_source random{fg::seed{3}};

    [[nodiscard]] const unsigned char* read(std::size_t slot) const { return slots[slot]; }

    bool change(unsigned char& cell, unsigned wanted) {
        const auto changed = power == 0 ? static_cast<unsigned>(random.bits()) : 0xffU;
        cell = static_cast<unsigned char>((cell & ~changed) | (wanted & changed) | stuck_bits);
        return power-- != 0;
    }

    bool erase(std::size_t slot) {
        if (kind == medium::eeprom) return true;
        if (kind == medium::ragged_flash && power < slot_size) {
            for (unsigned char& cell : slots[slot])
                if (random.below(slot_size) < power) cell |= static_cast<unsigned char>(random.bits());
            return false;
        }
        for (unsigned char& cell : slots[slot])
            if (!change(cell, 0xff)) return false;
        return true;
    }

    bool write(std::size_t slot, std::size_t offset, const unsigned char* block) {
        if (offset % block_size != 0 || offset + block_size > slot_size) FAIL("not a block of the slot");
        for (std::size_t i = 0; i < block_size; ++i) {
            unsigned char& cell = slots[slot][offset + i];
            if (!change(cell, kind == medium::eeprom ? block[i] : cell & block[i])) return false;
        }
        return true;
    }
};

/// Flash with ECC: a block whose programming or erasing was cut off cannot be read until it is erased.
struct ecc_flash {
    static constexpr std::size_t slot_size = 384, block_size = 16;

    std::size_t power = SIZE_MAX;
    std::size_t reads = 0;
    unsigned char slots[2][slot_size]{};
    bool torn[2][slot_size / block_size]{};

    bool read(std::size_t slot, std::size_t offset, unsigned char* block) {
        if (offset % block_size != 0 || offset >= slot_size) FAIL("not a block of the slot");
        ++reads;
        std::copy_n(slots[slot] + offset, block_size, block);
        return !torn[slot][offset / block_size];
    }

    bool erase(std::size_t slot) {
        const bool cut = power-- == 0;
        std::ranges::fill(slots[slot], 0xff);
        std::ranges::fill(torn[slot], cut);
        return !cut;
    }

    bool write(std::size_t slot, std::size_t offset, const unsigned char* block) {
        std::copy_n(block, block_size, slots[slot] + offset);
        return !(torn[slot][offset / block_size] = power-- == 0);
    }
};

version1_net numbered(std::uint64_t number) { return version1_net::random(fg::seed{number}); }

/// Model 0 stands for the one in the firmware, which is kept while the slots hold none.
version1_net after_restart(auto& storage) {
    version1_net model = numbered(0);
    const fg::load_status status = fg::load_from_slots(model, storage);
    REQUIRE(bool(status) == (model != numbered(0)));
    return model;
}

} // namespace

TEMPLATE_TEST_CASE("a save cut off at any byte leaves the old or the new model", "", failing_storage<8>,
                   failing_storage<32>) {
    for (const medium kind : {medium::flash, medium::ragged_flash, medium::eeprom}) {
        TestType before{kind};
        for (std::uint64_t number = 1; number <= 4; ++number) {
            for (std::size_t power = 0;; ++power) {
                TestType storage = before;
                storage.power = power;
                const bool saved = fg::save_to_slots(numbered(number), storage);
                const version1_net survivor = after_restart(storage);
                REQUIRE((survivor == numbered(number) || (!saved && survivor == numbered(number - 1))));
                if (saved) {
                    REQUIRE(power > fg::saved_size<version1_net>);
                    before = storage;
                    break;
                }

                // The power fails again during the next save.
                storage.power = storage.random.below(2 * TestType::slot_size);
                const bool saved_again = fg::save_to_slots(numbered(9), storage);
                const version1_net last = after_restart(storage);
                REQUIRE((last == numbered(9) || (!saved_again && last == survivor)));
            }
        }
    }
}

TEST_CASE("a slot that decays gives way to the older one, and is the next to be written") {
    failing_storage<8> storage;
    REQUIRE(fg::save_to_slots(numbered(1), storage));
    REQUIRE(fg::save_to_slots(numbered(2), storage));
    storage.slots[1][200] ^= 4;
    CHECK(after_restart(storage) == numbered(1));
    version1_net model;
    CHECK(fg::load_from_slots(model, storage).fell_back);
    REQUIRE(fg::save_to_slots(numbered(3), storage));
    storage.slots[0][200] ^= 4;
    CHECK(after_restart(storage) == numbered(3));
    CHECK(!fg::load_from_slots(model, storage).fell_back);
    storage.slots[1][200] ^= 4;
    CHECK(fg::load_from_slots(model, storage).problem == fg::load_problem::corrupted);
}

TEST_CASE("a save to worn-out cells fails, and the old model stays") {
    failing_storage<8> storage;
    REQUIRE(fg::save_to_slots(numbered(1), storage));
    storage.stuck_bits = 0x10;
    CHECK(!fg::save_to_slots(numbered(2), storage));
    CHECK(after_restart(storage) == numbered(1));
}

TEST_CASE("generations may wrap around") {
    failing_storage<8> storage;
    REQUIRE(fg::save_to_slots(numbered(1), storage));
    constexpr std::size_t generation_at = fg::slot_bytes<version1_net, 8> / 4 - 2;
    fg::weights_format::set_word(storage.slots[0], generation_at, 0xffffffff);
    fg::weights_format::set_word(storage.slots[0], generation_at + 1, 0);
    for (std::uint64_t number = 2; number < 5; ++number) {
        REQUIRE(fg::save_to_slots(numbered(number), storage));
        CHECK(after_restart(storage) == numbered(number));
    }
}

TEST_CASE("after a cut on flash with ECC, loading falls back and the next save repairs the slot") {
    ecc_flash before;
    version1_net model;
    for (std::uint64_t number = 1; number <= 3; ++number) {
        for (std::size_t power = 0;; ++power) {
            ecc_flash flash = before;
            flash.power = power;
            if (fg::save_to_slots(numbered(number), flash)) {
                REQUIRE(power > fg::saved_size<version1_net> / flash.block_size);
                flash.reads = 0;
                REQUIRE(!fg::load_from_slots(model, flash).fell_back);
                REQUIRE(flash.reads < 5 * flash.slot_size / flash.block_size);
                before = flash;
                break;
            }
            const fg::load_status status = fg::load_from_slots(model, flash);
            REQUIRE((number == 1 ? !status : status && status.fell_back && model == numbered(number - 1)));

            flash.power = SIZE_MAX;
            REQUIRE(fg::save_to_slots(numbered(9), flash));
            REQUIRE(!fg::load_from_slots(model, flash).fell_back);
            REQUIRE(model == numbered(9));
            REQUIRE(std::ranges::count(flash.torn[0], true) + std::ranges::count(flash.torn[1], true) == 0);
        }
    }
    before.torn[0][3] = before.torn[1][0] = true;
    CHECK(fg::load_from_slots(model, before).problem == fg::load_problem::unreadable);
}

TEST_CASE("another firmware's model is told from empty flash, and is replaced") {
    using smaller = fg::network<fg::input<2>, fg::dense<1>>;
    failing_storage<8> storage;
    smaller small = smaller::random();
    CHECK(fg::load_from_slots(small, storage).problem == fg::load_problem::not_a_weights_file);
    for (std::uint64_t number = 1; number <= 3; ++number)
        REQUIRE(fg::save_to_slots(numbered(number), storage));
    CHECK(fg::load_from_slots(small, storage).problem == fg::load_problem::other_depth);

    REQUIRE(fg::save_to_slots(small, storage));
    const fg::load_status status = fg::load_from_slots(small, storage);
    CHECK((status && !status.fell_back));

    version1_net rolled_back;
    CHECK(fg::load_from_slots(rolled_back, storage).fell_back);
    CHECK(rolled_back == numbered(3));
}

TEST_CASE("weights for other classes stay in their slot") {
    const auto named = [](auto classes) {
        fg::named<version1_net> model = numbered(1);
        model.names.outputs = fingerprint_of(classes);
        return model;
    };
    failing_storage<8> storage;
    REQUIRE(fg::save_to_slots(named(fg::class_list{"ok", "overload"}), storage));
    auto same = named(fg::class_list{"OK", "overload"}), updated = named(fg::class_list{"fault", "good"});
    CHECK(fg::load_from_slots(same, storage));
    CHECK(fg::load_from_slots(updated, storage).problem == fg::load_problem::other_classes);
}

TEST_CASE("a slot of version 1 opens in a model that has names") {
    failing_storage<8> storage;
    std::ranges::fill(storage.slots[0], 0xff);
    std::copy_n(version1_fgw, sizeof version1_fgw - 1, storage.slots[0]);
    const unsigned char first_generation[] = {1, 0, 0, 0, 0xfe, 0xff, 0xff, 0xff};
    std::ranges::copy(first_generation, storage.slots[0] + (sizeof version1_fgw - 1 + 7) / 8 * 8);

    fg::named<version1_net> model;
    model.names.inputs = {7};
    REQUIRE(fg::load_from_slots(model, storage));
    CHECK((model == version1_model && model.names.inputs.fingerprint == 7));
}

TEST_CASE("weights that are not finite erase nothing") {
    failing_storage<8> storage;
    storage.power = 0;
    version1_net model = numbered(1);
    model.layer<1>().parameters(1, 1) = NAN;
    CHECK(fg::save_to_slots(model, storage).problem == fg::save_problem::not_finite);
    CHECK(storage.power == 0);
}

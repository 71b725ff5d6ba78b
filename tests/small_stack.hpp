#pragma once

#include <catch.hpp>
#include <pthread.h>

#include <cstddef>
#include <memory>

/// The result of `work()`, built on the heap by a thread with a stack of 512 KB.
template <class Work>
auto on_small_stack(Work work) {
    std::unique_ptr<decltype(work())> result;
    auto task = [&] { result.reset(new auto(work())); };
    const auto run = [](void* given) -> void* { return (*static_cast<decltype(task)*>(given))(), nullptr; };

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    REQUIRE(pthread_attr_setstacksize(&attributes, std::size_t{512} << 10) == 0);
    pthread_t thread{};
    REQUIRE(pthread_create(&thread, &attributes, run, &task) == 0);
    pthread_join(thread, nullptr);
    return result;
}

#pragma once

/// `prove` and `bounds` with a time limit in place of a default budget, and `prove` on all cores.
///
/// 1. Each thread advances a search of its own, a slice at a time.
/// 2. After a slice it looks at the clock and the budget. If another thread is idle, it divides its search.
/// 3. The property is proved if every part is, and the first counterexample ends them all.
///
/// The parts cover what one search would, so the verdict does not depend on the threads, unless a limit is
/// reached. The counterexample and the number of boxes may.

#include <foregone/kernels/local.hpp>
#include <foregone/prove/questions.hpp>

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <future>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace foregone::host {

/// In seconds on the clock. The first box is always examined.
struct time_limit {
    double seconds;
};

/// How many to search on. Zero is one for each core.
struct threads {
    std::size_t count;
};

} // namespace foregone::host

namespace foregone::proving {

struct deadline {
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    double seconds;

    [[nodiscard]] bool has_passed() const {
        return !(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() < seconds);
    }
};

/// Some milliseconds of native work.
inline constexpr steps native_slice = 25 * slice_budget;

template <class Job>
class shared_search {
    using state = typename Job::state;
    using result = decltype(Job::answer(std::declval<const state&>()));

    const Job& job_;
    deadline end_;
    std::mutex mutex_;
    std::condition_variable has_news_;
    std::vector<std::unique_ptr<state>> waiting_;
    std::size_t threads_, working_ = 0, boxes_ = 0;
    result answer_{.verdict = verdict::proved};
    bool is_over_ = false;

public:
    shared_search(const Job& job, deadline end, std::size_t threads)
        : job_(job), end_(end), threads_(threads) {
        waiting_.emplace_back(new state(job.start()));
    }

    result run() {
        std::vector<std::future<void>> others;
        while (others.size() + 1 < threads_)
            others.push_back(std::async(std::launch::async, [this] { work(); }));
        work();
        for (auto& other : others) other.get();
        answer_.boxes = boxes_;
        return answer_;
    }

private:
    void work() {
        std::unique_lock lock(mutex_);
        try {
            for (;;) {
                has_news_.wait(lock, [&] { return is_over_ || !waiting_.empty() || working_ == 0; });
                if (is_over_ || waiting_.empty()) break;
                const std::unique_ptr<state> part = std::move(waiting_.back());
                waiting_.pop_back();
                ++working_;
                finish(*part, lock);
                --working_;
            }
        } catch (...) { // No thread may wait for this one.
            if (!lock) lock.lock();
            is_over_ = true;
            has_news_.notify_all();
            throw;
        }
        has_news_.notify_all();
    }

    void finish(state& part, std::unique_lock<std::mutex>& lock) {
        while (!job_.done(part) && !is_over_) {
            if (end_.has_passed()) Job::stop(part, proof_problem::time);
            if (boxes_ >= job_.most_boxes) Job::stop(part, proof_problem::budget);
            if (working_ + waiting_.size() < threads_ && Job::can_divide(part)) {
                Job::divide(part, *waiting_.emplace_back(std::make_unique<state>(part)));
                has_news_.notify_one();
            }
            const std::size_t before = part.boxes;
            lock.unlock();
            job_.advance(part, native_slice);
            lock.lock();
            boxes_ += part.boxes - before;
        }
        if (is_over_) return;
        auto storage = kernels::make_local([&] { return Job::answer(part); });
        const result& found = storage;
        is_over_ = found.refuted();
        if (found.refuted() || (!found.proved() && (answer_.proved() || found.shortfall > answer_.shortfall)))
            answer_ = found;
    }
};

/// The `error` for the first mistake.
template <class Model, class Region, class Question, class... Options>
constexpr auto host_mistake() {
    constexpr bool is_range = std::is_same_v<Question, output_ranges>;
    constexpr std::size_t known =
        (times_given<exactly<budget>, Options...> > 0) +
        (times_given<exactly<host::time_limit>, Options...> > 0) +
        std::size_t{times_given<exactly<std::conditional_t<is_range, tightness, host::threads>>, Options...> >
                    0};
    if constexpr (known != sizeof...(Options))
        return error<not_a_host_proof_option<Options...>>;
    else
        return question_mistake<native_limits, Model, Region, Question>();
}

/// Without a limit of either kind, a search takes a minute at most.
template <class... Options>
deadline deadline_of(const Options&... options) {
    constexpr double otherwise = times_given<exactly<budget>, Options...> > 0 ? infinity : 60;
    return {.seconds = pick<exactly<host::time_limit>>(options..., host::time_limit{otherwise}).seconds};
}

template <class... Arguments>
auto job_on_heap(const Arguments&... arguments) {
    using job = decltype(proving::search_job(arguments..., budget{SIZE_MAX}));
    return std::unique_ptr<const job>(new job(proving::search_job(arguments..., budget{SIZE_MAX})));
}

} // namespace foregone::proving

namespace foregone::host {

/// The options are `time_limit`, `threads` and `budget`.
template <class Model, class Region, class Property, class... Options>
[[nodiscard]] auto prove(const Model& model, const Region& region, const Property& property,
                         const Options&... options) {
    if constexpr (constexpr auto mistake = proving::host_mistake<Model, Region, Property, Options...>();
                  a_mistake<decltype(mistake)>) {
        return refuse(mistake);
    } else {
        const proving::deadline end = proving::deadline_of(options...);
        const std::size_t count = pick<exactly<threads>>(options..., threads{0}).count;
        const auto job = proving::job_on_heap(model, region, property, options...);
        return std::make_unique<proving::shared_search<std::remove_cvref_t<decltype(*job)>>>(
                   *job, end, count > 0 ? count : std::thread::hardware_concurrency())
            ->run();
    }
}

/// The options are `time_limit`, `tightness` and `budget`. It runs on the calling thread.
template <class Model, class Region, class... Options>
[[nodiscard]] auto bounds(const Model& model, const Region& region, const Options&... options) {
    using proving::output_ranges;
    if constexpr (constexpr auto mistake = proving::host_mistake<Model, Region, output_ranges, Options...>();
                  a_mistake<decltype(mistake)>) {
        return proving::refused_bounds{refuse(mistake)};
    } else {
        const proving::deadline end = proving::deadline_of(options...);
        const auto job = proving::job_on_heap(model, region, output_ranges{}, options...);
        const std::unique_ptr<decltype(job->start())> at(new auto(job->start()));
        while (!job->done(*at)) {
            if (end.has_passed()) job->stop(*at, proof_problem::time);
            job->advance(*at, proving::native_slice);
        }
        return job->answer(*at);
    }
}

} // namespace foregone::host

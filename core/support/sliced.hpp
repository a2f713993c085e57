// Long work that can stop between any two of its small parts, and go on later. Where there are no threads,
// that is how the window stays alive. Destroying it cancels the work.
//
//   Sliced<int> count(Input input) {     // it outlives the call, so whatever it borrows must too
//     for (...) { co_await may_pause; ... }
//     co_return co_await count_the_rest(input);
//   }
//
// Nothing that is kept by thread, such as a query's scratch list, may be in use across a pause.
#pragma once

#include <coroutine>
#include <cstddef>
#include <exception>
#include <limits>
#include <optional>
#include <utility>

#include "core/support/stopwatch.hpp"

namespace sat {

struct Slice {
  std::coroutine_handle<> innermost;  // null once the outermost has returned
  double length_ms = 0;
  Stopwatch watch;
  bool paused = false;
};

// With `wanted` false it is passed without a look at the clock, which costs more than many a loop's body.
struct MayPause {
  bool wanted = true;

  bool await_ready() const { return !wanted; }
  template <class Promise>
  bool await_suspend(std::coroutine_handle<Promise> caller) const {
    Slice& slice = *caller.promise().slice;
    return slice.paused = slice.watch.elapsed_ms() >= slice.length_ms;
  }
  void await_resume() const {}
};
inline constexpr MayPause may_pause;
// For a loop whose turns are quick.
constexpr MayPause may_pause_at(std::size_t turn) { return {turn % 64 == 0}; }

template <class Result>
struct SlicedResult {
  std::optional<Result> result;
  void return_value(Result value) { result = std::move(value); }
  Result take() { return std::move(*result); }
};
template <>
struct SlicedResult<void> {
  void return_void() {}
  void take() {}
};

// A call and a return both go back through run_for, since WebAssembly has no tail calls to count on.
template <class Result = void>
class [[nodiscard]] Sliced {
 public:
  struct promise_type : SlicedResult<Result> {
    Slice own_slice;
    Slice* slice = &own_slice;  // the outermost's
    std::coroutine_handle<> caller;
    std::exception_ptr failure;

    Sliced get_return_object() {
      const auto handle = std::coroutine_handle<promise_type>::from_promise(*this);
      own_slice.innermost = handle;
      return Sliced(handle);
    }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept {
      slice->innermost = caller;
      return {};
    }
    void unhandled_exception() { failure = std::current_exception(); }
  };

  Sliced(Sliced&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Sliced& operator=(Sliced&&) = delete;
  ~Sliced() {
    if (handle_) handle_.destroy();
  }

  // Goes on to the first pause after this long. Returns whether the work has ended.
  bool run_for(double ms) {
    Slice& slice = handle_.promise().own_slice;
    slice = {slice.innermost, ms};
    while (slice.innermost && !slice.paused) slice.innermost.resume();
    return !slice.innermost;
  }

  // Does all that is left. Throws whatever the work threw.
  Result finish() {
    run_for(std::numeric_limits<double>::infinity());
    return await_resume();
  }

  bool await_ready() const { return false; }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> caller) {
    handle_.promise().caller = caller;
    handle_.promise().slice = caller.promise().slice;
    caller.promise().slice->innermost = handle_;
  }
  Result await_resume() {
    if (handle_.promise().failure) std::rethrow_exception(handle_.promise().failure);
    return handle_.promise().take();
  }

 private:
  explicit Sliced(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

  std::coroutine_handle<promise_type> handle_;
};

}  // namespace sat

#pragma once

#include <memory>

namespace sat {

// A value that copies share until one of them edits it.
template <class T>
class Shared {
 public:
  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }

  T& edit() {
    // Taking a reference synchronises with another thread's dropping of its own; use_count() alone does not.
    const std::shared_ptr<T> held = value_;
    if (held.use_count() > 2) value_ = std::make_shared<T>(*held);
    return *value_;
  }

  bool shared_with(const Shared& other) const { return value_ == other.value_; }

 private:
  std::shared_ptr<T> value_ = std::make_shared<T>();
};

}  // namespace sat

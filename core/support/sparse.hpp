#pragma once

#include <memory>

namespace sat {

// A value that is nearly always T{}, and then takes no more room than a pointer to it.
template <class T>
class Sparse {
 public:
  Sparse() = default;
  Sparse(const T& value) : value_(value == T{} ? nullptr : std::make_shared<const T>(value)) {}

  const T& operator*() const { return value_ ? *value_ : blank; }
  const T* operator->() const { return &**this; }
  bool operator==(const Sparse& other) const { return **this == *other; }

 private:
  static constexpr T blank{};
  std::shared_ptr<const T> value_;
};

}  // namespace sat

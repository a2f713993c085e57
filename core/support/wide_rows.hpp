// Between structs in memory and vectors with one struct in each lane, four floats at a time.
//
// For kernels, which Highway compiles once for each instruction set. So it has Highway's kind of guard.
#if defined(SATSCOPE_WIDE_ROWS) == defined(HWY_TARGET_TOGGLE)
#ifdef SATSCOPE_WIDE_ROWS
#undef SATSCOPE_WIDE_ROWS
#else
#define SATSCOPE_WIDE_ROWS
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace sat::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// One vector for each of a row's four floats.
template <class Tag>
using Columns = std::array<hn::Vec<Tag>, 4>;

#if HWY_TARGET != HWY_SCALAR
// Plain loads and a transpose within each block of four lanes beat the gather instructions by far.
template <class Tag, class RowOf>
HWY_INLINE hn::Vec<Tag> load_every_fourth(Tag tag, std::size_t lane, const RowOf& row_of) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(tag, reinterpret_cast<const float*>(row_of(lane)));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_every_fourth(half, lane + hn::MaxLanes(half), row_of),
                       load_every_fourth(half, lane, row_of));
  }
}

template <class Tag, class RowOf>
HWY_INLINE void store_every_fourth(Tag tag, hn::Vec<Tag> rows, std::size_t lane, const RowOf& row_of) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    hn::StoreU(rows, tag, reinterpret_cast<float*>(row_of(lane)));
  } else {
    const hn::Half<Tag> half;
    store_every_fourth(half, hn::LowerHalf(half, rows), lane, row_of);
    store_every_fourth(half, hn::UpperHalf(half, rows), lane + hn::MaxLanes(half), row_of);
  }
}

template <class Tag>
HWY_INLINE Columns<Tag> transposed(Tag tag, const Columns<Tag>& rows) {
  const auto low_even = hn::InterleaveLower(tag, rows[0], rows[2]);
  const auto low_odd = hn::InterleaveLower(tag, rows[1], rows[3]);
  const auto high_even = hn::InterleaveUpper(tag, rows[0], rows[2]);
  const auto high_odd = hn::InterleaveUpper(tag, rows[1], rows[3]);
  return {hn::InterleaveLower(tag, low_even, low_odd), hn::InterleaveUpper(tag, low_even, low_odd),
          hn::InterleaveLower(tag, high_even, high_odd), hn::InterleaveUpper(tag, high_even, high_odd)};
}
#endif

// row_of(lane) is the address of that lane's four floats.
template <class Tag, class RowOf>
HWY_INLINE Columns<Tag> gather_rows(Tag tag, const RowOf& row_of) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (hn::MaxLanes(Tag()) > 1)
    return transposed(tag, {load_every_fourth(tag, 0, row_of), load_every_fourth(tag, 1, row_of),
                            load_every_fourth(tag, 2, row_of), load_every_fourth(tag, 3, row_of)});
#endif
  std::array<float, 4> row{};
  std::memcpy(row.data(), row_of(0), sizeof row);
  return {hn::Set(tag, row[0]), hn::Set(tag, row[1]), hn::Set(tag, row[2]), hn::Set(tag, row[3])};
}

template <class Tag, class RowOf>
HWY_INLINE void scatter_rows([[maybe_unused]] Tag tag, const Columns<Tag>& columns, const RowOf& row_of) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (hn::MaxLanes(Tag()) > 1) {
    const Columns<Tag> rows = transposed(tag, columns);
    store_every_fourth(tag, rows[0], 0, row_of);
    store_every_fourth(tag, rows[1], 1, row_of);
    store_every_fourth(tag, rows[2], 2, row_of);
    store_every_fourth(tag, rows[3], 3, row_of);
    return;
  }
#endif
  const std::array row{hn::GetLane(columns[0]), hn::GetLane(columns[1]), hn::GetLane(columns[2]),
                       hn::GetLane(columns[3])};
  std::memcpy(static_cast<void*>(row_of(0)), row.data(), sizeof row);
}

}  // namespace sat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

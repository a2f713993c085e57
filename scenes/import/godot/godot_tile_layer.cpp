#include "scenes/import/godot/godot_tile_layer.hpp"

#include <fmt/format.h>

namespace sat::godot {

void TileLayer::add_cell(Cell cell, std::uint64_t key, FunctionRef<Stamp()> make) {
  const auto [found, fresh] = stamp_by_key_.try_emplace(key, static_cast<std::uint32_t>(stamps.size()));
  if (fresh) stamps.push_back(make());
  cell.stamp = found->second;
  ++stamps[cell.stamp].count;
  cells.push_back(cell);
}

Affine flips_of(bool flip_x, bool flip_y, bool transpose) {
  return Affine::scaling({flip_x ? -1 : 1, flip_y ? -1 : 1}) *
         (transpose ? Affine{{0, 1}, {1, 0}} : Affine{});
}

std::vector<std::uint32_t> words_in(const Value& data, std::size_t per_cell) {
  if (data.word.empty() || data.numbers.size() % per_cell != 0)
    data.fail(fmt::format("expected an array with {} whole numbers for each cell, but it has {} in all",
                          per_cell, data.numbers.size()));
  std::vector<std::uint32_t> words;
  words.reserve(data.numbers.size());
  for (const double number : data.numbers) {
    if (std::trunc(number) != number || number < INT32_MIN || number > UINT32_MAX)
      data.fail(
          fmt::format("number {} of the cells' data is not a whole number of 32 bits", words.size() + 1));
    words.push_back(static_cast<std::uint32_t>(static_cast<std::int64_t>(number)));
  }
  return words;
}

}  // namespace sat::godot

#include "render/figures/gif.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <unordered_map>
#include <utility>

namespace sat::render::gif {
namespace {

constexpr int table_size = 256;
constexpr GifByteType unchanged_index = 255;  // transparent: the frame before shows through
// The commonest colours of a frame are kept as they are, so that flat areas do not shimmer.
constexpr std::size_t exact_colors = 95;

void require_success(int status) {
  if (status == GIF_ERROR) throw std::runtime_error("the GIF could not be encoded");
}

std::uint32_t rgb_at(const Image& image, int x, int y) {
  const std::uint8_t* const pixel =
      &image.rgba[4 * (static_cast<std::size_t>(y) * static_cast<std::size_t>(image.width) +
                       static_cast<std::size_t>(x))];
  return std::uint32_t{pixel[0]} << 16U | std::uint32_t{pixel[1]} << 8U | pixel[2];
}

GifColorType table_entry(std::uint32_t rgb) {
  return {static_cast<GifByteType>(rgb >> 16U), static_cast<GifByteType>(rgb >> 8U),
          static_cast<GifByteType>(rgb)};
}

// The rectangle of a frame that differs from the frame before.
struct Patch {
  static constexpr std::uint32_t same = 0xFFFFFFFF;
  int left = 0;
  int top = 0;
  int width = 1;
  int height = 1;
  std::vector<std::uint32_t> pixels;  // RGB, or `same`
};

Patch patch_between(const Image& last, const Image& frame) {
  const auto changed = [&](int x, int y) {
    return last.rgba.empty() || rgb_at(last, x, y) != rgb_at(frame, x, y);
  };
  int left = frame.width;
  int top = frame.height;
  int right = -1;
  int bottom = -1;
  for (int y = 0; y < frame.height; ++y)
    for (int x = 0; x < frame.width; ++x) {
      if (!changed(x, y)) continue;
      left = std::min(left, x);
      right = std::max(right, x);
      top = std::min(top, y);
      bottom = y;
    }
  if (right < 0) return {.pixels = {Patch::same}};
  Patch patch{left, top, right - left + 1, bottom - top + 1};
  for (int y = top; y <= bottom; ++y)
    for (int x = left; x <= right; ++x)
      patch.pixels.push_back(changed(x, y) ? rgb_at(frame, x, y) : Patch::same);
  return patch;
}

std::vector<std::uint32_t> commonest_colors(const std::vector<std::uint32_t>& pixels) {
  std::unordered_map<std::uint32_t, std::int64_t> counts;
  for (const std::uint32_t pixel : pixels)
    if (pixel != Patch::same) ++counts[pixel];
  std::vector<std::pair<std::int64_t, std::uint32_t>> ranked;
  ranked.reserve(counts.size());
  for (const auto& [color, count] : counts) ranked.emplace_back(-count, color);
  std::ranges::sort(ranked);
  std::vector<std::uint32_t> colors(std::min(ranked.size(), exact_colors));
  for (std::size_t i = 0; i < colors.size(); ++i) colors[i] = ranked[i].second;
  std::ranges::sort(colors);
  return colors;
}

// giflib's quantiser sees five bits a channel, which would make flat fills patchy from frame to
// frame. So the commonest colours are kept exactly, and it gets only the blends along edges.
std::vector<GifByteType> to_color_indices(const std::vector<std::uint32_t>& pixels,
                                          std::array<GifColorType, table_size>& table) {
  const std::vector<std::uint32_t> exact = commonest_colors(pixels);
  std::ranges::transform(exact, table.begin(), table_entry);
  std::vector<GifByteType> indices(pixels.size(), unchanged_index);
  std::vector<std::size_t> blends;
  std::array<std::vector<GifByteType>, 3> channels;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    if (pixels[i] == Patch::same) continue;
    if (const auto found = std::ranges::lower_bound(exact, pixels[i]);
        found != exact.end() && *found == pixels[i]) {
      indices[i] = static_cast<GifByteType>(found - exact.begin());
      continue;
    }
    const GifColorType color = table_entry(pixels[i]);
    blends.push_back(i);
    channels[0].push_back(color.Red);
    channels[1].push_back(color.Green);
    channels[2].push_back(color.Blue);
  }
  if (blends.empty()) return indices;
  int room = unchanged_index - static_cast<int>(exact.size());
  std::vector<GifByteType> nearest(blends.size());
  require_success(GifQuantizeBuffer(static_cast<unsigned>(blends.size()), 1, &room, channels[0].data(),
                                    channels[1].data(), channels[2].data(), nearest.data(),
                                    &table[exact.size()]));
  for (std::size_t i = 0; i < blends.size(); ++i)
    indices[blends[i]] = static_cast<GifByteType>(exact.size() + nearest[i]);
  return indices;
}

int append_bytes(GifFileType* file, const GifByteType* bytes, int count) {
  static_cast<std::string*>(file->UserData)->append(bytes, bytes + count);
  return count;
}

}  // namespace

Encoder::Encoder() : file_(EGifOpen(&bytes_, append_bytes, nullptr)) {
  require_success(file_ == nullptr ? GIF_ERROR : GIF_OK);
}

Encoder::~Encoder() {
  if (file_ != nullptr) EGifCloseFile(file_, nullptr);
}

void Encoder::begin(const Image& first) {
  EGifSetGifVersion(file_, true);
  require_success(EGifPutScreenDesc(file_, first.width, first.height, 8, 0, nullptr));
  constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
  require_success(EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE));
  require_success(EGifPutExtensionBlock(file_, 11, "NETSCAPE2.0"));
  require_success(EGifPutExtensionBlock(file_, loop_for_ever.size(), loop_for_ever.data()));
  require_success(EGifPutExtensionTrailer(file_));
}

void Encoder::add(Image frame, double seconds) {
  if (last_.rgba.empty())
    begin(frame);
  else if (frame.width != last_.width || frame.height != last_.height)
    throw std::invalid_argument("a GIF's frames must all have one size");

  time_owed_ += seconds * 100;
  const double delay = std::clamp(std::round(time_owed_), 2.0, 65535.0);
  time_owed_ = std::clamp(time_owed_ - delay, -1.0, 1.0);
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, static_cast<int>(delay), unchanged_index};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  require_success(EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

  const Patch patch = patch_between(last_, frame);
  std::array<GifColorType, table_size> table{};
  std::vector<GifByteType> indices = to_color_indices(patch.pixels, table);
  const ColorMapObject map{table_size, 8, false, table.data()};
  require_success(EGifPutImageDesc(file_, patch.left, patch.top, patch.width, patch.height, false, &map));
  require_success(EGifPutLine(file_, indices.data(), static_cast<int>(indices.size())));
  last_ = std::move(frame);
}

std::string Encoder::finish() {
  require_success(EGifCloseFile(std::exchange(file_, nullptr), nullptr));
  return std::move(bytes_);
}

}  // namespace sat::render::gif
